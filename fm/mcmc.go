package fm

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// Every precision has the hyperprior Gamma(1/2, 1/2), and every prior mean a
// normal one about zero that counts as one observation.

func (c *coordinates) drawPrecision(count, squares float64) float64 {
	if squares*0 != 0 {
		return math.NaN() // Fit reports the divergence.
	}
	return distuv.Gamma{Alpha: (1 + count) / 2, Beta: (1 + squares) / 2, Src: c.rng}.Rand()
}

// drawNoise draws the precision of a regression's noise. The probit model fixes it at 1.
func (c *coordinates) drawNoise() {
	if c.cfg.Task != Regression {
		return
	}
	var squares float64
	for _, e := range c.errors {
		squares += float64(e) * float64(e)
	}
	c.precision = c.drawPrecision(float64(len(c.errors)), squares)
}

// drawPriors draws each group's priors from the parameters of its features that occur in training.
func (c *coordinates) drawPriors() {
	type moments struct{ sum, squares float64 }
	k := c.cfg.Factors
	counts, totals := make([]float64, len(c.priors)), make([]moments, len(c.priors)*(k+1))
	add := func(m *moments, v float32) { m.sum, m.squares = m.sum+float64(v), m.squares+float64(v*v) }
	for j, group := range c.cfg.Groups {
		if rows, _ := c.columns.row(j); len(rows) > 0 {
			own := totals[group*(k+1):]
			counts[group]++
			for f, v := range c.factors.Row(j)[:k] {
				add(&own[f], v)
			}
			add(&own[k], c.weights[j])
		}
	}
	for group, priors := range c.priors {
		n := counts[group] + 1
		for f := range priors {
			p, m := &priors[f], totals[group*(k+1)+f]
			p.precision = c.drawPrecision(n, max(0, m.squares-2*p.mean*m.sum+n*p.mean*p.mean))
			p.mean = m.sum/n + c.rng.NormFloat64()/math.Sqrt(n*p.precision)
		}
	}
}

// keep adds the epoch's draw to the model. During the burn-in the model is the draw itself.
func (c *coordinates) keep(epoch int) {
	// The posterior of a feature that never occurs is its prior.
	for j, group := range c.cfg.Groups {
		if rows, _ := c.columns.row(j); len(rows) == 0 {
			c.weights[j] = float32(c.priors[group][c.cfg.Factors].mean)
			for f, p := range c.priors[group][:c.cfg.Factors] {
				c.factors.Row(j)[f] = float32(p.mean)
			}
		}
	}
	burnIn := c.cfg.Epochs / 10
	run := (c.cfg.Epochs-burnIn-1)/c.cfg.Samples + 1
	switch n := epoch - burnIn; {
	case n < 0:
	case n == 0:
		c.model.machines = []*machine{c.clone()}
	case n%run == 0:
		c.model.machines = append(c.model.machines, c.clone())
	default:
		c.model.machines[n/run].blend(c.machine, 1/float32(n%run+1))
	}
}

// tailMean returns the mean of a standard normal variable, given that it exceeds bound.
func tailMean(bound float64) float64 {
	if bound > 30 { // The ratio below would be 0/0.
		return bound + 1/bound
	}
	return math.Exp(-bound*bound/2) / (math.Sqrt(2*math.Pi) * normalCDF(-bound))
}

// drawTail draws such a variable by rejection: from the normal itself when the
// bound is low, and otherwise from an exponential.
func drawTail(rng *rand.Rand, bound float64) float64 {
	for bound <= 0 {
		if z := rng.NormFloat64(); z > bound {
			return z
		}
	}
	rate := (bound + math.Sqrt(bound*bound+4)) / 2
	for rate*0 == 0 {
		if z := bound + rng.ExpFloat64()/rate; (z-rate)*(z-rate) <= 2*rng.ExpFloat64() {
			return z
		}
	}
	return math.NaN()
}
