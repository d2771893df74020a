// Package planted gives tests of topic models their independent answers: corpora
// whose topics are known, short histories, and posteriors worked out by enumeration.
package planted

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/random"
)

// ThemeWords is the number of words that each theme has to itself. Word w
// belongs to theme w / ThemeWords.
const ThemeWords = 10

// Corpus returns word counts in which document d takes most of its tokens from
// theme d % themes, and the rest from one other.
func Corpus(themes, docs, length int) *mat.Dense {
	rng := random.New(1)
	counts := mat.NewDense(docs, themes*ThemeWords, nil)
	for d := range docs {
		other := rng.IntN(themes)
		for range length {
			theme := d % themes
			if rng.Float64() < 0.25 {
				theme = other
			}
			counts.RawRowView(d)[theme*ThemeWords+rng.IntN(ThemeWords)]++
		}
	}
	return counts
}

// Recovered returns the number of themes to which some row of topicWords gives
// at least nine tenths of its weight.
func Recovered(topicWords *mat.Dense) int {
	topics, words := topicWords.Dims()
	found := map[int]bool{}
	for k := range topics {
		for theme := range words / ThemeWords {
			if floats.Sum(topicWords.RawRowView(k)[theme*ThemeWords:][:ThemeWords]) >= 0.9 {
				found[theme] = true
			}
		}
	}
	return len(found)
}
