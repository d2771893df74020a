package picf_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/picf"
)

func ExampleFit() {
	cat, _ := catalog.New([]catalog.Service{
		{ID: "a", Description: "Forecasts rain and wind"}, {ID: "b", Description: "Pays invoices by card"},
		{ID: "c", Description: "Rain and wind forecasts"}, {ID: "d", Description: "Card invoices, paid"},
	}, nil)
	model, err := picf.Fit(context.Background(), cat, picf.Config{K: 2})
	if err != nil {
		panic(err)
	}
	for _, m := range model.Members() {
		fmt.Println(m.ID, m.Cluster)
	}
	// Output:
	// a 0
	// b 1
	// c 0
	// d 1
}

// The third word is unlike the first two, and so fits the document least.
func ExampleContextFitness() {
	fitness, err := picf.ContextFitness(mat.NewDense(3, 2, []float64{1, 0, 4, 3, 0, 2}))
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.1f\n", fitness)
	// Output: [0.4 0.7 0.3]
}
