package collaborative

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/sparse"
)

// fitPMF minimises ‖R − UVᵀ‖² + λ(‖U‖² + ‖V‖²). Every cell counts, so the best U
// for a given V is R·V(VᵀV + λI)⁻¹, and likewise V for U: neither visits the zeros.
func (m *Model) fitPMF(ctx context.Context, cfg Config) error {
	rank, lambda := cmp.Or(cfg.Factors, 10), cmp.Or(cfg.Lambda, 1)
	rank = min(rank, len(m.services), len(m.compositions))
	if err := check.Memory("pmf: the factors", len(m.services)+len(m.compositions), rank, 24); err != nil {
		return err
	}
	rng := random.New(cfg.Seed)
	m.factors = mat.NewDense(len(m.services), rank, nil)
	m.factors.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() / 10 }, m.factors)
	side, uses := m.factors, [2]*sparse.Matrix{m.usage, m.users}
	for half := 0; ; half++ {
		projection, err := project(side, lambda)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if half/2 == cmp.Or(cfg.Epochs, 30) {
			m.factors, m.projection = side, projection
			return nil
		}
		side = mat.NewDense(uses[half%2].Rows(), rank, nil)
		uses[half%2].DoNonZero(func(i, j int, _ float64) { floats.Add(side.RawRowView(i), projection.RawRowView(j)) })
	}
}

// project returns V(VᵀV + λI)⁻¹.
func project(v *mat.Dense, lambda float64) (*mat.Dense, error) {
	var gram, inverse, projection mat.Dense
	gram.Mul(v.T(), v)
	for f := range gram.RawMatrix().Rows {
		gram.Set(f, f, gram.At(f, f)+lambda)
	}
	if err := inverse.Inverse(&gram); err != nil {
		return nil, fault.Errorf(fault.ErrDiverged, "pmf: the factors are not determined; use a higher Lambda: %w", err)
	}
	projection.Mul(v, &inverse)
	return &projection, nil
}

func (m *Model) predictPMF(given []int) []float64 {
	own, values := make([]float64, m.factors.RawMatrix().Cols), make([]float64, len(m.services))
	for _, s := range given {
		floats.Add(own, m.projection.RawRowView(s))
	}
	for s := range values {
		values[s] = floats.Dot(own, m.factors.RawRowView(s))
	}
	return values
}
