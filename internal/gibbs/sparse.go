package gibbs

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/sparse"
)

// buckets is the sampler of Yao, Mimno and McCallum (2009), made symmetric. The
// weight of topic k is the product of a document's side and a word's,
//
//	(outer_k + a_k) (inner_k + b_k) / (n_k + words·β)  =  f_k inner_k + f_k b_k.
//
// Tokens are visited by their outer side, for which f and Σ f·b are kept up to
// date. A draw then needs only the topics that its inner side has. So the inner
// side is whichever has fewer: documents if they are short, and otherwise words.
type buckets struct {
	chain        *Chain
	byWord       bool // Whether words are the outer side.
	outer, inner [][]entry
	tiles        []*tile // One for each tile of a diagonal.
}

// entry is a count that is not zero.
type entry struct{ topic, count int32 }

// UseSparse makes the chain sample from lists of counts. Time and memory then
// depend on how many topics a document or a word has, not on how many there are.
func (c *Chain) UseSparse() {
	docs, words := c.tally(c.Docs, docOf), c.tally(c.Words, wordOf)
	// Sampling leaves a word in far fewer of its first topics than it leaves a document.
	c.useSparse(docs, words, 3*meanTopics(docs) < meanTopics(words))
}

func (c *Chain) useSparse(docs, words *sparse.Matrix, byWord bool) {
	s := &buckets{chain: c, byWord: byWord, outer: newLists(docs), inner: newLists(words)}
	if byWord {
		s.outer, s.inner = s.inner, s.outer
		c.grid.sortByWord(c.Tokens)
	}
	for range c.grid.side {
		n := len(c.Totals)
		s.tiles = append(s.tiles, &tile{topics: private[slot](n), f: private[float64](n), sums: private[float64](n), open: private[int32](n)[:0]})
	}
	c.sampler = s
}

// meanTopics returns the number of topics in the row of the average token.
func meanTopics(counts *sparse.Matrix) float64 {
	var topics, tokens float64
	for i := range counts.Rows() {
		_, values := counts.Row(i)
		n := floats.Sum(values)
		topics, tokens = topics+n*float64(len(values)), tokens+n
	}
	return topics / tokens
}

// newLists gives each row room for all the topics that its tokens could have.
func newLists(counts *sparse.Matrix) [][]entry {
	room, all := make([]int, counts.Rows()), 0
	for i := range room {
		_, values := counts.Row(i)
		room[i] = min(int(floats.Sum(values)), counts.Cols())
		all += room[i]
	}
	lists, free := make([][]entry, len(room)), make([]entry, all)
	for i, n := range room {
		lists[i], free = free[:0:n], free[n:]
	}
	counts.DoNonZero(func(i, k int, n float64) { lists[i] = append(lists[i], entry{int32(k), int32(n)}) })
	return lists
}

// tile is the sampler's state within one tile.
type tile struct {
	topics  []slot
	f       []float64
	smooth  float64 // Σ f·b
	open    []int32 // The topics that the outer side has had since it was opened.
	allBeta float64
	source  rand.PCG
	sums    []float64
	_       [64]byte // Keeps workers off each other's cache lines.
}

// slot is a tile's state for one topic.
type slot struct {
	a, b, scale  float64 // scale is 1 / (n_k + words·β).
	total, outer int32
	isOpen       bool
}

func (s *buckets) sample(i int, tokens []kernel.Token, totals []int32, seed uint64) {
	t, c := s.tiles[i], s.chain
	t.source, t.allBeta, t.smooth = *random.Source(seed), c.Beta*float64(c.Words), 0
	for k, alpha := range c.Alpha {
		topic := slot{a: alpha, b: c.Beta, scale: 1 / (float64(totals[k]) + t.allBeta), total: totals[k]}
		if s.byWord {
			topic.a, topic.b = topic.b, topic.a
		}
		t.topics[k], t.f[k] = topic, topic.a*topic.scale
		t.smooth += t.f[k] * topic.b
	}
	for n := 0; n < len(tokens); {
		current, _ := s.sides(tokens[n])
		t.load(s.outer[current])
		for ; n < len(tokens); n++ {
			outer, inner := s.sides(tokens[n])
			if outer != current {
				break
			}
			tokens[n].Topic = t.redraw(&s.inner[inner], tokens[n].Topic)
		}
		s.outer[current] = t.unload(s.outer[current][:0])
	}
	for k := range t.topics {
		totals[k] = t.topics[k].total
	}
}

func (s *buckets) sides(t kernel.Token) (outer, inner int32) {
	if s.byWord {
		return t.Word, t.Doc
	}
	return t.Doc, t.Word
}

// set gives the outer side n tokens of topic k, and returns the change in Σ f·b.
func (t *tile) set(k, n int32) float64 {
	topic, before := &t.topics[k], t.f[k]
	topic.outer, t.f[k] = n, (float64(n)+topic.a)*topic.scale
	return (t.f[k] - before) * topic.b
}

func (t *tile) load(outer []entry) {
	smooth, open := t.smooth, t.open[:len(outer)]
	for i, e := range outer {
		smooth += t.set(e.topic, e.count)
		t.topics[e.topic].isOpen, open[i] = true, e.topic
	}
	t.smooth, t.open = smooth, open
}

// unload appends the outer side's counts to a list.
func (t *tile) unload(outer []entry) []entry {
	smooth := t.smooth
	for _, k := range t.open {
		if n := t.topics[k].outer; n > 0 {
			outer = append(outer, entry{k, n})
		}
		smooth += t.set(k, 0)
		t.topics[k].isOpen = false
	}
	t.smooth = smooth
	return outer
}

// add adds n tokens of topic k to the outer side and to the totals.
func (t *tile) add(k, n int32) {
	topic := &t.topics[k]
	topic.total += n
	topic.scale = 1 / (float64(topic.total) + t.allBeta)
	t.smooth += t.set(k, topic.outer+n)
}

// redraw returns the new topic of a token whose inner side has these counts.
func (t *tile) redraw(list *[]entry, old int32) int32 {
	t.add(old, -1)
	inner := *list
	sums := t.sums[:len(inner)]
	own, mass := weigh(inner, t.f, sums, old)
	inner[own].count--
	at := 0
	if u := float64(t.source.Uint64()>>11) / (1 << 53) * (mass + max(t.smooth, 0)); u < mass {
		for sums[at] <= u {
			at++
		}
	} else {
		inner, at = place(inner, own, t.drawSmooth(u-mass))
	}
	k := inner[at].topic
	if inner[at].count++; inner[own].count == 0 {
		inner[own], inner = inner[len(inner)-1], inner[:len(inner)-1]
	}
	*list = (*list)[:len(inner)]
	if t.add(k, 1); !t.topics[k].isOpen {
		t.topics[k].isOpen, t.open = true, append(t.open, k)
	}
	return k
}

// weigh fills sums with the running sum of f·inner, less one token of topic old.
// It also returns that topic's place in the list.
func weigh(inner []entry, f, sums []float64, old int32) (own int, mass float64) {
	sums = sums[:len(inner)]
	for i, e := range inner {
		mine := 0
		if e.topic == old {
			mine = 1
		}
		own += i * mine
		mass += f[e.topic] * float64(int(e.count)-mine)
		sums[i] = mass
	}
	return own, mass
}

// place returns the index of a topic in a list, and adds it if need be: in place
// of the entry at own, if that one is empty.
func place(list []entry, own int, topic int32) ([]entry, int) {
	if at := slices.IndexFunc(list, func(e entry) bool { return e.topic == topic }); at >= 0 {
		return list, at
	}
	if list[own].count == 0 {
		list[own].topic = topic
		return list, own
	}
	return append(list, entry{topic: topic}), len(list)
}

// drawSmooth picks the topic at u within Σ f·b, trying the outer side's counts first.
func (t *tile) drawSmooth(u float64) int32 {
	for _, k := range t.open {
		topic := &t.topics[k]
		if u -= float64(topic.outer) * topic.scale * topic.b; u < 0 {
			return k
		}
	}
	for k := range t.topics {
		topic := &t.topics[k]
		if u -= topic.a * topic.scale * topic.b; u < 0 {
			return int32(k)
		}
	}
	return int32(len(t.topics) - 1) // Reached by rounding alone.
}
