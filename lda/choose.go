package lda

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/topic"
)

// Choice is the outcome of [Choose].
type Choice struct {
	// Topics is the candidate with the lowest perplexity.
	Topics int
	// Perplexity holds each candidate's held-out perplexity, in the order given.
	Perplexity []float64
}

// Choose compares numbers of topics. It fits each candidate, in place of
// cfg.Topics, on four fifths of the documents, and measures
// [topic.Model.HeldOutPerplexity] on the rest.
func Choose(ctx context.Context, counts mat.Matrix, candidates []int, cfg Config) (Choice, error) {
	if len(candidates) == 0 || slices.Min(candidates) < 1 {
		return Choice{}, fault.Errorf(fault.ErrConfig, "lda: the candidates are %v; give one or more, each at least 1", candidates)
	}
	docs, err := check.Counts("lda", counts, 0)
	if err != nil {
		return Choice{}, err
	}
	order := random.New(cfg.Seed).Perm(docs.Rows())
	held := len(order) / 5
	if held == 0 {
		return Choice{}, fault.Errorf(fault.ErrEmpty, "lda: choosing needs at least 5 documents; there are %d", len(order))
	}
	train, test := docs.Select(order[held:]), docs.Select(order[:held])
	whole, choice := progress.Func(cfg.Progress), Choice{Perplexity: make([]float64, len(candidates))}
	for i, topics := range candidates {
		cfg.Topics, cfg.Progress = topics, whole.Part(i, len(candidates))
		model, err := Fit(ctx, train, cfg)
		if err != nil {
			return Choice{}, err
		}
		if choice.Perplexity[i], err = model.HeldOutPerplexity(ctx, test, topic.InferOptions{Workers: cfg.Workers}); err != nil {
			return Choice{}, err
		}
	}
	choice.Topics = candidates[slices.Index(choice.Perplexity, slices.Min(choice.Perplexity))]
	return choice, nil
}
