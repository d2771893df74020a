package eval_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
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

// alphabetical is a method of one's own. It ignores the request.
type alphabetical []string

func (ids alphabetical) Search(_ context.Context, _ string, opt rank.Options) ([]rank.Hit, error) {
	return rank.Best(ids, make([]float64, len(ids)), opt), nil
}

func ExampleResult_Gain() {
	ctx := context.Background()
	split, err := eval.ByTime(sample.Catalog(), 0.2)
	if err != nil {
		log.Fatal(err)
	}
	model, err := keyword.Fit(ctx, split.Train, keyword.Config{})
	if err != nil {
		log.Fatal(err)
	}
	baseline, err := eval.Search(ctx, model, split, eval.Config{})
	if err != nil {
		log.Fatal(err)
	}
	own, err := eval.Search(ctx, alphabetical(split.Train.IDs()), split, eval.Config{})
	if err != nil {
		log.Fatal(err)
	}
	gain, err := own.Gain(baseline)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("better:", gain.Low > 0, "worse:", gain.High < 0)
	// Output: better: false worse: true
}
