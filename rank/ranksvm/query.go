package ranksvm

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// query sums over the active pairs of one query, which are those whose scores
// are not yet a margin of 1 apart in the right order. With the rows sorted by
// score, each row's active partners are a prefix or a suffix, and a Fenwick tree
// over the grades picks out those graded higher or lower.
type query struct {
	first  int     // Its first row in the problem.
	pairs  int64   // All its ordered pairs.
	weight float64 // Of each pair's loss.
	levels []int   // Each row's rank among the query's distinct grades.

	scores []float64
	order  []int     // Rows by rising score.
	above  []float64 // Each row's count of active partners graded higher.
	below  []float64 // The same, graded lower.
	tree   fenwick
	loss   float64
}

func newQuery(first int, grades []float64, cfg Config) *query {
	n := len(grades)
	distinct := slices.Compact(slices.Sorted(slices.Values(grades)))
	q := &query{
		first: first, weight: cfg.C, levels: make([]int, n), order: make([]int, n),
		scores: make([]float64, n), above: make([]float64, n), below: make([]float64, n),
		tree: make(fenwick, len(distinct)),
	}
	counts := make([]int64, len(distinct))
	for i, grade := range grades {
		q.order[i] = i
		q.levels[i], _ = slices.BinarySearch(distinct, grade)
		q.pairs += int64(i) - counts[q.levels[i]]
		counts[q.levels[i]]++
	}
	if cfg.MaxPairs > 0 {
		q.weight *= min(1, float64(cfg.MaxPairs)/float64(q.pairs))
	}
	return q
}

// activate finds the active pairs at the given scores and their loss, and fills
// slopes with the loss's derivative by each score.
func (q *query) activate(slopes, scores []float64) {
	// Only differences matter, and centring keeps the sums below from cancelling.
	copy(q.scores, scores)
	floats.AddConst(-floats.Sum(scores)/float64(len(scores)), q.scores)
	slices.SortFunc(q.order, func(i, j int) int { return cmp.Compare(q.scores[i], q.scores[j]) })
	for i := range slopes {
		slopes[i], q.above[i], q.below[i] = 1, 0, 0
	}
	q.sumPartners(q.above, q.below, slopes)
	q.curve(slopes, q.scores)
	q.loss = 0
	for i, score := range q.scores {
		margin := q.weight * (q.above[i] - q.below[i])
		q.loss += score*(slopes[i]/2+2*margin) + q.weight*q.below[i]
		slopes[i] += 2 * margin
	}
}

// curve fills out with the product of v and the loss's Hessian by the scores.
func (q *query) curve(out, v []float64) {
	clear(out)
	q.sumPartners(out, out, v)
	for i, partners := range out {
		out[i] = 2 * q.weight * ((q.above[i]+q.below[i])*v[i] - partners)
	}
}

// sumPartners adds to each row the sums of v over its active partners of higher and of lower grade.
func (q *query) sumPartners(higher, lower, v []float64) {
	order, top := q.order, len(q.tree)-1
	active := func(high, low int) bool { return q.scores[high]-q.scores[low] < 1 }
	clear(q.tree)
	next := 0
	for _, i := range order {
		for ; next < len(order) && active(order[next], i); next++ {
			q.tree.add(top-q.levels[order[next]], v[order[next]])
		}
		higher[i] += q.tree.sum(top - q.levels[i])
	}
	clear(q.tree)
	next = len(order) - 1
	for _, i := range slices.Backward(order) {
		for ; next >= 0 && active(i, order[next]); next-- {
			q.tree.add(q.levels[order[next]], v[order[next]])
		}
		lower[i] += q.tree.sum(q.levels[i])
	}
}

// fenwick holds prefix sums under updates.
type fenwick []float64

func (f fenwick) add(at int, v float64) {
	for ; at < len(f); at |= at + 1 {
		f[at] += v
	}
}

// sum returns the total of the places before end.
func (f fenwick) sum(end int) (total float64) {
	for ; end > 0; end &= end - 1 {
		total += f[end-1]
	}
	return total
}
