package matcher_test

import (
	"context"
	"fmt"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/loader"
)

func Example() {
	ctx := context.Background()
	read, _ := loader.LoadFS(ctx, sample.Specs(), loader.Config{})
	cat, _ := catalog.New(read.Services, nil)
	model, err := matcher.Fit(ctx, cat, matcher.Config{})
	if err != nil {
		panic(err)
	}
	old, _ := model.Service("weather/forecast.wsdl")
	hits, _ := model.Match(ctx, old.Spec, rank.Options{Top: 1, Explain: true})
	fmt.Println(hits[0].ID)
	for _, reason := range hits[0].Reasons[3:] {
		fmt.Println(reason.Signal+":", reason.Evidence[0])
	}
	// Output:
	// weather/skyward.yaml
	// operations: GetForecast → GET /forecast
	// missing operations: GetPollenCount
	// fields: input cityName → city
	// missing fields: output humidity
}
