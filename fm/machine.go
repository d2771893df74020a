package fm

import (
	"slices"

	"github.com/svcmine/svcmine/internal/kernel"
)

// machine is one set of parameters.
type machine struct {
	bias    float64
	weights []float32
	factors kernel.Dense
}

func newMachine(cols, factors int) *machine {
	return &machine{weights: make([]float32, cols), factors: kernel.NewDense(cols, factors)}
}

// score returns a row's raw score, and leaves Σ xᵢvᵢ in sum.
func (m *machine) score(sum []float32, columns []int32, x []float32) float64 {
	return m.bias + float64(m.factors.Score(sum, m.weights, columns, x))
}

func (m *machine) clone() *machine {
	return &machine{m.bias, slices.Clone(m.weights), kernel.Dense{Data: slices.Clone(m.factors.Data), Width: m.factors.Width}}
}

// blend moves the parameters the given share of the way to other's.
func (m *machine) blend(other *machine, share float32) {
	m.bias += float64(share) * (other.bias - m.bias)
	for _, pair := range [][2][]float32{{m.weights, other.weights}, {m.factors.Data, other.factors.Data}} {
		kernel.Axpy(-share, pair[0], pair[0])
		kernel.Axpy(share, pair[1], pair[0])
	}
}

// finite reports whether the parameters and their squares are finite.
func (m *machine) finite() bool {
	const chunk = 1 << 20
	size := m.bias
	for _, values := range [][]float32{m.weights, m.factors.Data} {
		for part := range slices.Chunk(values, chunk) {
			size += float64(kernel.Dot(part, part))
		}
	}
	return size*0 == 0
}
