package contract_test

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/contract"
)

func ExampleBadCounts() {
	for _, bad := range contract.BadCounts(mat.NewDense(1, 2, []float64{3, 1})) {
		fmt.Printf("%s: %v\n", bad.Name, bad.Kind)
	}
	// Output:
	// nil: empty input
	// an empty matrix: empty input
	// NaN: bad value
	// infinity: bad value
	// a negative entry: bad value
}
