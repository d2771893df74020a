package completion_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/baseline/completion"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	ctx := context.Background()
	cat, err := catalog.New(nil, []catalog.Composition{
		{ID: "trip", Services: []string{"maps", "photos", "weather"}},
		{ID: "hike", Services: []string{"maps", "weather"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	model, err := completion.Fit(ctx, cat, completion.Config{Method: completion.Cooccurrence})
	if err != nil {
		log.Fatal(err)
	}
	hits, err := model.Complete(ctx, []string{"maps"}, rank.Options{})
	fmt.Println(rank.IDs(hits), err)
	// Output: [weather photos] <nil>
}
