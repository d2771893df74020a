package wsdlkernel

import (
	"cmp"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/internal/specindex"
)

// mostTokens is how many of a label's words, the rarest, stand for it. A
// subsequence of n labels has up to mostTokens^n tuples.
const mostTokens = 3

// labelVector returns the tokens of a label, weighted by idf and scaled to length 1.
func labelVector(tokens []string, idf func(key uint64) float64) specindex.Vector {
	var v specindex.Vector
	for _, token := range tokens {
		key := specindex.Key(token)
		v = append(v, specindex.Entry{Key: key, Value: idf(key)})
	}
	slices.SortStableFunc(v, func(a, b specindex.Entry) int { return cmp.Compare(b.Value, a.Value) })
	v = v[:min(len(v), mostTokens)]
	slices.SortFunc(v, func(a, b specindex.Entry) int { return cmp.Compare(a.Key, b.Key) })
	return v.Normalize()
}

// tuple is a word from each node of a subsequence.
type tuple struct {
	key    uint64
	weight float64
	first  int // The depth of the first node.
}

// spectrum returns Eq. 1 over tuples of words, scaled to length 1. In the inner
// product of two spectra, two subsequences then count for the product of the
// cosines of their labels, which takes the place of alignment.
func (f *flat) spectrum(labels []specindex.Vector, n int, decay float64) specindex.Vector {
	sums := map[uint64]float64{}
	// open[k] holds the tuples of k words on the current path, and marks[depth][k]
	// how many of them lie above that depth.
	open, marks := make([][]tuple, n), make([]int, (f.height+1)*n)
	spans := make([]float64, f.height)
	for span := range spans {
		spans[span] = math.Pow(decay, float64(span+1))
	}
	for _, u := range f.nodes {
		for k := range open {
			open[k] = open[k][:marks[u.depth*n+k]]
		}
		open[0] = append(open[0], tuple{weight: 1, first: u.depth})
		for k := n - 1; k >= 0; k-- {
			for _, t := range open[k] {
				for _, word := range labels[u.label] {
					longer := tuple{random.Seed(t.key, word.Key), t.weight * word.Value, t.first}
					if k == n-1 {
						sums[longer.key] += longer.weight * spans[u.depth-t.first]
					} else {
						open[k+1] = append(open[k+1], longer)
					}
				}
			}
		}
		for k := 1; k < n; k++ {
			marks[(u.depth+1)*n+k] = len(open[k])
		}
	}
	return specindex.NewVector(sums).Normalize()
}
