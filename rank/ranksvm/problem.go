package ranksvm

import (
	"context"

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
		if q := newQuery(len(kept), grades, cfg); q.pairs > 0 {
			p.queries, p.pairs, kept = append(p.queries, q), p.pairs+q.pairs, append(kept, rows...)
		}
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
