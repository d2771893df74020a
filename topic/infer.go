package topic

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
)

// InferOptions shape inference for new documents. The zero value works.
type InferOptions struct {
	// Sweeps is the most passes over a document, which ends sooner once its
	// mixture has settled. Default 50.
	Sweeps int
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Infer returns the mixtures of new documents, given as word counts over the
// training vocabulary. Words that never occurred in training are passed over.
//
// It holds the topics fixed and iterates each token's expected assignment (the
// CVB0 update of Asuncion et al. 2009). Nothing is drawn at random, so a
// document's mixture depends on that document alone.
func (m *Model) Infer(ctx context.Context, counts mat.Matrix, opt InferOptions) (Mixtures, error) {
	docs, err := check.Counts("topic", counts, m.Words())
	if err != nil {
		return Mixtures{}, err
	}
	err = cmp.Or(check.Setting("topic: Sweeps", opt.Sweeps), check.Memory("topic: the mixtures", docs.Rows(), m.Topics(), 8))
	if err != nil {
		return Mixtures{}, err
	}
	all := newMixtures(docs.Rows(), m.Topics())
	folders := make([]folder, parallel.Workers(opt.Workers))
	err = parallel.Ranges(ctx, opt.Workers, docs.Rows(), 32, func(worker, lo, hi int) error {
		f := &folders[worker]
		for d := lo; d < hi && ctx.Err() == nil; d++ {
			words, counts := docs.Row(d)
			all.HasEvidence[d] = f.load(m, words, counts)
			f.settle(all.RawRowView(d), m.alpha, cmp.Or(opt.Sweeps, 50))
		}
		return ctx.Err()
	})
	if err != nil {
		return Mixtures{}, err
	}
	return all, nil
}

// folder folds one document after another into a model, reusing its memory.
type folder struct {
	kernel.Fold
	tokens float64
	before []float32
}

// load sets up a document, and reports whether it has any known word.
func (f *folder) load(m *Model, words []int32, counts []float64) bool {
	stride := kernel.Stride(m.Topics())
	f.Counts, f.tokens = f.Counts[:0], 0
	f.Words = zeros(f.Words, len(words)*stride)
	for i, w := range words {
		if m.Knows(int(w)) {
			word(m, f.Words[len(f.Counts)*stride:], int(w))
			f.Counts = append(f.Counts, float32(counts[i]))
			f.tokens += counts[i]
		}
	}
	f.Shares = zeros(f.Shares, len(f.Counts)*stride)
	f.Doc, f.Prior = zeros(f.Doc, stride), zeros(f.Prior, stride)
	for k, alpha := range m.alpha {
		f.Prior[k] = float32(alpha)
	}
	return len(f.Counts) > 0
}

// settle sweeps until next to no tokens move, and writes the mixture.
func (f *folder) settle(mixture, alpha []float64, sweeps int) {
	const settled = 0.002 // The share of the document that may still move in a sweep.
	for range sweeps {
		f.before = append(f.before[:0], f.Doc...)
		f.Sweep()
		var moved float32
		for k, n := range f.Doc {
			moved += max(n-f.before[k], 0)
		}
		if float64(moved) <= settled*f.tokens {
			break
		}
	}
	for k := range mixture {
		mixture[k] = alpha[k] + float64(max(f.Doc[k], 0))
	}
	normalize(mixture)
}

func zeros(s []float32, n int) []float32 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
