// Package lda fits latent Dirichlet allocation by collapsed Gibbs sampling
// (Griffiths and Steyvers 2004).
//
// [Fit] takes word counts, one document a row. The [Model] it returns is a
// [topic.Model], which gives the topics, the mixtures of old and new documents,
// perplexity and coherence. [Choose] finds the number of topics.
//
// The same seed gives the same model on any number of workers. Memory is linear
// in the tokens, plus at most one count for each topic in each document and word.
package lda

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
	// Topics is the number of topics. Default 20.
	Topics int
	// Sweeps is the number of passes over the tokens. Default 500.
	Sweeps int
	// Alpha is the prior of each topic in a document, not their sum. Default 0.1.
	Alpha float64
	// Beta is the prior of each word in a topic. Default 0.01.
	Beta float64
	// LearnPriors learns those of Alpha and Beta that are left at zero, every 20
	// sweeps: one α for each topic, and one β. A prior that is given stays as given.
	LearnPriors bool
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called after each sweep.
	Progress func(done, total int)
}

// Model is a topic model fitted by [Fit].
type Model struct {
	*topic.Model
	logLikelihood float64
}

// LogLikelihood returns the collapsed log p(w, z) of the last sweep.
func (m *Model) LogLikelihood() float64 { return m.logLikelihood }

// Fit samples topics for counts, which has one document a row and one word a
// column. A document may be empty. The corpus may have up to 2^31−1 tokens.
func Fit(ctx context.Context, counts mat.Matrix, cfg Config) (*Model, error) {
	topics, sweeps := cmp.Or(cfg.Topics, 20), cmp.Or(cfg.Sweeps, 500)
	alpha, beta := cmp.Or(cfg.Alpha, 0.1), cmp.Or(cfg.Beta, 0.01)
	err := cmp.Or(check.Setting("lda: Topics", topics), gibbs.CheckSweeps("lda", sweeps),
		check.Prior("lda: Alpha", alpha), check.Prior("lda: Beta", beta))
	if err != nil {
		return nil, err
	}
	chain, err := gibbs.New("lda", counts, topics, cfg.Seed)
	if err != nil {
		return nil, err
	}
	for k := range chain.Alpha {
		chain.Alpha[k] = alpha
	}
	chain.Beta = beta
	chain.UseFastest()

	done := 0
	err = chain.Sweep(ctx, cfg.Workers, sweeps, func() {
		if done++; cfg.LearnPriors && done%learnEvery == 0 {
			learnPriors(chain, cfg)
		}
		progress.Func(cfg.Progress).Report(done, sweeps)
	})
	if err != nil {
		return nil, err
	}
	last := chain.Counts()
	model, err := topic.New(last.Docs, last.Words, chain.Alpha, chain.Beta)
	if err != nil {
		return nil, err
	}
	return &Model{model, last.LogLikelihood(chain.Alpha, chain.Beta)}, nil
}

// Sample is [Fit] for pipelines: it makes a Config a [topic.Sampler].
func (cfg Config) Sample(ctx context.Context, counts mat.Matrix) (*topic.Model, error) {
	model, err := Fit(ctx, counts, cfg)
	if err != nil {
		return nil, err
	}
	return model.Model, nil
}
