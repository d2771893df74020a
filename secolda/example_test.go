package secolda_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/secolda"
)

func Example() {
	ctx := context.Background()
	cat, err := catalog.New(nil, []catalog.Composition{
		{ID: "trip", Services: []string{"maps", "photos", "weather"}},
		{ID: "hike", Services: []string{"maps", "weather"}},
		{ID: "shop", Services: []string{"cart", "payments", "shipping"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	model, err := secolda.Fit(ctx, cat, secolda.Config{Topics: 2, Alpha: 0.01})
	if err != nil {
		log.Fatal(err)
	}
	hits, err := model.Complete(ctx, []string{"maps", "photos"}, rank.Options{Top: 1})
	fmt.Println(rank.IDs(hits), err)
	// Output: [weather] <nil>
}
