// Package ranksvm learns a linear ranking function from graded examples.
//
// [Fit] minimises Ranking-SVM's objective with the squared hinge,
//
//	½‖w‖² + C Σ max(0, 1 − w·(xᵢ − xⱼ))²
//
// where the sum is over the pairs of rows of one query in which i has the
// higher grade. The pairs are never listed: a pass over a query of n rows takes
// O(n log n) time and O(n) memory. Nothing is random, so there is no seed.
package ranksvm

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/sparse"
)

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// C is the cost of each pair's loss; a lower one regularises more. Default 1.
	C float64
	// NonNegative keeps every weight at or above zero.
	NonNegative bool
	// MaxPairs, if above zero, is the most pairs that one query counts for. A
	// query with more keeps them all, at a lower weight. Default: no limit.
	MaxPairs int
	// Tolerance ends the fit once the gradient has shrunk by this factor. Default 1e-4.
	Tolerance float64
	// Iterations is the most Newton steps to take. Default 100.
	Iterations int
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called after each Newton step.
	Progress func(done, total int)
}

// Model is a fitted ranking function. It is safe for concurrent use.
type Model struct {
	weights   []float64
	pairs     int64
	objective float64
	converged bool
}

// Fit learns the weights. It fails with [fault.ErrEmpty] if no query has two
// different grades.
func Fit(ctx context.Context, data Data, cfg Config) (*Model, error) {
	if err := cmp.Or(
		check.Setting("ranksvm: C", cfg.C),
		check.Setting("ranksvm: MaxPairs", cfg.MaxPairs),
		check.Setting("ranksvm: Tolerance", cfg.Tolerance),
		check.Setting("ranksvm: Iterations", cfg.Iterations),
	); err != nil {
		return nil, err
	}
	cfg.C, cfg.Tolerance, cfg.Iterations = cmp.Or(cfg.C, 1), cmp.Or(cfg.Tolerance, 1e-4), cmp.Or(cfg.Iterations, 100)
	table, err := data.table()
	if err != nil {
		return nil, err
	}
	p := newProblem(table, cfg)
	if p.pairs == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "ranksvm: there is no ordered pair to learn from: no query has two rows of different grades")
	}
	return solve(ctx, p, cfg)
}

// Weights returns a copy of the weights, one for each column.
func (m *Model) Weights() []float64 { return slices.Clone(m.weights) }

// Features returns the number of columns that the model takes.
func (m *Model) Features() int { return len(m.weights) }

// Pairs returns the number of ordered pairs in the training data.
func (m *Model) Pairs() int64 { return m.pairs }

// Objective returns the value of the objective at the fitted weights.
func (m *Model) Objective() float64 { return m.objective }

// Converged reports whether the fit reached the optimum before [Config.Iterations] ran out.
func (m *Model) Converged() bool { return m.converged }

// Predict scores each row. Within a query, a higher score ranks first.
func (m *Model) Predict(ctx context.Context, features mat.Matrix) ([]float64, error) {
	rows, err := check.Sparse("ranksvm", features, len(m.weights))
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	scores := make([]float64, rows.Rows())
	multiply(scores, rows, 0, m.weights)
	return scores, nil
}

// multiply fills out with the products of v and the rows of m from first on.
func multiply(out []float64, m *sparse.Matrix, first int, v []float64) {
	for i := range out {
		columns, values := m.Row(first + i)
		var a, b, c, d float64 // Four sums keep the adder busy.
		for ; len(columns) >= 4 && len(values) >= 4; columns, values = columns[4:], values[4:] {
			a += values[0] * v[columns[0]]
			b += values[1] * v[columns[1]]
			c += values[2] * v[columns[2]]
			d += values[3] * v[columns[3]]
		}
		for n, j := range columns {
			a += values[n] * v[j]
		}
		out[i] = a + b + c + d
	}
}
