package gibbs

import "github.com/svcmine/svcmine/internal/kernel"

// ByDoc returns the tokens' positions by document. Those of document d are
// positions[starts[d]:starts[d+1]]; they hold from one sweep to the next.
func (s *Dense[T]) ByDoc() (starts, positions []int32) {
	return s.chain.group(s.chain.Docs, docOf, func(position int) int32 { return int32(position) })
}

// WordCounts returns n_wk itself, in rows as wide as [kernel.Stride].
func (s *Dense[T]) WordCounts() []T { return s.kernels[0].Words }

// Move gives the token at a position another topic.
func (s *Dense[T]) Move(position, topic int32) {
	c, g := s.chain, &s.kernels[0]
	t, stride := &c.Tokens[position], kernel.Stride(g.Topics)
	for _, counts := range [...][]T{g.Docs[int(t.Doc)*stride:], g.Words[int(t.Word)*stride:]} {
		counts[t.Topic]--
		counts[topic]++
	}
	c.Totals[t.Topic]--
	c.Totals[topic]++
	t.Topic = topic
}

// Relabel turns each topic k into labels[k], out of so many topics. Set Alpha afterwards.
func (s *Dense[T]) Relabel(labels []int32, topics int) {
	for i, t := range s.chain.Tokens {
		s.chain.Tokens[i].Topic = labels[t.Topic]
	}
	s.chain.resize(topics)
	s.count()
}

// Blocks returns the number of parts into which work on this corpus is worth cutting.
func (c *Chain) Blocks() int { return c.grid.side }
