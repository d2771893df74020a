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
	current, next := &kernel.Lessons{}, &kernel.Lessons{}
	for from, to := 0.0, 0.0; from < 1; from, to, current, next = to, p.share(), next, current {
		err := parallel.For(ctx, cfg.Workers, 2, func(_, job int) error {
			if job == 0 {
				net.Learn(current, float32(cfg.Rate*(1-(1-lastShare)*(from+to)/2)))
			} else {
				p.fill(next)
			}
			return nil
		})
		if err != nil {
			return kernel.Dense{}, err
		}
		const steps = 1000
		progress.Func(cfg.Progress).Report(int(to*steps), steps)
	}
	return net.Input, nil
}
