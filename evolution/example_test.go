package evolution_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/evolution"
)

func Example() {
	// Maps come first. Years later, photo services appear, at times beside a map.
	var compositions []catalog.Composition
	add := func(times, year int, services ...string) {
		for range times {
			compositions = append(compositions, catalog.Composition{
				ID: fmt.Sprint(len(compositions)), Services: services, Published: time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC),
			})
		}
	}
	add(40, 2006, "maps", "geocoder", "routes", "places")
	add(20, 2012, "photos", "albums", "filters", "prints")
	add(6, 2012, "photos", "albums", "filters", "prints", "maps", "places")
	cat, err := catalog.New(nil, compositions)
	if err != nil {
		log.Fatal(err)
	}
	model, err := evolution.Fit(context.Background(), cat, evolution.Config{Topics: 2, Alpha: 1, Beta: 0.001})
	if err != nil {
		log.Fatal(err)
	}
	topics := model.Topics()
	for _, edge := range model.Edges() {
		fmt.Println("a topic of", topics[edge.From].Time.Year(), "led to one of", topics[edge.To].Time.Year())
	}
	// Output: a topic of 2006 led to one of 2011
}
