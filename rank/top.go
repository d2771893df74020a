package rank

import (
	"math"
	"slices"
)

// Item is a scored position in the caller's own table.
type Item struct {
	Index int
	Score float64
}

// Top keeps the best k of the items offered to it, in memory linear in k.
type Top struct {
	k     int
	tie   func(i, j int) int
	heap  []Item  // The worst at the root.
	floor float64 // No lower score can enter.
}

// NewTop returns an empty selection of at most k items. Equal scores are
// ordered by tie, which compares two indices; if it is nil, the lower index wins.
func NewTop(k int, tie func(i, j int) int) *Top {
	if tie == nil {
		tie = func(i, j int) int { return i - j }
	}
	t := &Top{k: k, tie: tie, floor: -math.MaxFloat64}
	if k <= 0 {
		t.floor = math.NaN() // Nothing compares as reaching it.
	} else {
		t.heap = make([]Item, 0, min(k, 256))
	}
	return t
}

// Admits reports whether an item with this score might enter. Ask it before a
// costly filter. NaN and negative infinity never enter.
func (t *Top) Admits(score float64) bool { return score >= t.floor }

// Push offers an item.
func (t *Top) Push(index int, score float64) {
	if score >= t.floor {
		t.insert(Item{index, score})
	}
}

// Items returns the selection, best first.
func (t *Top) Items() []Item {
	items := slices.Clone(t.heap)
	slices.SortFunc(items, t.compare)
	return items
}

func (t *Top) compare(a, b Item) int {
	switch {
	case a.Score > b.Score:
		return -1
	case a.Score < b.Score:
		return 1
	}
	return t.tie(a.Index, b.Index)
}

// insert sifts by hand because container/heap would allocate for each item.
func (t *Top) insert(item Item) {
	var at int
	if len(t.heap) < t.k {
		t.heap = append(t.heap, item)
		for at = len(t.heap) - 1; at > 0 && t.compare(item, t.heap[(at-1)/2]) > 0; at = (at - 1) / 2 {
			t.heap[at] = t.heap[(at-1)/2]
		}
	} else {
		if t.compare(item, t.heap[0]) >= 0 {
			return
		}
		for child := 1; child < t.k; at, child = child, 2*child+1 {
			if child+1 < t.k && t.compare(t.heap[child+1], t.heap[child]) > 0 {
				child++
			}
			if t.compare(t.heap[child], item) <= 0 {
				break
			}
			t.heap[at] = t.heap[child]
		}
	}
	t.heap[at] = item
	if len(t.heap) == t.k {
		t.floor = t.heap[0].Score
	}
}

// Best returns the best hits that the options allow, where scores[i] belongs to
// ids[i]. An item with no score, or a score of NaN or negative infinity, is left out.
func Best(ids []string, scores []float64, opt Options) []Hit {
	allowed := opt.Filter()
	top := NewTop(opt.Limit(), func(i, j int) int { return Compare(Hit{ID: ids[i]}, Hit{ID: ids[j]}) })
	for i, score := range scores[:min(len(ids), len(scores))] {
		if top.Admits(score) && allowed(ids[i]) {
			top.Push(i, score)
		}
	}
	hits := make([]Hit, len(top.heap))
	for n, item := range top.Items() {
		hits[n] = Hit{ID: ids[item.Index], Score: item.Score}
	}
	return hits
}
