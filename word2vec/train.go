package word2vec

import (
	"context"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
)

// The keys of the random streams.
const (
	streamStart = iota
	streamLessons
)

// train runs stochastic gradient descent, and returns the input vectors. The
// steps are taken strictly in order, which makes them repeatable; a second
// worker draws the next batch of lessons meanwhile.
func train(ctx context.Context, c *corpus, cfg Config) (kernel.Dense, error) {
	const lastShare = 0.004 // Of the first rate.
	net := kernel.Network{Input: kernel.NewDense(len(c.words), cfg.Dimensions), Output: kernel.NewDense(len(c.words), cfg.Dimensions)}
	rng := random.New(cfg.Seed, streamStart)
	for n := range c.words {
		for d := range cfg.Dimensions {
			net.Input.Row(n)[d] = (2*rng.Float32() - 1) / float32(cfg.Dimensions)
		}
	}
	p := newPlanner(c, cfg)
	type batch struct {
		kernel.Lessons
		from, to float64 // The shares of training before and after it.
	}
	return net.Input, parallel.Ahead(ctx, cfg.Workers, func(b *batch) bool {
		b.from = p.share()
		p.fill(&b.Lessons)
		b.to = p.share()
		return b.from < 1
	}, func(b *batch) {
		const steps = 1000
		net.Learn(&b.Lessons, float32(cfg.Rate*(1-(1-lastShare)*(b.from+b.to)/2)))
		progress.Func(cfg.Progress).Report(int(b.to*steps), steps)
	})
}
