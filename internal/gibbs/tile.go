package gibbs

import (
	"math"
	"math/rand/v2"
)

// tile is the state of [buckets] within one tile.
type tile struct {
	topics  []slot
	terms   []term  // Apart from topics, as the innermost loop needs nothing else.
	smooth  float64 // Σ f·b
	open    []int32 // The topics that the outer side has had since it was loaded, with room for one more.
	allBeta float64
	source  rand.PCG
	sums    []float64
	_       [64]byte // Keeps workers off each other's cache lines.
}

// slot is a tile's state for one topic.
type slot struct {
	a, b, scale  float64 // scale is 1 / (n_k + words·β).
	total, outer int32
	opened       int32 // 1 if the topic is in open, and otherwise 0.
}

// term is a topic's f, and its place in the last inner list that had it.
type term struct {
	f     float64
	place int
}

// set gives the outer side n tokens of topic k, and returns the change in Σ f·b.
func (t *tile) set(k, n int32) float64 {
	topic, f := &t.topics[k], &t.terms[k].f
	before := *f
	topic.outer, *f = n, (float64(n)+topic.a)*topic.scale
	return (*f - before) * topic.b
}

// add adds n tokens of topic k to the outer side and to the totals.
func (t *tile) add(k, n int32) {
	topic := &t.topics[k]
	topic.total += n
	topic.scale = 1 / (float64(topic.total) + t.allBeta)
	t.smooth += t.set(k, topic.outer+n)
}

func (t *tile) load(outer []entry) {
	topics, smooth, open := t.topics, t.smooth, t.open[:len(outer)]
	for i, e := range outer {
		topic := &topics[e.topic]
		smooth += t.set(e.topic, e.count)
		topic.opened, open[i] = 1, e.topic
	}
	t.smooth, t.open = smooth, open
}

// unload writes the outer side's counts over a list.
func (t *tile) unload(outer []entry) []entry {
	topics, smooth, outer, n := t.topics, t.smooth, outer[:cap(outer)], 0
	for _, k := range t.open {
		topic := &topics[k]
		outer[n] = entry{k, topic.outer}
		n += int(min(topic.outer, 1))
		smooth += t.set(k, 0)
		topic.opened = 0
	}
	t.smooth = smooth
	return outer[:n]
}

// redraw returns the new topic of a token whose inner side has these counts. Its
// usual path never branches on a weight, as no processor could predict that.
func (t *tile) redraw(list *[]entry, old int32) int32 {
	inner, from := *list, &t.terms[old]
	t.add(old, -1)
	sums := t.sums[:len(inner)]
	listed := weigh(inner, t.terms, sums) - from.f
	own := from.place
	var at int
	if u := float64(int64(t.source.Uint64()>>11)) / (1 << 53) * (listed + max(t.smooth, 0)); u < listed {
		// The sums still hold the token itself, so step over its share.
		at = search(sums, u+math.Float64frombits(math.Float64bits(from.f)&^below(u+from.f, sums[own])))
	} else {
		inner, at = t.find(inner, t.drawSmooth(u-listed))
	}
	k := inner[at].topic
	inner[at].count++
	if inner[own].count--; inner[own].count == 0 {
		inner[own], inner = inner[len(inner)-1], inner[:len(inner)-1]
	}
	*list = (*list)[:len(inner)]

	to, n := &t.topics[k], len(t.open)
	t.add(k, 1)
	t.open[:n+1][n] = k
	t.open, to.opened = t.open[:n+1-int(to.opened)], 1
	return k
}

// weigh fills sums with the running sum of f·count, and notes each topic's place.
// It is not inlined, so that its loop has the registers to itself.
//
//go:noinline
func weigh(list []entry, terms []term, sums []float64) (sum float64) {
	sums = sums[:len(list)]
	for i, e := range list {
		term := &terms[e.topic]
		sum += float64(e.count) * term.f
		sums[i], term.place = sum, i
	}
	return sum
}

// below returns all ones if x < y, and otherwise 0. The bits of floats that are
// not negative are ordered as the floats are.
func below(x, y float64) uint64 { return uint64(int64(math.Float64bits(x)-math.Float64bits(y)) >> 63) }

// search returns the first place whose sum exceeds u, or else the last.
func search(sums []float64, u float64) (at int) {
	for span := len(sums); span > 1; span -= span >> 1 {
		half := span >> 1
		at += half &^ int(below(u, sums[at+half-1]))
	}
	return at
}

// find returns the place of topic k in the list last weighed, and adds it if need be.
func (t *tile) find(list []entry, k int32) ([]entry, int) {
	if at := t.terms[k].place; at < len(list) && list[at].topic == k {
		return list, at
	}
	return append(list, entry{topic: k}), len(list)
}

// drawSmooth picks the topic at u within Σ f·b, trying the outer side's counts first.
func (t *tile) drawSmooth(u float64) int32 {
	topics := t.topics
	for _, k := range t.open {
		topic := &topics[k]
		if u -= float64(topic.outer) * topic.scale * topic.b; u < 0 {
			return k
		}
	}
	for k := range topics {
		topic := &topics[k]
		if u -= topic.a * topic.scale * topic.b; u < 0 {
			return int32(k)
		}
	}
	return int32(len(topics) - 1) // Reached by rounding alone.
}
