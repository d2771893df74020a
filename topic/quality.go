package topic

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/sparse"
)

// Perplexity returns exp(−mean log p(token)) for documents whose mixtures are
// the rows of mixtures, with p(w | d) = Σ_k p(w | k) p(k | d). Lower is better.
// Words that never occurred in training are left out.
//
// With the training counts and [Model.DocTopics] it is the training perplexity.
// For unseen documents use [Model.HeldOutPerplexity].
func (m *Model) Perplexity(counts, mixtures mat.Matrix) (float64, error) {
	docs, err := check.Counts("topic", counts, m.Words())
	if err != nil {
		return 0, err
	}
	if err := check.Shape("topic: mixtures", mixtures, m.Topics()); err != nil {
		return 0, err
	}
	if rows, _ := mixtures.Dims(); rows != docs.Rows() {
		return 0, fault.Errorf(fault.ErrShape, "topic: %d mixtures for %d documents", rows, docs.Rows())
	}
	var logP, tokens float64
	mixture, p := make([]float64, m.Topics()), make([]float64, m.Topics())
	for d := range docs.Rows() {
		mat.Row(mixture, d, mixtures)
		docs.DoRowNonZero(d, func(_, w int, n float64) {
			if m.Knows(w) {
				logP += n * math.Log(floats.Dot(mixture, word(m, p, w)))
				tokens += n
			}
		})
	}
	switch {
	case tokens == 0:
		return 0, fault.Errorf(fault.ErrEmpty, "topic: there is no known word to measure perplexity on")
	case logP*0 != 0:
		return 0, fault.Errorf(fault.ErrValue, "topic: the rows of mixtures are not probabilities")
	}
	return math.Exp(-logP / tokens), nil
}

// HeldOutPerplexity measures unseen documents by completion: every other token
// infers the mixture, and the rest are scored. As no token helps to predict
// itself, the result can be compared across topic counts.
func (m *Model) HeldOutPerplexity(ctx context.Context, counts mat.Matrix, opt InferOptions) (float64, error) {
	docs, err := check.Counts("topic", counts, m.Words())
	if err != nil {
		return 0, err
	}
	var dealt float64
	seen := docs.Map(func(_, _ int, n float64) float64 {
		before := math.Ceil(dealt / 2)
		dealt += n
		return math.Ceil(dealt/2) - before
	})
	mixtures, err := m.Infer(ctx, seen, opt)
	if err != nil {
		return 0, err
	}
	return m.Perplexity(docs.Map(func(d, w int, n float64) float64 { return n - seen.At(d, w) }), mixtures)
}

// Coherence returns, for each topic, the mean normalised pointwise mutual
// information of the pairs among its n top words, by the documents of counts in
// which they occur. It runs from −1 (never together) to 1 (never apart). A topic
// with fewer than two words scores 0.
func (m *Model) Coherence(counts mat.Matrix, n int) ([]float64, error) {
	docs, err := check.Counts("topic", counts, m.Words())
	if err != nil {
		return nil, err
	}
	if n < 2 {
		return nil, fault.Errorf(fault.ErrConfig, "topic: coherence needs at least 2 top words, not %d", n)
	}
	byWord := docs.Transpose()
	coherence := make([]float64, m.Topics())
	for k := range coherence {
		top := m.TopWords(k, n)
		pairs := float64(len(top)*(len(top)-1)) / 2
		for i, a := range top {
			for _, b := range top[:i] {
				coherence[k] += npmi(byWord, a.Index, b.Index) / pairs
			}
		}
	}
	return coherence, nil
}

func npmi(byWord *sparse.Matrix, a, b int) float64 {
	withA, _ := byWord.Row(a)
	withB, _ := byWord.Row(b)
	var both float64
	for _, d := range withA {
		if byWord.At(b, int(d)) > 0 {
			both++
		}
	}
	docs := float64(byWord.Cols())
	switch both {
	case 0:
		return -1
	case docs:
		return 1
	}
	return math.Log(both*docs/(float64(len(withA))*float64(len(withB)))) / math.Log(docs/both)
}
