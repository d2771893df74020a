package svcmine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
)

// The README shows this example, and a test keeps the two alike.
func Example() {
	ctx := context.Background()
	cat, err := catalog.Load("sample/services.tsv", "sample/compositions.tsv")
	if err != nil {
		log.Fatal(err)
	}
	index, err := discovery.Build(ctx, cat, discovery.Config{})
	if err != nil {
		log.Fatal(err)
	}
	hits, err := index.Search(ctx, "show concerts on a map", discovery.Options{Top: 3})
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits {
		fmt.Println(hit.ID)
	}
	// Output:
	// google-maps
	// eventful
	// songkick
}
