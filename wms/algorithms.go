package wms

import (
	"context"
	"math"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/lemma"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/text/wordnet"
)

// Similarity says how alike two words are, from 0 to 1, as [wordnet.Path] and
// [wordnet.WuPalmer] do. It must not depend on their order, and must be safe for
// concurrent use.
type Similarity func(a, b string) float64

// Filter is Algorithm 1. It keeps the words that are more similar than threshold
// to some tag, and each tag that no word is like, once each and in alphabetical
// order. With no tags it keeps every word.
func Filter(words, tags []string, threshold float64, similarity Similarity) []string {
	words = distinct(words)
	if len(tags) == 0 {
		return words
	}
	var kept []string
	for _, tag := range tags {
		before := len(kept)
		for _, word := range words {
			if similarity(tag, word) > threshold {
				kept = append(kept, word)
			}
		}
		if len(kept) == before {
			kept = append(kept, tag)
		}
	}
	return distinct(kept)
}

func distinct(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }

// DocumentSimilarity is Algorithm 2: the mean, over the words of both documents,
// of each word's greatest similarity to a word of the other. It is 0 if either is
// empty. [Fit] reaches the same values with each pair of words compared only once.
func DocumentSimilarity(a, b []string, similarity Similarity) float64 {
	var sum float64
	for _, pair := range [][2][]string{{a, b}, {b, a}} {
		for _, word := range pair[0] {
			var best float64
			for _, other := range pair[1] {
				best = max(best, similarity(word, other))
			}
			sum += best
		}
	}
	return sum / float64(max(len(a)+len(b), 1))
}

// Sigmoid is Eq. 8, the paper's distance for a similarity s: 1 / (1 + exp(σ(s − μ))).
func Sigmoid(s, steepness, midpoint float64) float64 {
	return 1 / (1 + math.Exp(steepness*(s-midpoint)))
}

// Classical is Eq. 6, the usual distance for a similarity s: √(2 − 2s).
func Classical(s float64) float64 { return math.Sqrt(max(2-2*s, 0)) }

// filterAll returns each service's words after [Filter].
func (m *Model) filterAll(ctx context.Context, services []catalog.Service) ([][]string, error) {
	similarity := m.similarity
	if similarity == nil {
		similarity = wordnet.Path
	}
	var lemmas lemma.Cache
	docs := make([][]string, len(services))
	return docs, parallel.For(ctx, m.workers, len(services), func(_, i int) error {
		untagged := services[i]
		untagged.Tags = nil
		docs[i] = Filter(lemmas.Of(untagged.Text()), lemmas.Of(services[i].Tags...), m.threshold, similarity)
		return nil
	})
}
