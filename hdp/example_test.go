package hdp_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/hdp"
)

func Example() {
	// Sixty documents on three themes, each of which has four words.
	counts := mat.NewDense(60, 12, nil)
	for d := range 60 {
		copy(counts.RawRowView(d)[d%3*4:], []float64{4, 3, 2, 1})
	}
	model, err := hdp.Fit(context.Background(), counts, hdp.Config{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(floats.Count(func(share float64) bool { return share > 0.1 }, model.Importance()), "main topics")
	// Output: 3 main topics
}
