package ehdpfm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/ehdpfm"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	ctx := context.Background()
	cat := themed(120) // Or catalog.Load("services.csv", "mashups.csv").
	model, err := ehdpfm.Fit(ctx, cat, ehdpfm.Config{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	hits, err := model.Search(ctx, "a forecast of wind and snow", rank.Options{Top: 2})
	fmt.Println(rank.IDs(hits), err)
	// Output: [rain0 rain1] <nil>
}
