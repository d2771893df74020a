package sparse_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/sparse"
)

func Example() {
	// Two compositions, and which of three services each uses.
	var b sparse.Builder
	for _, services := range [][]int{{2, 0}, {0, 1}} {
		for _, j := range services {
			b.Add(j, 1)
		}
		b.EndRow()
	}
	usage, err := b.Matrix(3)
	if err != nil {
		log.Fatal(err)
	}
	together := usage.Transpose().Product(usage)
	fmt.Printf("%v\n", mat.Formatted(together))
	// Output:
	// ⎡2  1  1⎤
	// ⎢1  1  0⎥
	// ⎣1  0  1⎦
}
