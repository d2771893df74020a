// Package hdp fits a hierarchical Dirichlet process: a topic model that finds
// its own number of topics (Teh, Jordan, Beal and Blei 2006).
//
// [Fit] takes word counts, one document a row. As in package lda, the [Model]
// is a [topic.Model] and the [Config] is a [topic.Sampler].
//
// The method is Gibbs sampling in the Chinese restaurant franchise, with the
// dishes' global weights drawn rather than summed out (the paper's section 5.2),
// so that documents can be sampled side by side. Each sweep draws
//
//  1. each token's dish, and then its table among those that serve the dish,
//  2. each table's dish, which moves all of its tokens at once,
//  3. the two concentrations (the paper's appendix A), and the global weights.
//
// Eight or more unused dishes are always on offer; the last stands for all the
// infinitely many others. The same seed gives the same model on any number of workers.
package hdp

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/gibbs"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/topic"
)

// Config holds the settings of [Fit]. The zero value works.
type Config struct {
	// InitialTopics is the number of topics to start from. Default 50.
	InitialTopics int
	// Sweeps is the number of passes over the tokens. Default 300.
	Sweeps int
	// Alpha is the concentration within a document: the larger, the more topics
	// each one mixes. Default: resampled, under a Gamma(1, 1) prior.
	Alpha float64
	// Gamma is the concentration of the corpus: the larger, the more topics in
	// all. Default: resampled, under a Gamma prior of shape 1 and rate 0.1.
	Gamma float64
	// Beta is the prior of each word in a topic. A larger one gives fewer and
	// broader topics. Default 0.2.
	Beta float64
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called after each sweep.
	Progress func(done, total int)
}

// Model is a topic model fitted by [Fit]. It holds only the topics that have
// tokens, largest first. The prior of each is α times its share of the tables.
type Model struct {
	*topic.Model
	alpha, gamma float64
}

// Concentrations returns α and γ as of the last sweep.
func (m *Model) Concentrations() (alpha, gamma float64) { return m.alpha, m.gamma }

// Fit samples topics for counts, which has one document a row and one word a
// column. A document may be empty. The corpus may have up to 2^31−1 tokens.
func Fit(ctx context.Context, counts mat.Matrix, cfg Config) (*Model, error) {
	cfg.InitialTopics, cfg.Sweeps, cfg.Beta = cmp.Or(cfg.InitialTopics, 50), cmp.Or(cfg.Sweeps, 300), cmp.Or(cfg.Beta, 0.2)
	err := cmp.Or(check.Setting("hdp: InitialTopics", cfg.InitialTopics), gibbs.CheckSweeps("hdp", cfg.Sweeps),
		check.Prior("hdp: Alpha", cmp.Or(cfg.Alpha, 1)), check.Prior("hdp: Gamma", cmp.Or(cfg.Gamma, 1)), check.Prior("hdp: Beta", cfg.Beta))
	if err != nil {
		return nil, err
	}
	f, err := newFranchise(counts, cfg)
	if err != nil {
		return nil, err
	}
	for sweep := range cfg.Sweeps {
		if err := f.sweep(ctx); err != nil {
			return nil, err
		}
		progress.Func(cfg.Progress).Report(sweep+1, cfg.Sweeps)
	}
	return f.model()
}

// Sample is [Fit] for pipelines: it makes a Config a [topic.Sampler].
func (cfg Config) Sample(ctx context.Context, counts mat.Matrix) (*topic.Model, error) {
	model, err := Fit(ctx, counts, cfg)
	if err != nil {
		return nil, err
	}
	return model.Model, nil
}
