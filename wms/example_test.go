package wms_test

import (
	"context"
	"fmt"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/text/wordnet"
	"github.com/svcmine/svcmine/wms"
)

// Services that share no word come together through WordNet's synonyms.
func ExampleFit() {
	cat, _ := catalog.New([]catalog.Service{
		{ID: "a", Description: "car"}, {ID: "b", Description: "movie"}, {ID: "c", Description: "automobiles"}, {ID: "d", Description: "films"},
	}, nil)
	model, err := wms.Fit(context.Background(), cat, wms.Config{K: 2})
	if err != nil {
		panic(err)
	}
	for _, g := range model.Groups() {
		fmt.Println(g.Name)
	}
	// Output:
	// automobiles, car
	// films, movie
}

func ExampleFilter() {
	words, tags := []string{"rent", "automobile", "quickly"}, []string{"car", "travel"}
	fmt.Println(wms.Filter(words, tags, 0.5, wordnet.Path))
	// Output: [automobile travel]
}
