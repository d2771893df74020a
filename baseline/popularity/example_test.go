package popularity_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	ctx := context.Background()
	cat, err := catalog.New(nil, []catalog.Composition{
		{ID: "trip", Services: []string{"maps", "photos"}},
		{ID: "hike", Services: []string{"maps"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	model, err := popularity.Fit(ctx, cat, popularity.Config{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(model.Search(ctx, "anything at all", rank.Options{}))
	// Output: [{maps 2 []} {photos 1 []}] <nil>
}
