package methods

import (
	"cmp"
	"context"

	"github.com/svcmine/svcmine/baseline/collaborative"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/ehdpfm"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/word2vec"
)

// VectorSettings holds the flags of EHDP-FM and its baselines.
type VectorSettings struct {
	Vectors             string `group:"EHDP-FM" placeholder:"FILE" help:"Word vectors in a word2vec or GloVe format (default: trained on the catalogue)."`
	VectorWords         int    `group:"EHDP-FM" default:"100000" help:"How many words of --vectors to read; 0 reads all."`
	Expansion           *int   `group:"EHDP-FM" placeholder:"N" help:"Nearest words added for each word (default: 3)."`
	SimilarServices     int    `group:"EHDP-FM" placeholder:"S" help:"Similar services in a row (default: 5)."`
	SimilarCompositions int    `group:"EHDP-FM" placeholder:"M" help:"Similar compositions in a row (default: 10)."`
	Factors             int    `group:"EHDP-FM" placeholder:"N" help:"The length of factor vectors (default: 32, and 10 for pmf)."`

	// Previous, unless nil, was fitted by the same method on the same texts, and its topics may be reused.
	Previous Model `kong:"-"`
}

func factorMethods() Methods {
	all := Methods{
		factorRow("ehdpfm", func(cfg *ehdpfm.Config, s Settings) (err error) {
			if cfg.Expansion = s.Expansion; s.Vectors != "" {
				cfg.Vectors, err = word2vec.LoadVectors(s.Vectors, s.VectorWords)
			}
			return err
		}).taking("vectors", "vector-words", "expansion"),
		factorRow("hdpfm", func(*ehdpfm.Config, Settings) error { return nil }),
		factorRow("ldafm", func(cfg *ehdpfm.Config, s Settings) error {
			cfg.Sampler = lda.Config{
				Topics: cmp.Or(s.Topics, 12), Sweeps: s.Sweeps, Alpha: s.Alpha, Beta: s.Beta,
				Seed: s.Seed, Workers: s.Workers, Progress: progress.Func(s.Progress).Span(0, 50),
			}
			return nil
		}),
	}
	for _, method := range collaborative.Methods() {
		all = append(all, row(string(method), "collaborative", collaborative.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*collaborative.Model, error) {
			return collaborative.Fit(ctx, cat, collaborative.Config{Method: method, Factors: s.Factors, Seed: s.Seed})
		}).taking("factors"))
	}
	return all
}

// factorRow makes a method whose settings are those of HDP-FM, as changed by adjust.
func factorRow(name string, adjust func(*ehdpfm.Config, Settings) error) Method {
	return row(name, "ehdpfm", ehdpfm.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*ehdpfm.Model, error) {
		cfg := ehdpfm.Config{
			Expansion: new(0), SimilarServices: s.SimilarServices, SimilarCompositions: s.SimilarCompositions, Factors: s.Factors,
			Seed: s.Seed, Workers: s.Workers, Progress: s.Progress,
		}
		if previous, ok := s.Previous.(*ehdpfm.Model); ok {
			return previous.Refit(ctx, cat, cfg)
		}
		sampler := cfg.HDP()
		sampler.InitialTopics, sampler.Sweeps = cmp.Or(s.Topics, sampler.InitialTopics), cmp.Or(s.Sweeps, sampler.Sweeps)
		sampler.Alpha, sampler.Beta = s.Alpha, cmp.Or(s.Beta, sampler.Beta)
		cfg.Sampler = sampler
		if err := adjust(&cfg, s); err != nil {
			return nil, err
		}
		return ehdpfm.Fit(ctx, cat, cfg)
	}).taking(topicFlags...).taking("similar-services", "similar-compositions", "factors")
}
