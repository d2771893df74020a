package metrics

import "gonum.org/v1/gonum/floats"

// Measure scores one query's ranking, as Ranking.RPrecision does.
type Measure func(Ranking) float64

// At fixes the cut-off of a measure: At(Ranking.NDCG, 5) is NDCG@5.
func At(measure func(Ranking, int) float64, k int) Measure {
	return func(r Ranking) float64 { return measure(r, k) }
}

// Values returns the measure of each query that has a relevant item, in order.
func Values(rankings []Ranking, measure Measure) []float64 {
	values := make([]float64, 0, len(rankings))
	for _, r := range rankings {
		if r.Relevant() > 0 {
			values = append(values, measure(r))
		}
	}
	return values
}

// Mean returns the mean of [Values], which is 0 if there are none, and the
// number of queries left out for having no relevant item.
func Mean(rankings []Ranking, measure Measure) (mean float64, leftOut int) {
	values := Values(rankings, measure)
	return shareOf(floats.Sum(values), float64(len(values))), len(rankings) - len(values)
}

// Coverage returns the share of the items that stand in the first k places of
// at least one list. A k of zero or less means the whole of each list.
func Coverage[ID comparable](lists [][]ID, items []ID, k int) float64 {
	unseen := make(map[ID]bool, len(items))
	for _, id := range items {
		unseen[id] = true
	}
	all := len(unseen)
	for _, list := range lists {
		for _, id := range firstOf(list, k) {
			delete(unseen, id)
		}
	}
	return shareOf(float64(all-len(unseen)), float64(all))
}
