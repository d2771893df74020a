package metrics

import (
	"cmp"
	"math"
	"slices"

	"github.com/svcmine/svcmine/fault"
)

// Agreement compares a clustering with known categories. Its measures equal
// scikit-learn's. Every label is a group like any other, so items that were left
// unassigned count together as one cluster.
type Agreement[C cmp.Ordered] struct {
	categories   grouping[C]
	clusters     grouping[int]
	cells        []cell // The contingency table's entries that are not zero.
	items, pairs float64
}

type cell struct {
	category, cluster int
	items             float64
}

// grouping numbers the different labels in a list, in rising order.
type grouping[L cmp.Ordered] struct {
	labels []L
	sizes  []float64
	of     []int // Each item's group.
}

func group[L cmp.Ordered](labels []L) grouping[L] {
	g := grouping[L]{labels: slices.Compact(slices.Sorted(slices.Values(labels))), of: make([]int, len(labels))}
	g.sizes = make([]float64, len(g.labels))
	for i, label := range labels {
		g.of[i], _ = slices.BinarySearch(g.labels, label)
		g.sizes[g.of[i]]++
	}
	return g
}

// Agree compares each item's category with its cluster.
func Agree[C cmp.Ordered](categories []C, clusters []int) (Agreement[C], error) {
	switch {
	case len(categories) != len(clusters):
		return Agreement[C]{}, fault.Errorf(fault.ErrShape, "metrics: %d categories for %d cluster labels", len(categories), len(clusters))
	case len(clusters) == 0:
		return Agreement[C]{}, fault.Errorf(fault.ErrEmpty, "metrics: there are no labels to compare")
	}
	a := Agreement[C]{categories: group(categories), clusters: group(clusters), items: float64(len(clusters))}
	width, keys := int64(len(a.clusters.labels)), make([]int64, len(clusters))
	for i := range keys {
		keys[i] = int64(a.categories.of[i])*width + int64(a.clusters.of[i])
	}
	both := group(keys)
	for n, key := range both.labels {
		a.cells = append(a.cells, cell{int(key / width), int(key % width), both.sizes[n]})
	}
	a.pairs = pairs(both.sizes...)
	return a, nil
}

// pairs counts the pairs of items that share one of groups of the given sizes.
func pairs(sizes ...float64) (sum float64) {
	for _, n := range sizes {
		sum += n * (n - 1) / 2
	}
	return sum
}

// NMI returns the mutual information over the arithmetic mean of the two
// entropies, from 0 to 1. Two labellings of one group each score 1.
func (a Agreement[C]) NMI() float64 {
	rows, cols := a.categories.sizes, a.clusters.sizes
	if len(a.cells) == len(rows) && len(a.cells) == len(cols) {
		return 1
	}
	var mutual, entropies float64
	for _, c := range a.cells {
		mutual += c.items * math.Log(c.items*a.items/(rows[c.category]*cols[c.cluster]))
	}
	for _, n := range slices.Concat(rows, cols) {
		entropies += n * math.Log(a.items/n)
	}
	return min(max(2*mutual/entropies, 0), 1)
}

// FowlkesMallows returns the geometric mean of the precision and the recall of
// the pairs of items that share a cluster, from 0 to 1.
func (a Agreement[C]) FowlkesMallows() float64 {
	if a.pairs == 0 {
		return 0
	}
	return a.pairs / math.Sqrt(pairs(a.categories.sizes...)*pairs(a.clusters.sizes...))
}

// AdjustedRand returns the share of pairs on which the two labellings agree,
// scaled so that chance scores 0 and the same partition 1.
func (a Agreement[C]) AdjustedRand() float64 {
	rows, cols := pairs(a.categories.sizes...), pairs(a.clusters.sizes...)
	if rows == cols && a.pairs == rows {
		return 1
	}
	chance := rows * cols / pairs(a.items)
	return (a.pairs - chance) / ((rows+cols)/2 - chance)
}

// Purity returns the share of items that are in their cluster's commonest category.
func (a Agreement[C]) Purity() float64 {
	most, sum := make([]float64, len(a.clusters.sizes)), 0.0
	for _, c := range a.cells {
		most[c.cluster] = max(most[c.cluster], c.items)
	}
	for _, n := range most {
		sum += n
	}
	return sum / a.items
}

// CategoryScore is how well one cluster stands for a category.
type CategoryScore[C cmp.Ordered] struct {
	Category  C       `json:"category"`
	Size      int     `json:"size"`    // The number of items in the category.
	Cluster   int     `json:"cluster"` // The cluster with the highest F; of equals, the lowest.
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F         float64 `json:"f"`
}

// Categories matches each category, in rising order, with its best cluster.
func (a Agreement[C]) Categories() []CategoryScore[C] {
	scores := make([]CategoryScore[C], len(a.categories.labels))
	for _, c := range a.cells {
		size, found := a.categories.sizes[c.category], a.clusters.sizes[c.cluster]
		if f := 2 * c.items / (size + found); f > scores[c.category].F {
			scores[c.category] = CategoryScore[C]{
				a.categories.labels[c.category], int(size), a.clusters.labels[c.cluster], c.items / found, c.items / size, f,
			}
		}
	}
	return scores
}

// Average returns the plain means of [Agreement.Categories].
func (a Agreement[C]) Average() (precision, recall, f float64) {
	scores := a.Categories()
	n := float64(len(scores))
	for _, s := range scores {
		precision, recall, f = precision+s.Precision, recall+s.Recall, f+s.F
	}
	return precision / n, recall / n, f / n
}
