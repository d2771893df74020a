package fm

import (
	"context"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/random"
)

// firstSquare starts each sum of squared gradients. It keeps the first steps in
// proportion to their gradients.
const firstSquare = 0.1

// descent is the SGD solver.
type descent struct {
	*machine
	train *examples
	cfg   Config

	adaGrad    kernel.AdaGrad
	linear     []struct{ square, decay float32 }
	biasSquare float64

	steps           []pair // For tasks other than ranking, high alone is used.
	highSum, lowSum []float32
}

func newDescent(model *Model, train *examples, cfg Config) *descent {
	m := model.machines[0]
	d := &descent{
		machine: m, train: train, cfg: cfg, biasSquare: firstSquare,
		adaGrad: kernel.AdaGrad{
			Squares: slices.Repeat([]float32{firstSquare}, len(m.factors.Data)),
			Decay:   make([]float32, train.cols),
			Rate:    float32(cfg.Rate),
		},
		linear:  make([]struct{ square, decay float32 }, train.cols),
		highSum: make([]float32, m.factors.Width), lowSum: make([]float32, m.factors.Width),
	}
	// A feature's penalty is spread over its visits, so that an epoch's gradients add up to the objective's.
	counts := train.counts()
	if d.plan(0); cfg.Task == Ranking {
		for _, step := range d.steps {
			for _, i := range [2]int32{step.high, step.low} {
				columns, _ := train.row(int(i))
				for _, j := range columns {
					counts[j]++
				}
			}
		}
		for j, own := range train.counts() {
			counts[j] -= own
		}
	}
	for j, count := range counts {
		visits := float64(max(count, 1))
		d.adaGrad.Decay[j] = float32(*cfg.Lambda / visits)
		d.linear[j].square, d.linear[j].decay = firstSquare, float32(*cfg.LinearLambda/visits)
	}
	return d
}

// plan lists an epoch's steps in a random order.
func (d *descent) plan(epoch int) {
	rng := random.New(d.cfg.Seed, streamEpoch, uint64(epoch))
	if d.steps = d.steps[:0]; d.cfg.Task == Ranking {
		d.steps = d.train.appendPairs(d.steps, rng)
	} else {
		for i := range d.train.len() {
			d.steps = append(d.steps, pair{high: int32(i)})
		}
	}
	rng.Shuffle(len(d.steps), func(i, j int) { d.steps[i], d.steps[j] = d.steps[j], d.steps[i] })
}

func (d *descent) epoch(ctx context.Context, number int) error {
	d.plan(number)
	return parallel.Ranges(ctx, 1, len(d.steps), rowBlock, func(_, lo, hi int) error {
		for _, step := range d.steps[lo:hi] {
			d.step(step)
		}
		return nil
	})
}

func (d *descent) step(step pair) {
	columns, x := d.train.row(int(step.high))
	score := d.score(d.highSum, columns, x)
	if d.cfg.Task == Ranking {
		lowColumns, lowX := d.train.row(int(step.low))
		slope := float32(lossSlope(Classification, score-d.score(d.lowSum, lowColumns, lowX), 1))
		d.descend(columns, x, d.highSum, slope)
		d.descend(lowColumns, lowX, d.lowSum, -slope)
		return
	}
	slope := lossSlope(d.cfg.Task, score, d.train.targets[step.high])
	d.biasSquare += slope * slope
	d.bias -= d.cfg.Rate * slope / math.Sqrt(d.biasSquare)
	d.descend(columns, x, d.highSum, float32(slope))
}

// lossSlope is the derivative, by the score, of half the squared error or of the logistic loss.
func lossSlope(task Task, score, target float64) float64 {
	if task == Regression {
		return score - target
	}
	return -target * sigmoid(-target*score)
}

func (d *descent) descend(columns []int32, x, sum []float32, slope float32) {
	for n, j := range columns {
		state := &d.linear[j]
		gradient := slope*x[n] + state.decay*d.weights[j]
		state.square += gradient * gradient
		d.weights[j] -= d.adaGrad.Rate * gradient / float32(math.Sqrt(float64(state.square)))
	}
	d.factors.Descend(&d.adaGrad, columns, x, sum, slope)
}
