package metrics

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Ranking is one query's answer, judged. Each measure is in [0, 1], and is 0 if
// nothing is relevant. Those that take a cut-off k look at the first k places;
// a k of zero or less means the whole list.
type Ranking struct {
	grades []float64 // Of the listed items, in order.
	ideal  []float64 // Of all relevant items, the highest first.
	missed []float64 // Of the relevant items that are not listed.
}

// Judge judges a list, best first, against the ids that are relevant. An id
// that repeats in the list takes up its place and earns nothing.
func Judge[ID comparable](ranked, relevant []ID) Ranking {
	grades := make(map[ID]float64, len(relevant))
	for _, id := range relevant {
		grades[id] = 1
	}
	return JudgeGraded(ranked, grades)
}

// JudgeGraded is [Judge] with degrees of relevance. An item is relevant if its
// grade is finite and above zero; an item without a grade is not.
func JudgeGraded[ID comparable](ranked []ID, grades map[ID]float64) Ranking {
	left := maps.Clone(grades)
	maps.DeleteFunc(left, func(_ ID, grade float64) bool { return !(grade > 0) || math.IsInf(grade, 1) })
	r := Ranking{grades: make([]float64, len(ranked)), ideal: slices.Sorted(maps.Values(left))}
	slices.Reverse(r.ideal)
	for i, id := range ranked {
		r.grades[i] = left[id]
		delete(left, id)
	}
	r.missed = slices.Sorted(maps.Values(left))
	return r
}

// JudgeScores is [JudgeGraded] for items ranked by falling score. Equal scores
// are ordered by ascending id, never by relevance, and NaN comes last.
func JudgeScores[ID cmp.Ordered](scores, grades map[ID]float64) Ranking {
	ranked := slices.SortedFunc(maps.Keys(scores), func(a, b ID) int {
		return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b))
	})
	return JudgeGraded(ranked, grades)
}

// Relevant returns the number of relevant items, listed or not.
func (r Ranking) Relevant() int { return len(r.ideal) }

// Precision returns the share of the first k places that hold a relevant item,
// also known as top-N precision. Places past the end of the list are misses.
func (r Ranking) Precision(k int) float64 {
	hits, _ := r.hits(k)
	return shareOf(float64(hits), float64(r.places(k)))
}

// Recall returns the share of the relevant items that stand in the first k places.
func (r Ranking) Recall(k int) float64 {
	hits, _ := r.hits(k)
	return shareOf(float64(hits), float64(r.Relevant()))
}

// F returns the harmonic mean of precision and recall at k.
func (r Ranking) F(k int) float64 {
	precision, recall := r.Precision(k), r.Recall(k)
	return shareOf(2*precision*recall, precision+recall)
}

// RPrecision returns the precision at R, the number of relevant items.
func (r Ranking) RPrecision() float64 { return r.Precision(r.Relevant()) }

// AveragePrecision sums the precision at each relevant item in the first k
// places, and divides by the most that a list could hold: min(k, relevant).
func (r Ranking) AveragePrecision(k int) float64 {
	_, sum := r.hits(k)
	return shareOf(sum, float64(len(firstOf(r.ideal, k))))
}

// AveragePrecisionOverK divides the sum of [Ranking.AveragePrecision] by k, as
// Eq. 15 of the EDC-SeCo-LDA paper is written. A query with fewer than k
// relevant items cannot reach 1.
func (r Ranking) AveragePrecisionOverK(k int) float64 {
	_, sum := r.hits(k)
	return shareOf(sum, float64(r.places(k)))
}

// AveragePrecisionOverHits divides the sum of [Ranking.AveragePrecision] by the
// number of relevant items found, so that those missed cost nothing.
func (r Ranking) AveragePrecisionOverHits(k int) float64 {
	hits, sum := r.hits(k)
	return shareOf(sum, float64(hits))
}

// NDCG returns the sum of grade / log2(1 + place) over the first k places,
// divided by that of the ideal list. For exponential gains, judge with 2^grade - 1.
func (r Ranking) NDCG(k int) float64 {
	gain := func(grades []float64) (sum float64) {
		for i, grade := range firstOf(grades, k) {
			if grade > 0 {
				sum += grade / r.ideal[0] / math.Log2(float64(i+2)) // Scaled, so that it cannot overflow.
			}
		}
		return sum
	}
	return min(1, shareOf(gain(r.grades), gain(r.ideal)))
}

// ReciprocalRank returns 1 over the place of the first relevant item, or 0 if
// none stands in the first k places.
func (r Ranking) ReciprocalRank(k int) float64 {
	first := slices.IndexFunc(firstOf(r.grades, k), func(grade float64) bool { return grade > 0 })
	return shareOf(1, float64(first+1))
}

// ErrorRate returns the share of the pairs of items with different grades in
// which the lower grade comes first; lower is better. Relevant items that are
// not listed follow the list in the worst order, and an empty list scores 1.
func (r Ranking) ErrorRate() float64 {
	if len(r.grades) == 0 && r.Relevant() > 0 {
		return 1
	}
	all := slices.Concat(r.grades, r.missed)
	wrong := sortCountingRises(all, make([]float64, len(all)))
	pairs, higher := 0, 0
	for i := range all {
		if all[i] != all[higher] {
			higher = i
		}
		pairs += higher
	}
	return shareOf(float64(wrong), float64(pairs))
}

// sortCountingRises sorts values into falling order by merging, and returns the
// number of pairs that were in rising order.
func sortCountingRises(values, scratch []float64) int {
	if len(values) < 2 {
		return 0
	}
	half := len(values) / 2
	rises := sortCountingRises(values[:half], scratch) + sortCountingRises(values[half:], scratch)
	left, right := scratch[:copy(scratch, values[:half])], values[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && right[0] > left[0] {
			values[i], right, rises = right[0], right[1:], rises+len(left)
		} else {
			values[i], left = left[0], left[1:]
		}
	}
	return rises
}

// hits counts the relevant items in the first k places, and sums the precision at each.
func (r Ranking) hits(k int) (n int, precisions float64) {
	for i, grade := range firstOf(r.grades, k) {
		if grade > 0 {
			n++
			precisions += float64(n) / float64(i+1)
		}
	}
	return n, precisions
}

func (r Ranking) places(k int) int {
	if k <= 0 {
		return len(r.grades)
	}
	return k
}

func firstOf[T any](list []T, k int) []T {
	if k <= 0 {
		return list
	}
	return list[:min(k, len(list))]
}

// shareOf is part / whole, or 0 of nothing.
func shareOf(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return part / whole
}
