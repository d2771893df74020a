package gibbs

import (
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
		s.tiles = append(s.tiles, &tile{topics: private[slot](n), terms: private[term](n), sums: private[float64](n), open: private[int32](n + 1)[:0]})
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

// newLists gives each row room for all the topics that its tokens could have,
// and for one more while a token moves.
func newLists(counts *sparse.Matrix) [][]entry {
	room, all := make([]int, counts.Rows()), 0
	for i := range room {
		_, values := counts.Row(i)
		room[i] = min(int(floats.Sum(values)), counts.Cols()) + 1
		all += room[i]
	}
	lists, free := make([][]entry, len(room)), make([]entry, all)
	for i, n := range room {
		lists[i], free = free[:0:n], free[n:]
	}
	counts.DoNonZero(func(i, k int, n float64) { lists[i] = append(lists[i], entry{int32(k), int32(n)}) })
	return lists
}

func (s *buckets) sample(i int, tokens []kernel.Token, totals []int32, seed uint64) {
	t, c := s.tiles[i], s.chain
	t.source, t.allBeta, t.smooth = *random.Source(seed), c.Beta*float64(c.Words), 0
	for k, alpha := range c.Alpha {
		topic := slot{a: alpha, b: c.Beta, scale: 1 / (float64(totals[k]) + t.allBeta), total: totals[k]}
		if s.byWord {
			topic.a, topic.b = topic.b, topic.a
		}
		t.topics[k], t.terms[k].f = topic, 0
		t.smooth += t.set(int32(k), 0)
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
		s.outer[current] = t.unload(s.outer[current])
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
