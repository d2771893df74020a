package evolution

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/random"
)

// rerun fits again with other seeds, and returns for each parent and child the
// share of the reruns in which their counterparts have an edge.
func (m *Model) rerun(ctx context.Context, cat *catalog.Catalog, cfg Config) (*mat.Dense, error) {
	n := len(m.importance)
	found := mat.NewDense(n, n, nil)
	for run := range cfg.Reruns {
		other, err := fit(ctx, cat, cfg.part(1+run, 1+cfg.Reruns, random.Seed(cfg.Seed, uint64(run))))
		if err != nil {
			return nil, err
		}
		twin, g := counterparts(m.phi, other.phi), other.Graph()
		for _, e := range m.Edges() {
			if g.HasEdgeFromTo(twin[e.From], twin[e.To]) {
				found.Set(e.From, e.To, found.At(e.From, e.To)+1)
			}
		}
	}
	found.Apply(func(_, _ int, runs float64) float64 { return runs / float64(cfg.Reruns) }, found)
	return found, nil
}

// counterparts returns, for each row of ours, the row of theirs that overlaps it
// most by the Bhattacharyya coefficient.
func counterparts(ours, theirs *mat.Dense) []int64 {
	var a, b, overlap mat.Dense
	root := func(_, _ int, p float64) float64 { return math.Sqrt(p) }
	a.Apply(root, ours)
	b.Apply(root, theirs)
	overlap.Mul(&a, b.T())
	twin := make([]int64, overlap.RawMatrix().Rows)
	for k := range twin {
		twin[k] = int64(floats.MaxIdx(overlap.RawRowView(k)))
	}
	return twin
}
