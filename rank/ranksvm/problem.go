package ranksvm

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/svmlight"
	"github.com/svcmine/svcmine/sparse"
)

// problem evaluates the objective and its derivatives.
type problem struct {
	rows, columns *sparse.Matrix // The rows of the queries that have pairs, and their transpose.
	queries       []*query
	pairs         int64
	workers       int
	in, out       []float64 // Scratch, an entry a row.
}

func newProblem(table svmlight.Table, cfg Config) *problem {
	p := &problem{workers: cfg.Workers}
	var kept []int
	for _, rows := range table.Groups() {
		grades := make([]float64, len(rows))
		for n, i := range rows {
			grades[n] = table.Targets[i]
		}
		q := newQuery(len(kept), grades, cfg)
		p.queries, p.pairs, kept = append(p.queries, q), p.pairs+q.pairs, append(kept, rows...)
	}
	p.rows = table.Features.Select(kept)
	p.columns = p.rows.Transpose()
	p.in, p.out = make([]float64, len(kept)), make([]float64, len(kept))
	if p.rows.NNZ() < 1<<16 {
		p.workers = 1 // A pass is quicker than waking a core.
	}
	return p
}

// evaluate returns the objective at w, fills its gradient, and makes w the point of [problem.curve].
func (p *problem) evaluate(ctx context.Context, gradient, w []float64) (float64, error) {
	err := p.pass(ctx, gradient, w, (*query).activate)
	objective := floats.Dot(w, w) / 2
	for _, q := range p.queries {
		objective += q.loss
	}
	return objective, err
}

// curve fills out with the product of the Hessian and v.
func (p *problem) curve(ctx context.Context, out, v []float64) error {
	return p.pass(ctx, out, v, (*query).curve)
}

// pass fills out with v + Xᵀ f(Xv), applying f query by query.
func (p *problem) pass(ctx context.Context, out, v []float64, f func(q *query, out, in []float64)) error {
	const blocks = 16
	err := parallel.Ranges(ctx, p.workers, len(p.queries), len(p.queries)/blocks+1, func(_, lo, hi int) error {
		for _, q := range p.queries[lo:hi] {
			end := q.first + len(q.levels)
			multiply(p.in[q.first:end], p.rows, q.first, v)
			f(q, p.out[q.first:end], p.in[q.first:end])
		}
		return nil
	})
	if err != nil {
		return err
	}
	return parallel.Ranges(ctx, p.workers, len(v), len(v)/blocks+1, func(_, lo, hi int) error {
		multiply(out[lo:hi], p.columns, lo, p.out)
		floats.Add(out[lo:hi], v[lo:hi])
		return nil
	})
}

// diagonal estimates the Hessian's diagonal at w = 0 from each feature's spread
// within queries. Dividing by it makes the solver blind to the features' units.
func (p *problem) diagonal() []float64 {
	diagonal := slices.Repeat([]float64{1}, p.rows.Cols())
	sums := make([]float64, len(diagonal))
	for _, q := range p.queries {
		n := float64(len(q.levels))
		scale := 4 * q.weight * float64(q.pairs) / n
		for i := range q.levels {
			p.rows.DoRowNonZero(q.first+i, func(_, j int, v float64) { sums[j] += v; diagonal[j] += scale * v * v })
		}
		for i := range q.levels {
			p.rows.DoRowNonZero(q.first+i, func(_, j int, _ float64) {
				diagonal[j], sums[j] = max(1, diagonal[j]-scale*sums[j]*sums[j]/n), 0
			})
		}
	}
	return diagonal
}
