package gibbs_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/gibbs"
)

func Example() {
	counts := mat.NewDense(2, 2, []float64{9, 0, 0, 9})
	chain, err := gibbs.New("example", counts, 2, 1)
	if err != nil {
		log.Fatal(err)
	}
	chain.Alpha[0], chain.Alpha[1], chain.Beta = 0.01, 0.01, 0.01
	chain.UseFastest()
	if err := chain.Sweep(context.Background(), 1, 100, func() {}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(chain.Totals)
	// Output: [9 9]
}
