package fm

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// pair is a row that should rank above another.
type pair struct{ high, low int32 }

func (e *examples) sortQueries() {
	for _, query := range e.queries {
		slices.SortStableFunc(query, func(i, j int) int { return cmp.Compare(e.targets[i], e.targets[j]) })
	}
}

// drawPairs pairs each row with a random row of its query that has another target.
func (e *examples) drawPairs(rng *rand.Rand) (pairs []pair) {
	for _, query := range e.queries {
		for lo, hi := 0, 0; lo < len(query); lo = hi {
			for hi < len(query) && e.targets[query[hi]] == e.targets[query[lo]] {
				hi++
			}
			for _, i := range query[lo:hi] {
				if n := rng.IntN(len(query) - (hi - lo)); n < lo {
					pairs = append(pairs, pair{int32(i), int32(query[n])})
				} else {
					pairs = append(pairs, pair{int32(query[n+hi-lo]), int32(i)})
				}
			}
		}
	}
	return pairs
}
