package planted_test

import (
	"fmt"

	"github.com/svcmine/svcmine/internal/planted"
)

// Two tokens of one word are likelier to share a topic than not.
func Example() {
	tokens := []planted.Token{{Doc: 0, Word: 0}, {Doc: 0, Word: 0}}
	planted.Assignments(len(tokens), 2, func(z []int) {
		fmt.Printf("%v %.4f\n", z, planted.Joint(tokens, z, 2, []float64{1, 1}, 1))
	})
	// Output:
	// [0 0] 0.1111
	// [1 0] 0.0417
	// [0 1] 0.0417
	// [1 1] 0.1111
}
