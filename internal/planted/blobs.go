package planted

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/random"
)

// Blobs returns n points around k random centres of standard normal coordinates,
// and their labels. Point i lies about spread from centre i % k in each dimension.
func Blobs(n, dims, k int, spread float64) (*mat.Dense, []int) {
	rng, centres := random.New(1), make([]float64, k*dims)
	for i := range centres {
		centres[i] = rng.NormFloat64()
	}
	values, labels := make([]float64, n*dims), make([]int, n)
	for i := range values {
		values[i], labels[i/dims] = centres[i%len(centres)]+spread*rng.NormFloat64(), i/dims%k
	}
	return mat.NewDense(n, dims, values), labels
}
