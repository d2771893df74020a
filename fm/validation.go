package fm

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/random"
)

// monitor records the validation loss and remembers the best epoch. Without validation data it does nothing.
type monitor struct {
	cfg    Config
	held   *examples
	pairs  []pair  // For ranking, drawn once so that epochs compare.
	unit   float64 // Of a regression's target.
	losses []float64
	best   *machine
}

func newMonitor(cols int, u units, cfg Config) (*monitor, error) {
	if cfg.Validation == nil {
		return &monitor{}, nil
	}
	held, err := newExamples("fm: Validation", *cfg.Validation, cols, cfg.Task)
	if err != nil {
		return nil, err
	}
	u.apply(held)
	return &monitor{cfg: cfg, held: held, pairs: held.drawPairs(random.New(cfg.Seed, streamValidation)), unit: u.spread}, nil
}

// watch scores the model after an epoch, and reports whether to stop.
func (m *monitor) watch(ctx context.Context, model *Model) (bool, error) {
	if m.held == nil {
		return false, nil
	}
	predictions, err := model.predict(ctx, m.held.rows, m.cfg.Workers)
	if err == nil {
		err = checkFinite(predictions)
	}
	if err != nil {
		return false, err
	}
	if m.losses = append(m.losses, m.loss(predictions)); m.cfg.Solver == MCMC {
		return false, nil
	}
	since := len(m.losses) - 1 - floats.MinIdx(m.losses)
	if since == 0 {
		m.best = model.machines[0].clone()
	}
	return since >= m.cfg.Patience, nil
}

func (m *monitor) loss(predictions []float64) float64 {
	if m.cfg.Task == Regression {
		return m.unit * floats.Distance(predictions, m.held.targets, 2) / math.Sqrt(float64(len(predictions)))
	}
	chances := predictions // Those that the model gave to what happened.
	if m.cfg.Task == Ranking {
		chances = make([]float64, len(m.pairs))
		for n, p := range m.pairs {
			chances[n] = sigmoid(predictions[p.high] - predictions[p.low])
		}
	}
	var sum float64
	for i, p := range chances {
		if m.cfg.Task == Classification && m.held.targets[i] < 0 {
			p = 1 - p
		}
		sum -= math.Log(max(p, 1e-15))
	}
	return sum / float64(len(chances))
}

// finish gives the model its record and its best epoch.
func (m *monitor) finish(model *Model) {
	if model.losses = slices.Clip(m.losses); m.best != nil {
		model.machines = []*machine{m.best}
	}
}
