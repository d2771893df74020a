package fm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/random"
)

// The keys of the random streams.
const (
	streamStart = iota
	streamEpoch
	streamValidation
)

// rowBlock is the number of rows that a worker takes at a time.
const rowBlock = 2048

// Model is a fitted factorization machine. It is safe for concurrent use.
type Model struct {
	task          Task
	solver        Solver
	factors       int
	machines      []*machine // One, or MCMC's samples.
	offset, scale float64    // From a machine's score to a regression target.
	losses        []float64
}

// newModel returns the starting point. A feature that is never seen gets no factors, so that it adds no noise.
func newModel(train *examples, cfg Config) *Model {
	start, rng := newMachine(train.cols, cfg.Factors), random.New(cfg.Seed, streamStart)
	for j, count := range train.counts {
		for f := 0; f < cfg.Factors && count > 0; f++ {
			start.factors.Row(j)[f] = float32(rng.NormFloat64() * cfg.Spread)
		}
	}
	return &Model{task: cfg.Task, solver: cfg.Solver, factors: cfg.Factors, machines: []*machine{start}, scale: 1}
}

// Features returns the number of columns that the model takes.
func (m *Model) Features() int { return len(m.machines[0].weights) }

// Losses returns the loss on [Config.Validation] after each epoch: the root
// mean squared error for regression, and otherwise the mean logarithmic loss.
func (m *Model) Losses() []float64 { return slices.Clone(m.losses) }

// Parameters returns b, w and a matrix whose rows are the vᵢ. They give the
// prediction itself, or for classification the argument of the link. For MCMC
// they are the last sample alone.
func (m *Model) Parameters() (bias float64, weights []float64, factors *mat.Dense) {
	last := m.machines[len(m.machines)-1]
	weights, factors = make([]float64, m.Features()), mat.NewDense(m.Features(), m.factors, nil)
	for j, w := range last.weights {
		weights[j] = m.scale * float64(w)
		for f, v := range last.factors.Row(j)[:m.factors] {
			factors.Set(j, f, math.Sqrt(m.scale)*float64(v))
		}
	}
	return m.offset + m.scale*last.bias, weights, factors
}

// Predict returns each row's target, probability or ranking score; see [Task].
func (m *Model) Predict(ctx context.Context, features mat.Matrix) ([]float64, error) {
	x, err := newRows("fm", features, m.Features())
	if err != nil {
		return nil, err
	}
	out, err := m.predict(ctx, x, 0)
	if err != nil {
		return nil, err
	}
	return out, checkFinite(out)
}

func (m *Model) predict(ctx context.Context, x *rows, workers int) ([]float64, error) {
	out := make([]float64, x.len())
	return out, parallel.Ranges(ctx, workers, len(out), rowBlock, func(_, lo, hi int) error {
		sum := make([]float32, kernel.Stride(m.factors))
		for _, machine := range m.machines {
			for i := lo; i < hi; i++ {
				columns, values := x.row(i)
				out[i] += m.share(machine.score(sum, columns, values))
			}
		}
		return nil
	})
}

// share turns one machine's score into its part of the prediction.
func (m *Model) share(score float64) float64 {
	switch {
	case m.task != Classification:
		score = m.offset + m.scale*score
	case m.solver == SGD:
		score = sigmoid(score)
	default:
		score = normalCDF(score)
	}
	return score / float64(len(m.machines))
}

func checkFinite(predictions []float64) error {
	if i := slices.IndexFunc(predictions, func(p float64) bool { return p*0 != 0 }); i >= 0 {
		return fault.Errorf(fault.ErrValue, "fm: the prediction for row %d overflows: its values are far beyond those of training", i)
	}
	return nil
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func normalCDF(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 }
