// Package ehdpfm recommends services for a description, by the EHDP-FM method of
// "Mobile Service Recommendation via Combining Enhanced Hierarchical Dirichlet
// Process and Factorization Machines".
//
// Each description is expanded with the nearest words of its own, and reduced
// to topics by a hierarchical Dirichlet process. Topics pick out similar
// services and similar past compositions. A factorization machine then learns,
// from those and from popularity and co-occurrence, which services a composition uses.
//
// The paper's baselines are settings: HDP-FM is Expansion: new(0), and LDA-FM is
// that with Sampler: lda.Config{Topics: 12}.
package ehdpfm

import (
	"cmp"
	"context"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/hdp"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/word2vec"
)

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// Vectors are the word vectors that expand descriptions, looked up in lower
	// case. The model keeps them. Default: CBOW, trained on the catalogue.
	Vectors *word2vec.Model
	// Expansion is the number of nearest words added for each word. Default 3.
	Expansion *int
	// Sampler fits the topic model, with its own seed and workers. Default: [Config.HDP].
	Sampler topic.Sampler
	// SimilarServices is the paper's S. Default 5.
	SimilarServices int
	// SimilarCompositions is the paper's M. Default 10.
	SimilarCompositions int
	// Negatives is the number of unused services drawn for each composition. Default 50.
	Negatives int
	// Factors is the length of the machine's factor vectors. Default 32.
	Factors int
	// Epochs is the number of the machine's passes. Default 10.
	Epochs int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

// HDP returns the default sampler, with this Config's seed, workers and progress.
// Its low Beta gives many narrow topics, which tell similar requests apart.
func (c Config) HDP() hdp.Config {
	return hdp.Config{InitialTopics: 300, Sweeps: 50, Beta: 0.01, Seed: c.Seed, Workers: c.Workers, Progress: progress.Func(c.Progress).Span(10, 50)}
}

func (c Config) resolve(cat *catalog.Catalog) (Config, error) {
	if cat == nil || cat.Usage().NNZ() == 0 {
		return c, fault.Errorf(fault.ErrEmpty, "ehdpfm: the method needs compositions that use the catalogue's services")
	}
	c.Expansion, c.Negatives = cmp.Or(c.Expansion, new(3)), cmp.Or(c.Negatives, 50)
	c.SimilarServices, c.SimilarCompositions = cmp.Or(c.SimilarServices, 5), cmp.Or(c.SimilarCompositions, 10)
	c.Factors, c.Epochs = cmp.Or(c.Factors, 32), cmp.Or(c.Epochs, 10)
	if c.Sampler == nil {
		c.Sampler = c.HDP()
	}
	return c, cmp.Or(
		check.Setting("ehdpfm: Expansion", *c.Expansion), check.Setting("ehdpfm: Negatives", c.Negatives),
		check.Setting("ehdpfm: SimilarServices", c.SimilarServices), check.Setting("ehdpfm: SimilarCompositions", c.SimilarCompositions),
		check.Setting("ehdpfm: Factors", c.Factors), check.Setting("ehdpfm: Epochs", c.Epochs),
		check.Memory("ehdpfm: the training rows", len(cat.Compositions()), c.Negatives, min(c.SimilarServices, len(cat.IDs()))+min(c.SimilarCompositions, len(cat.Compositions()))+mostPartners+mostPooled, 20),
	)
}

// Fit fits the method on a catalogue that has compositions, of up to 2,000
// services each. Finding the similar ones takes time quadratic in their number.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	cfg, err := cfg.resolve(cat)
	if err != nil {
		return nil, err
	}
	r, err := fitReader(ctx, cat, cfg)
	if err != nil {
		return nil, err
	}
	cfg.Progress = progress.Func(cfg.Progress).Span(50, 100)
	return (&Model{reader: *r}).Refit(ctx, cat, cfg)
}

// Refit fits a new model, on any catalogue, with this one's word vectors and
// topics. That skips the slow part of [Fit], and so suits new compositions and
// trials of settings; on the same texts it keeps the similarities too. Vectors,
// Expansion and Sampler are not used.
func (m *Model) Refit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	cfg, err := cfg.resolve(cat)
	if err != nil {
		return nil, err
	}
	next, data, err := m.prepare(ctx, cat, cfg)
	if err != nil {
		return nil, err
	}
	next.machine, err = fm.Fit(ctx, data, fm.Config{
		Task: fm.Classification, Factors: cfg.Factors, Epochs: cfg.Epochs, Lambda: new(0.3), LinearLambda: new(1.0),
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: progress.Func(cfg.Progress).Span(80, 100),
	})
	if err != nil {
		return nil, err
	}
	if err := next.derive(); err != nil {
		return nil, err
	}
	return next, nil
}

// TrainingData returns the rows on which [Model.Refit] would fit its machine.
func (m *Model) TrainingData(ctx context.Context, cat *catalog.Catalog, cfg Config) (fm.Data, error) {
	cfg, err := cfg.resolve(cat)
	if err != nil {
		return fm.Data{}, err
	}
	_, data, err := m.prepare(ctx, cat, cfg)
	return data, err
}
