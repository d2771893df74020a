package discovery

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// historical lists the blend's features that a search scales by its reliance on history.
var historical = []int{votes, freshVotes, singleOdds, wholeOdds, popularity}

// relied is the scale for one request: the nearer its nearest composition, the less doubt.
func relied(reliance, cosine float64) float64 { return reliance + (1-reliance)*min(cosine*cosine, 1) }

// chooseReliance returns how far, from 0 to 1, a history too short for a ranker
// is to be relied on. It is wholly, unless held-out compositions were clearly
// served better by their words, as when each new one takes new services.
func chooseReliance(atRandom, byTime []lesson) float64 {
	chosen, best := 1.0, 0.0
	for _, reliance := range []float64{0.5, 0.25, 0.125} {
		// The two kinds of fold count alike, although one is larger.
		var gain, variance float64
		for _, lessons := range [][]lesson{atRandom, byTime} {
			gains := make([]float64, len(lessons))
			for i, l := range lessons {
				gains[i] = l.quality(reliance) - l.quality(1)
			}
			if len(gains) > 1 {
				mean, spread := stat.MeanVariance(gains, nil)
				gain, variance = gain+mean, variance+spread/float64(len(gains))
			}
		}
		if sure := gain - math.Sqrt(variance); sure > best {
			chosen, best = reliance, sure
		}
	}
	return chosen
}

// quality is the NDCG of the first ten candidates under a reliance.
func (l lesson) quality(reliance float64) float64 {
	type graded struct{ score, grade float64 }
	candidates := make([]graded, len(l.grades))
	for i, grade := range l.grades {
		f := l.rows[i*featureCount:]
		candidates[i] = graded{f[blendScore], grade}
		for _, feature := range historical {
			candidates[i].score -= (1 - relied(reliance, f[bestCosine])) * blends[searching][feature] * f[feature]
		}
	}
	gain := func(key func(graded) float64) (sum float64) {
		slices.SortStableFunc(candidates, func(a, b graded) int { return cmp.Compare(key(b), key(a)) })
		for place, c := range candidates[:min(len(candidates), 10)] {
			sum += c.grade / math.Log2(float64(place+2))
		}
		return sum
	}
	return gain(func(c graded) float64 { return c.score }) / gain(func(c graded) float64 { return c.grade })
}
