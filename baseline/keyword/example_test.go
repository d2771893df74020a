package keyword_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	ctx := context.Background()
	cat, err := catalog.New([]catalog.Service{
		{ID: "skyward", Description: "Weather forecasts for any city"},
		{ID: "textwire", Description: "Sends messages to phones"},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	model, err := keyword.Fit(ctx, cat, keyword.Config{})
	if err != nil {
		log.Fatal(err)
	}
	hits, err := model.Search(ctx, "send a message", rank.Options{Explain: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, hit := range hits {
		fmt.Println(hit.ID, hit.Reasons[0].Evidence)
	}
	// Output: textwire [send message]
}
