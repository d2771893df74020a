package boost

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// query is the rows of one query that has two different grades.
type query struct {
	rows  []int32 // Kept in order of falling score.
	ideal float64 // The discounted gain of the best order.
}

// slope is the first and second derivative of the loss at one row's score.
type slope struct{ pull, curve float32 }

var discounts = func() (d [256]float64) {
	for place := range d {
		d[place] = 1 / math.Log2(float64(place+2))
	}
	return d
}()

func discount(place int) float64 { return discounts[min(place, len(discounts)-1)] }

// groupQueries returns the queries that can teach something, in order of first
// appearance. Their rows are shuffled: tied rows keep their order, and data that
// lists the relevant rows first would otherwise look perfectly ranked from the start.
func groupQueries(numbers []int, grades []float64, rng *rand.Rand) []query {
	var queries []query
	position := map[int]int{}
	for i := range grades {
		number := 0
		if numbers != nil {
			number = numbers[i]
		}
		if _, seen := position[number]; !seen {
			position[number], queries = len(queries), append(queries, query{})
		}
		q := &queries[position[number]]
		q.rows = append(q.rows, int32(i))
	}
	for i := range queries {
		rows := queries[i].rows
		rng.Shuffle(len(rows), func(a, b int) { rows[a], rows[b] = rows[b], rows[a] })
		best := query{rows: slices.Clone(rows)}
		best.order(grades)
		if grades[best.rows[0]] > grades[best.rows[len(best.rows)-1]] {
			queries[i].ideal = best.gain(grades)
		}
	}
	return slices.DeleteFunc(queries, func(q query) bool { return q.ideal == 0 })
}

// order sorts the rows by falling score.
func (q query) order(scores []float64) {
	const short = 128
	if len(q.rows) > short {
		slices.SortStableFunc(q.rows, func(a, b int32) int { return cmp.Compare(scores[b], scores[a]) })
		return
	}
	// One tree barely changes the order, and insertion is quickest then.
	for n, row := range q.rows {
		for ; n > 0 && scores[q.rows[n-1]] < scores[row]; n-- {
			q.rows[n] = q.rows[n-1]
		}
		q.rows[n] = row
	}
}

func (q query) gain(grades []float64) float64 {
	sum := 0.0
	for place, row := range q.rows {
		sum += grades[row] * discount(place)
	}
	return sum
}

// slopes sets the LambdaRank derivatives of the query's rows: each pair in the
// wrong order, or nearly so, pulls in proportion to the NDCG that a swap would change.
func (q query) slopes(dst []slope, scores, grades, odds []float64) {
	q.order(scores)
	for place, row := range q.rows {
		dst[row], odds[place] = slope{}, math.Exp(max(scores[row]-scores[q.rows[0]], -300))
	}
	for i, better := range q.rows {
		if grades[better] == 0 {
			continue
		}
		rivals := q.rows
		if i >= len(discounts) {
			rivals = rivals[:len(discounts)] // Later places are worth the same, so a long query is not quadratic.
		}
		for j, worse := range rivals {
			if grades[worse] >= grades[better] {
				continue
			}
			wrong := odds[j] / (odds[i] + odds[j])
			pull := wrong * (grades[better] - grades[worse]) * math.Abs(discount(i)-discount(j)) / q.ideal
			curve := float32(pull * (1 - wrong))
			dst[better] = slope{dst[better].pull + float32(pull), dst[better].curve + curve}
			dst[worse] = slope{dst[worse].pull - float32(pull), dst[worse].curve + curve}
		}
	}
}
