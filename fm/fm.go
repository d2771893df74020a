// Package fm fits second-order factorization machines on sparse rows, for
// regression, classification and ranking.
//
// A machine (Rendle, "Factorization Machines", 2010) scores a row x as
//
//	b + Σ wᵢxᵢ + Σ_{i<j} (vᵢ·vⱼ) xᵢxⱼ
//
// in time linear in the number of factors and of the row's entries. Because a
// pair's weight is a product of the features' own factors, it is defined for
// pairs that never met in training.
//
// Choose [SGD] for large data and for ranking, [ALS] to be rid of the learning
// rate, and [MCMC] to be rid of Lambda too: it is the slowest, most of all on
// rare classes. Data need no scaling. [Fit] divides each column that exceeds 1
// by its largest magnitude and standardises regression targets, and the model
// takes and gives the original units.
package fm

import (
	"cmp"
	"context"
	"math"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/progress"
)

// Task is what a machine predicts.
type Task int

// The tasks.
const (
	// Regression predicts the target, under the squared error.
	Regression Task = iota
	// Classification predicts the probability that the target is 1 rather than 0
	// or −1. The link is logistic for [SGD], and probit otherwise.
	Classification
	// Ranking scores rows so that, within a query, a higher target comes first.
	// It takes the logistic loss of sampled pairs, and needs [SGD].
	Ranking
)

// Solver is a way of fitting.
type Solver int

// The solvers.
const (
	// SGD is stochastic gradient descent with AdaGrad's step for each parameter.
	SGD Solver = iota
	// ALS, alternating least squares, sets each parameter in turn to its optimum.
	ALS
	// MCMC draws each parameter in turn from its posterior, with its prior and
	// the noise, and predicts by the mean over draws.
	MCMC
)

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// Task is what to predict. Default Regression.
	Task Task
	// Solver is the way of fitting. Default SGD.
	Solver Solver
	// Factors is the length of each feature's vector. Default 8.
	Factors int
	// Epochs is the most passes over the data. Default 30; 100 for MCMC.
	Epochs int
	// Rate is the learning rate of SGD. Default 0.1.
	Rate float64
	// Lambda adds Lambda/2 times the squares of the factors to the loss, which is
	// summed over rows. MCMC only starts from it. Default 1.
	Lambda *float64
	// LinearLambda is the same for the weights. Default Lambda.
	LinearLambda *float64
	// Spread is the standard deviation of the starting factors. Default 0.1.
	Spread float64
	// Groups, unless nil, gives each column a group number from 0. MCMC learns
	// one prior for each group, such as users and items. Default: one group.
	Groups []int
	// Samples is the most machines that MCMC keeps. It discards the first tenth
	// of its draws, and each machine is the mean of a run of the rest. Default 10.
	Samples int
	// Validation, unless nil, is held-out data whose loss is recorded after each
	// epoch. SGD and ALS then stop early, and return their best epoch.
	Validation *Data
	// Patience is how many epochs without a better validation loss end the fit. Default 5.
	Patience int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines, which only prepare the solver's steps.
	// It never changes the result. Default: every core.
	Workers int
	// Progress, unless nil, is called after each epoch.
	Progress func(done, total int)
}

func (c Config) resolve() (Config, error) {
	c.Lambda = cmp.Or(c.Lambda, new(1.0))
	c.LinearLambda = cmp.Or(c.LinearLambda, c.Lambda)
	switch {
	case c.Task < Regression || c.Task > Ranking || c.Solver < SGD || c.Solver > MCMC:
		return c, fault.Errorf(fault.ErrConfig, "fm: Task %d or Solver %d is not one of the named values", c.Task, c.Solver)
	case c.Task == Ranking && c.Solver != SGD:
		return c, fault.Errorf(fault.ErrConfig, "fm: Ranking needs the SGD solver")
	case c.Solver == MCMC:
		c.Epochs = cmp.Or(c.Epochs, 100)
	}
	c.Factors, c.Epochs, c.Samples, c.Patience = cmp.Or(c.Factors, 8), cmp.Or(c.Epochs, 30), cmp.Or(c.Samples, 10), cmp.Or(c.Patience, 5)
	c.Rate, c.Spread = cmp.Or(c.Rate, 0.1), cmp.Or(c.Spread, 0.1)
	return c, cmp.Or(
		check.Setting("fm: Factors", c.Factors), check.Setting("fm: Epochs", c.Epochs),
		check.Setting("fm: Rate", c.Rate), check.Setting("fm: Spread", c.Spread),
		check.Setting("fm: Lambda", *c.Lambda), check.Setting("fm: LinearLambda", *c.LinearLambda),
		check.Setting("fm: Samples", c.Samples), check.Setting("fm: Patience", c.Patience),
	)
}

// checkSize refuses settings that do not suit data of the given size.
func (c Config) checkSize(rows, cols int) error {
	if c.Groups != nil && len(c.Groups) != cols {
		return fault.Errorf(fault.ErrShape, "fm: Groups has %d entries for %d columns", len(c.Groups), cols)
	}
	for j, group := range c.Groups {
		if group < 0 || group >= cols {
			return fault.Errorf(fault.ErrConfig, "fm: column %d is in group %d; groups run from 0 to %d", j, group, cols-1)
		}
	}
	copies := 3
	if c.Solver == MCMC {
		copies += min(c.Samples, c.Epochs, math.MaxInt32)
	}
	return cmp.Or(
		check.Memory("fm: the factors", copies, cols, max(c.Factors, kernel.Lanes), 4),
		check.Memory("fm: the rows' sums", rows, max(c.Factors, kernel.Lanes), 4),
	)
}

// solver improves a model one epoch at a time.
type solver interface {
	epoch(ctx context.Context, number int) error
}

// Fit fits a machine. If the parameters leave the finite numbers it fails with [fault.ErrDiverged].
func Fit(ctx context.Context, data Data, cfg Config) (*Model, error) {
	cfg, err := cfg.resolve()
	if err != nil {
		return nil, err
	}
	train, err := newExamples("fm", data, 0, cfg.Task)
	if err != nil {
		return nil, err
	}
	if err := cfg.checkSize(len(train.targets), train.cols); err != nil {
		return nil, err
	}
	units := measure(train, cfg.Task)
	units.apply(train)
	monitor, err := newMonitor(train.cols, units, cfg)
	if err != nil {
		return nil, err
	}
	model := newModel(train, cfg)
	var s solver
	if cfg.Solver == SGD {
		s = newDescent(model, train, cfg)
	} else {
		s = newCoordinates(model, train, cfg)
	}
	for epoch, stop := 0, false; epoch < cfg.Epochs && !stop; epoch++ {
		if err := s.epoch(ctx, epoch); err != nil {
			return nil, err
		}
		if !model.machines[len(model.machines)-1].finite() {
			return nil, fault.Errorf(fault.ErrDiverged, "fm: the fit diverged in epoch %d; scale the features, or use a lower Rate or Spread or a higher Lambda", epoch+1)
		}
		if stop, err = monitor.watch(ctx, model); err != nil {
			return nil, err
		}
		progress.Func(cfg.Progress).Report(epoch, cfg.Epochs)
	}
	monitor.finish(model)
	units.restore(model)
	progress.Func(cfg.Progress).Report(cfg.Epochs, cfg.Epochs)
	return model, nil
}
