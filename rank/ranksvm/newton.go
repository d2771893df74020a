package ranksvm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/progress"
)

// newton is a truncated Newton method. Under a bound it projects each step, and
// moves the weights that are about to reach zero by their gradient alone.
type newton struct {
	*problem
	bounded                         bool
	scale                           []float64     // An estimate of the Hessian's diagonal.
	estimate                        *mat.SymDense // Of the whole Hessian, if there are few features.
	w, gradient                     []float64
	objective                       float64
	residual, divided, search, bent []float64 // Scratch for conjugate gradients.
}

func solve(ctx context.Context, p *problem, cfg Config) (*Model, error) {
	vector := func() []float64 { return make([]float64, p.rows.Cols()) }
	s := &newton{
		problem: p, bounded: cfg.NonNegative, scale: p.diagonal(), estimate: p.hessian(),
		w: vector(), gradient: vector(), residual: vector(), divided: vector(), search: vector(), bent: vector(),
	}
	var err error
	if s.objective, err = p.evaluate(ctx, s.gradient, s.w); err != nil {
		return nil, err
	}
	start := s.slope()
	if start*0 != 0 || floats.Sum(s.scale)*0 != 0 {
		return nil, fault.Errorf(fault.ErrDiverged, "ranksvm: the loss overflows; scale the features down or lower C")
	}
	report, direction, converged := progress.Func(cfg.Progress), vector(), start == 0
	for step := 0; step < cfg.Iterations && !converged; step++ {
		if err := s.direct(ctx, direction); err != nil {
			return nil, err
		}
		moved, err := s.advance(ctx, direction)
		if err != nil {
			return nil, err
		}
		converged = !moved || s.slope() <= cfg.Tolerance*start
		report.Report(step, cfg.Iterations)
	}
	report.Report(cfg.Iterations, cfg.Iterations)
	return &Model{weights: s.w, pairs: p.pairs, objective: s.objective, converged: converged}, nil
}

// pinned reports whether a gradient step would take weight j to its bound.
func (s *newton) pinned(j int) bool { return s.bounded && s.w[j]*s.scale[j] < s.gradient[j] }

// slope returns the scaled length of the projected gradient, which is zero at the optimum.
func (s *newton) slope() float64 {
	var sum float64
	for j, g := range s.gradient {
		if s.pinned(j) {
			g = s.w[j] * s.scale[j]
		}
		sum += g * g / s.scale[j]
	}
	return math.Sqrt(sum)
}

// direct solves the Newton system for the free weights, roughly, by conjugate gradients.
func (s *newton) direct(ctx context.Context, direction []float64) error {
	const shrink, mostSteps = 0.1 * 0.1, 200
	clear(s.search)
	clear(direction)
	floats.ScaleTo(s.residual, -1, s.gradient)
	var first, last float64
	divide := s.preconditioner()
	for step := range mostSteps {
		for j := range s.residual {
			if s.pinned(j) {
				s.residual[j], direction[j] = 0, -s.w[j]
			}
		}
		divide(s.divided, s.residual)
		size := floats.Dot(s.residual, s.divided)
		if step == 0 {
			first, last = size, size
		}
		if size <= shrink*first {
			break
		}
		floats.AddScaledTo(s.search, s.divided, size/last, s.search)
		if err := s.curve(ctx, s.bent, s.search); err != nil {
			return err
		}
		length := size / floats.Dot(s.search, s.bent)
		floats.AddScaled(direction, length, s.search)
		floats.AddScaled(s.residual, -length, s.bent)
		last = size
	}
	return nil
}

// advance halves the step until the objective falls enough. It reports false
// when rounding hides any further gain.
func (s *newton) advance(ctx context.Context, direction []float64) (bool, error) {
	w, gradient := slices.Clone(s.w), slices.Clone(s.gradient)
	for length := 1.0; length > 1e-9; length /= 2 {
		var promised float64
		for j, d := range direction {
			if w[j] = s.w[j] + length*d; s.bounded {
				w[j] = max(w[j], 0)
			}
			promised += s.gradient[j] * (w[j] - s.w[j])
		}
		objective, err := s.evaluate(ctx, gradient, w)
		if err != nil {
			return false, err
		}
		if objective < s.objective+0.01*min(promised, 0) {
			s.w, s.gradient, s.objective = w, gradient, objective
			return true, nil
		}
	}
	return false, nil
}
