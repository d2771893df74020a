package fm

import (
	"context"
	"math"
	"math/rand/v2"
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
	biasSquare float64

	order       []int32 // The epoch's rows. For ranking they come in twos, the higher first.
	sum, lowSum []float32
}

func newDescent(model *Model, train *examples, cfg Config) *descent {
	m := model.machines[0]
	d := &descent{
		machine: m, train: train, cfg: cfg, biasSquare: firstSquare,
		adaGrad: kernel.AdaGrad{
			Squares:  slices.Repeat([]float32{firstSquare}, len(m.factors.Data)),
			Features: make([]kernel.Feature, train.cols),
			Rate:     float32(cfg.Rate),
		},
		sum: make([]float32, m.factors.Width), lowSum: make([]float32, m.factors.Width),
	}
	// A feature's penalty is spread over its visits, so that an epoch's gradients add up to the objective's.
	for j, count := range d.visits() {
		visits := float64(max(count, 1))
		d.adaGrad.Features[j] = kernel.Feature{
			Square: firstSquare, WeightDecay: float32(*cfg.LinearLambda / visits), Decay: float32(*cfg.Lambda / visits),
		}
	}
	return d
}

// visits returns how often the first epoch meets each feature.
func (d *descent) visits() []int {
	if d.cfg.Task != Ranking {
		return d.train.counts
	}
	d.plan(0)
	counts := make([]int, d.train.cols)
	for _, i := range d.order {
		columns, _ := d.train.row(int(i))
		for _, j := range columns {
			counts[j]++
		}
	}
	return counts
}

// plan lists an epoch's steps in a random order.
func (d *descent) plan(epoch int) {
	rng := random.New(d.cfg.Seed, streamEpoch, uint64(epoch))
	if d.cfg.Task != Ranking {
		d.order = shuffledRows(rng, d.order, d.train.len())
		return
	}
	pairs := d.train.drawPairs(rng)
	rng.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	d.order = d.order[:0]
	for _, p := range pairs {
		d.order = append(d.order, p.high, p.low)
	}
}

// shuffledRows lists n rows in a random order, reusing order's memory. Too many
// for the cache are drawn in short runs, which are read together, and then mixed
// within each batch.
func shuffledRows(rng *rand.Rand, order []int32, n int) []int32 {
	const many, run = 1 << 19, 8
	order = slices.Grow(order[:0], n)
	if n < many {
		for i := range n {
			j := rng.IntN(i + 1)
			order = append(order, 0)
			order[i], order[j] = order[j], int32(i)
		}
		return order
	}
	for _, r := range rng.Perm((n + run - 1) / run) {
		for i := r * run; i < min(n, (r+1)*run); i++ {
			order = append(order, int32(i))
		}
	}
	for batch := range slices.Chunk(order, rowBlock) {
		rng.Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
	}
	return order
}

// epoch takes its steps strictly in order, which makes them repeatable. Rows
// in a random order come slowly from memory, so they are copied together a batch
// ahead, by a second worker if there is one.
func (d *descent) epoch(ctx context.Context, number int) error {
	d.plan(number)
	rest := d.order
	return parallel.Ahead(ctx, d.cfg.Workers, func(batch *examples) bool {
		batch.gather(d.train, rest[:min(rowBlock, len(rest))])
		rest = rest[batch.len():]
		return batch.len() > 0
	}, d.learn)
}

func (d *descent) learn(batch *examples) {
	for i := 0; i < batch.len(); i++ {
		columns, x := batch.row(i)
		score := d.score(d.sum, columns, x)
		var slope float64
		if d.cfg.Task == Ranking {
			i++
			lowColumns, lowX := batch.row(i)
			slope = lossSlope(Classification, score-d.score(d.lowSum, lowColumns, lowX), 1)
			d.factors.Descend(&d.adaGrad, d.weights, lowColumns, lowX, d.lowSum, float32(-slope))
		} else {
			slope = lossSlope(d.cfg.Task, score, batch.targets[i])
			d.biasSquare += slope * slope
			d.bias -= d.cfg.Rate * slope / math.Sqrt(d.biasSquare)
		}
		d.factors.Descend(&d.adaGrad, d.weights, columns, x, d.sum, float32(slope))
	}
}

// lossSlope is the derivative, by the score, of half the squared error or of the logistic loss.
func lossSlope(task Task, score, target float64) float64 {
	if task == Regression {
		return score - target
	}
	return -target * sigmoid(-target*score)
}
