package discovery_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
)

func sampleIndex() *discovery.Index {
	index, err := discovery.Build(context.Background(), sample.Catalog(), discovery.Config{})
	if err != nil {
		log.Fatal(err)
	}
	return index
}

func ExampleIndex_Search() {
	hits, err := sampleIndex().Search(context.Background(), "take card payments", discovery.Options{Top: 1, Explain: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(hits[0].ID)
	for _, reason := range hits[0].Reasons {
		fmt.Println(reason.Signal, reason.Evidence)
	}
	// Output:
	// stripe
	// similar compositions [pop-up-shop freelance-pay subscription-sweep farm-basket books-in-sync]
	// words [payments card]
	// popularity []
}

func ExampleIndex_Complete() {
	hits, err := sampleIndex().Complete(context.Background(), []string{"Stripe"}, discovery.Options{Top: 2})
	fmt.Println(rank.IDs(hits), err)
	// Output: [quickbooks shopify] <nil>
}

func ExampleIndex_Recommend() {
	query := discovery.Query{Text: "send the receipt by email", Chosen: []string{"Stripe"}}
	hits, err := sampleIndex().Recommend(context.Background(), query, discovery.Options{Top: 1})
	fmt.Println(rank.IDs(hits), err)
	// Output: [sendgrid] <nil>
}

func ExampleIndex_Where() {
	granted := map[string]bool{"paypal": true, "flickr": true}
	view := sampleIndex().Where(discovery.Filter{Keep: func(s catalog.Service) bool { return granted[s.ID] }})
	hits, err := view.Search(context.Background(), "take card payments", discovery.Options{})
	fmt.Println(rank.IDs(hits), err)
	// Output: [paypal] <nil>
}

func ExampleIndex_With() {
	ctx := context.Background()
	old := sampleIndex()
	next, err := old.With(ctx, discovery.Changes{Services: []catalog.Service{{ID: "hives", Description: "Tracks beehives"}}})
	if err != nil {
		log.Fatal(err)
	}
	before, _ := old.Search(ctx, "beehive", discovery.Options{})
	after, _ := next.Search(ctx, "beehive", discovery.Options{})
	fmt.Println(rank.IDs(before), rank.IDs(after))
	// Output: [] [hives]
}
