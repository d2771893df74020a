package gibbs

import (
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/random"
)

// Dense samples from full tables of counts, weighing every topic for every token.
type Dense[T kernel.Count] struct {
	chain   *Chain
	kernels []kernel.Gibbs[T] // One for each tile of a diagonal; they share the tables.
}

// UseDense makes the chain sample from full tables. T must hold the length of
// every document and the frequency of every word.
func UseDense[T kernel.Count](c *Chain) *Dense[T] {
	c.grid.interleave(c.Tokens)
	s := &Dense[T]{chain: c}
	s.count()
	c.sampler = s
	return s
}

func (s *Dense[T]) count() {
	c := s.chain
	stride := kernel.Stride(len(c.Totals))
	docs, words := make([]T, c.Docs*stride), make([]T, c.Words*stride)
	for _, t := range c.Tokens {
		docs[int(t.Doc)*stride+int(t.Topic)]++
		words[int(t.Word)*stride+int(t.Topic)]++
	}
	s.kernels = make([]kernel.Gibbs[T], c.grid.side)
	for i := range s.kernels {
		s.kernels[i] = kernel.Gibbs[T]{
			Topics: len(c.Totals), Docs: docs, Words: words,
			Scale: private[float32](stride), Prior: private[float32](stride), Sums: private[float32](kernel.ScratchSize(len(c.Totals))),
		}
	}
}

func (s *Dense[T]) sample(i int, tokens []kernel.Token, totals []int32, seed uint64) {
	g := &s.kernels[i]
	g.Totals, g.Beta = totals, float32(s.chain.Beta)
	if s.chain.small() {
		s.sampleExactly(g, tokens, seed)
		return
	}
	// The totals barely move within so small a part of the corpus.
	step := min(4096, len(s.chain.Tokens)/64) / kernel.InFlight * kernel.InFlight
	for lo := 0; lo < len(tokens); lo += step {
		s.refreshAll(g)
		g.Sample(tokens[lo:min(lo+step, len(tokens))], random.Seed(seed, uint64(lo)))
	}
}

func (s *Dense[T]) sampleExactly(g *kernel.Gibbs[T], tokens []kernel.Token, seed uint64) {
	s.refreshAll(g)
	for i, old := range tokens {
		s.refresh(g, int(old.Topic), -1)
		g.Sample(tokens[i:i+1], random.Seed(seed, uint64(i)))
		s.refresh(g, int(old.Topic), 0)
		s.refresh(g, int(tokens[i].Topic), 0)
	}
}

func (s *Dense[T]) refreshAll(g *kernel.Gibbs[T]) {
	for k := range g.Topics {
		s.refresh(g, k, 0)
	}
}

// refresh recomputes what depends on the total of topic k, as if changed by so much.
func (s *Dense[T]) refresh(g *kernel.Gibbs[T], k int, change int32) {
	scale := 1 / (float64(g.Totals[k]+change) + float64(s.chain.Words)*s.chain.Beta)
	g.Scale[k], g.Prior[k] = float32(scale), float32(s.chain.Alpha[k]*scale)
}
