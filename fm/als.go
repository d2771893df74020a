package fm

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/svcmine/svcmine/internal/hugepage"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/random"
)

// coordinates is the ALS and the MCMC solver. The score is linear in any one
// parameter, so given the others that parameter's posterior is a normal
// distribution: ALS takes its mean, and MCMC draws from it.
type coordinates struct {
	*machine
	model   *Model
	train   *examples
	columns *rows // The transpose of the training rows.
	cfg     Config

	sums   kernel.Dense // Each row's Σ xᵢvᵢ.
	errors []float32    // Each row's score less its target.

	precision float64   // Of the noise.
	priors    [][]prior // For each group: of each factor, then of the weight.
	rng       *rand.Rand
}

type prior struct{ mean, precision float64 }

func newCoordinates(model *Model, train *examples, cfg Config) *coordinates {
	c := &coordinates{
		machine: model.machines[0], model: model, train: train, columns: train.transpose(), cfg: cfg,
		sums: kernel.NewDense(train.len(), cfg.Factors), errors: hugepage.Make[float32](train.len()), precision: 1,
	}
	if cfg.Groups == nil {
		c.cfg.Groups = make([]int, train.cols)
	}
	for range slices.Max(c.cfg.Groups) + 1 {
		factors := slices.Repeat([]prior{{precision: *cfg.Lambda}}, cfg.Factors)
		c.priors = append(c.priors, append(factors, prior{precision: *cfg.LinearLambda}))
	}
	return c
}

func (c *coordinates) epoch(ctx context.Context, number int) error {
	if err := c.refresh(ctx, number); err != nil {
		return err
	}
	if c.cfg.Solver == MCMC {
		c.rng = random.New(c.cfg.Seed, streamEpoch, uint64(number))
		c.drawNoise()
		c.drawPriors()
	}
	c.updateBias()
	err := parallel.Ranges(ctx, 1, c.train.cols, 64, func(_, lo, hi int) error {
		for j := lo; j < hi; j++ {
			c.updateFeature(j)
		}
		return nil
	})
	if c.cfg.Solver == MCMC {
		c.keep(number)
	}
	return err
}

// refresh computes the sums and errors anew, which clears their rounding.
func (c *coordinates) refresh(ctx context.Context, epoch int) error {
	return parallel.Ranges(ctx, c.cfg.Workers, c.train.len(), rowBlock, func(_, lo, hi int) error {
		rng := random.New(c.cfg.Seed, streamEpoch, uint64(epoch), uint64(lo))
		for i := lo; i < hi; i++ {
			columns, x := c.train.row(i)
			score, target := c.score(c.sums.Row(i), columns, x), c.train.targets[i]
			// The probit model's target is the score plus unit noise, on the class's side of zero.
			switch {
			case c.cfg.Task == Regression:
				c.errors[i] = float32(score - target)
			case c.cfg.Solver == ALS:
				c.errors[i] = float32(-target * tailMean(-target*score))
			default:
				c.errors[i] = float32(-target * drawTail(rng, -target*score))
			}
		}
		return nil
	})
}

// move returns the change of a parameter by whose value the scores have the
// derivatives h, given curvature = Σ h² and slope = Σ h·error.
func (c *coordinates) move(value, curvature, slope float64, p prior) float64 {
	precision := c.precision*curvature + p.precision
	if precision < 1e-12 {
		return 0 // Neither the data nor the prior speaks of it.
	}
	step := (p.precision*(p.mean-value) - c.precision*slope) / precision
	if c.rng != nil {
		step += c.rng.NormFloat64() / math.Sqrt(precision)
	}
	return step
}

func (c *coordinates) updateBias() {
	var slope float64
	for _, e := range c.errors {
		slope += float64(e)
	}
	step := c.move(c.bias, float64(len(c.errors)), slope, prior{})
	c.bias += step
	for i := range c.errors {
		c.errors[i] += float32(step)
	}
}

func (c *coordinates) updateFeature(j int) {
	rows, x := c.columns.row(j)
	if len(rows) == 0 {
		return
	}
	priors, errors := c.priors[c.cfg.Groups[j]], c.errors
	var curvature, slope float64
	for n, i := range rows {
		curvature, slope = curvature+float64(x[n]*x[n]), slope+float64(x[n]*errors[i])
	}
	step := float32(c.move(float64(c.weights[j]), curvature, slope, priors[c.cfg.Factors]))
	c.weights[j] += step
	for n, i := range rows {
		errors[i] += step * x[n]
	}
	for at := 0; at < c.cfg.Factors; at += kernel.Lanes {
		c.updateFactors(j, at, priors[at:min(at+kernel.Lanes, c.cfg.Factors)])
	}
}

// updateFactors moves a block of one feature's factors, each in turn. Their Gram
// matrix carries one's move to the next, so all of them share two passes over the column.
func (c *coordinates) updateFactors(j, at int, priors []prior) {
	rows, x := c.columns.row(j)
	v := (*[kernel.Lanes]float32)(c.factors.Row(j)[at:])
	var moments kernel.Moments
	var steps [kernel.Lanes]float32
	c.sums.Moments(&moments, at, rows, x, c.errors, v)
	for a, p := range priors {
		slope := moments.Slope(a)
		for b, step := range steps[:a] {
			slope += step * moments.Gram(a, b)
		}
		steps[a] = float32(c.move(float64(v[a]), float64(moments.Gram(a, a)), float64(slope), p))
	}
	c.sums.Shift(at, rows, x, c.errors, v, &steps)
	for a, step := range steps {
		v[a] += step
	}
}
