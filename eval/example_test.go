package eval_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
)

func ExampleSearch() {
	ctx := context.Background()
	cat, err := catalog.New([]catalog.Service{
		{ID: "skyward", Description: "Weather forecasts"},
		{ID: "textwire", Description: "Sends messages"},
	}, nil)
	if err != nil {
		log.Fatal(err)
	}
	// AtRandom and ByTime cut a test set from the catalogue's own compositions.
	split, err := eval.WithTest(cat, []catalog.Composition{
		{ID: "umbrella", Description: "A morning message if it will rain", Services: []string{"skyward", "textwire"}},
		{ID: "picnic", Description: "The weather for Sunday", Services: []string{"skyward"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	model, err := keyword.Fit(ctx, split.Train, keyword.Config{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := eval.Search(ctx, model, split, eval.Config{Top: 5})
	if err != nil {
		log.Fatal(err)
	}
	summary, err := result.Summary()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("recall %+v\n", summary.Recall)
	// Output: recall {Mean:0.75 Low:0.5 High:1}
}
