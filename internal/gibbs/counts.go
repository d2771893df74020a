package gibbs

import (
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/sparse"
)

// Counts is a chain's assignment of tokens to topics, counted.
type Counts struct {
	Docs  *sparse.Matrix // Documents by topics.
	Words *sparse.Matrix // Words, by the caller's numbers, by topics.
}

// Counts counts the current assignment.
func (c *Chain) Counts() Counts {
	rows := make([]int, c.Words)
	for w, row := range c.grid.rows {
		rows[w] = int(row)
	}
	return Counts{c.tally(c.Docs, docOf), c.tally(c.Words, wordOf).Select(rows)}
}

func docOf(t kernel.Token) int32  { return t.Doc }
func wordOf(t kernel.Token) int32 { return t.Word }

// group sorts a value of each token, given its position, by the token's key.
// Those with key i are values[starts[i]:starts[i+1]].
func (c *Chain) group(keys int, key func(kernel.Token) int32, value func(position int) int32) (starts, values []int32) {
	starts, values = make([]int32, keys+1), make([]int32, len(c.Tokens))
	for _, t := range c.Tokens {
		starts[key(t)+1]++
	}
	for i := range keys {
		starts[i+1] += starts[i]
	}
	next := slices.Clone(starts)
	for position, t := range c.Tokens {
		i := key(t)
		values[next[i]] = value(position)
		next[i]++
	}
	return starts, values
}

// tally counts the tokens by key and topic.
func (c *Chain) tally(keys int, key func(kernel.Token) int32) *sparse.Matrix {
	starts, topics := c.group(keys, key, func(position int) int32 { return c.Tokens[position].Topic })
	var b sparse.Builder
	var used []int32
	counts := make([]int32, len(c.Totals))
	for i := range keys {
		for _, k := range topics[starts[i]:starts[i+1]] {
			if counts[k]++; counts[k] == 1 {
				used = append(used, k)
			}
		}
		slices.Sort(used)
		for _, k := range used {
			b.Add(int(k), float64(counts[k]))
			counts[k] = 0
		}
		b.EndRow()
		used = used[:0]
	}
	m, _ := b.Matrix(len(counts)) // Every topic has just indexed counts, so it is in range.
	return m
}

// LogLikelihood returns the collapsed log p(w, z) (Griffiths and Steyvers 2004,
// Eq. 2 and 3).
func (n Counts) LogLikelihood(alpha []float64, beta float64) float64 {
	var sum, allAlpha float64
	for _, a := range alpha {
		allAlpha += a
	}
	lengths, totals := make([]float64, n.Docs.Rows()), make([]float64, len(alpha))
	n.Docs.DoNonZero(func(d, k int, count float64) {
		sum += logRising(alpha[k], count)
		lengths[d] += count
		totals[k] += count
	})
	n.Words.DoNonZero(func(_, _ int, count float64) { sum += logRising(beta, count) })
	for _, length := range lengths {
		sum -= logRising(allAlpha, length)
	}
	for _, total := range totals {
		sum -= logRising(float64(n.Words.Rows())*beta, total)
	}
	return sum
}

// logRising returns log Γ(x+n) − log Γ(x).
func logRising(x, n float64) float64 {
	if n == 1 {
		return math.Log(x)
	}
	top, _ := math.Lgamma(x + n)
	bottom, _ := math.Lgamma(x)
	return top - bottom
}
