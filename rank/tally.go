package rank

import (
	"iter"
	"slices"
)

// Tally sums evidence for numbered items. After its first use, the cost of a
// query depends on the items touched and not on how many exist. The zero value
// is ready for [Tally.Reset].
type Tally struct {
	sums    []float32
	touched []int32
}

// Reset empties the tally and makes room for items numbered below n.
func (t *Tally) Reset(n int) {
	if n > len(t.sums) {
		n += n / 8 // Growing indexes would otherwise allocate at every step.
		t.sums, t.touched = make([]float32, n), make([]int32, 0, n+1)
	}
	if len(t.touched) > len(t.sums)/16 {
		clear(t.sums)
	} else {
		for _, i := range t.touched {
			t.sums[i] = 0
		}
	}
	t.touched = t.touched[:0]
}

// Add adds an amount to one item. Amounts that are not above zero are ignored.
func (t *Tally) Add(item int32, amount float32) {
	if amount > 0 {
		if t.sums[item] == 0 {
			t.touched = append(t.touched, item)
		}
		t.sums[item] += amount
	}
}

// AddAll is [Tally.Add] of scale * amounts[n] to each items[n].
func (t *Tally) AddAll(items []int32, amounts []float32, scale float32) {
	sums, touched, count := t.sums, t.touched[:cap(t.touched)], len(t.touched)
	amounts = amounts[:len(items)]
	for n, i := range items {
		amount := scale * amounts[n]
		if !(amount > 0) {
			continue
		}
		// Whether an item is new is unpredictable, so it is stored either way
		// and only the count depends on it, which compiles without a branch.
		old := sums[i]
		sums[i], touched[count] = old+amount, i
		count += isZero(old)
	}
	t.touched = touched[:count]
}

func isZero(x float32) int {
	if x > 0 {
		return 0
	}
	return 1
}

// At returns an item's sum.
func (t *Tally) At(item int32) float32 { return t.sums[item] }

// Touched returns the items whose sum is above zero, in the order first added.
// The slice is valid until the next change.
func (t *Tally) Touched() []int32 { return t.touched }

// Items yields the items of [Tally.Touched] in whichever order is quicker: when
// they are many, by number, so that tables are read straight through.
func (t *Tally) Items() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		const cached = 1 << 16 // Tables this short can be read in any order.
		if len(t.touched) < max(len(t.sums)/16, cached) {
			slices.Values(t.touched)(yield)
			return
		}
		for item, sum := range t.sums {
			if sum > 0 && !yield(int32(item)) {
				return
			}
		}
	}
}

// Best returns the k highest sums among the items that allow accepts, or among
// all if it is nil. The lower number wins a tie.
func (t *Tally) Best(k int, allow func(item int) bool) []Item {
	top := NewTop(k, nil)
	for _, i := range t.touched {
		if sum := float64(t.sums[i]); top.Admits(sum) && (allow == nil || allow(int(i))) {
			top.Push(int(i), sum)
		}
	}
	return top.Items()
}
