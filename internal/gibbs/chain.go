// Package gibbs runs the collapsed Gibbs sampler that LDA and HDP share. It
// draws the topic of each token in proportion to
//
//	(n_dk + α_k) (n_wk + β) / (n_k + words·β)
//
// where the counts leave that token out.
//
// Tiles of tokens that share no document and no word are sampled at the same
// time, and see each other's changes to n_k only afterwards. The tiles depend on
// the corpus alone, so the number of workers never affects the result. A small
// corpus is a single tile, and is sampled exactly.
package gibbs

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/random"
)

// The largest corpus, and the longest run.
const (
	MaxTokens = math.MaxInt32
	MaxSweeps = 5_000_000
)

// CheckSweeps refuses a number of sweeps that is negative or past [MaxSweeps].
func CheckSweeps(name string, sweeps int) error {
	if sweeps < 0 || sweeps > MaxSweeps {
		return fault.Errorf(fault.ErrConfig, "%s: Sweeps is %d; it must lie between 0 and %d", name, sweeps, MaxSweeps)
	}
	return nil
}

// Chain is the state of a sampler. Between sweeps, callers may change the
// priors' values.
type Chain struct {
	Docs, Words int
	Tokens      []kernel.Token // Word is the chain's own number for the word.
	Totals      []int32        // n_k
	Alpha       []float64
	Beta        float64

	grid    grid
	seed    uint64
	swept   int
	sampler sampler
	local   [][]int32 // For each tile of a diagonal, its own copy of Totals.
}

// sampler holds the counts of documents and words in the form that it needs.
type sampler interface {
	// sample redraws the tokens of the i-th tile of a diagonal, and updates totals.
	sample(i int, tokens []kernel.Token, totals []int32, seed uint64)
}

// New checks the counts and gives every token one of so many topics at random.
// name begins its errors. Set the priors and choose a sampler before sweeping.
func New(name string, counts mat.Matrix, topics int, seed uint64) (*Chain, error) {
	rows, err := check.Counts(name, counts, 0)
	if err != nil {
		return nil, err
	}
	var total float64
	rows.DoNonZero(func(_, _ int, n float64) { total += n })
	if total == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "%s: none of the %d documents has a word", name, rows.Rows())
	}
	if total > MaxTokens {
		return nil, fault.Errorf(fault.ErrLimit, "%s: the corpus has %.0f tokens; the limit is %d", name, total, MaxTokens)
	}
	const scratchRows = 1024
	if err := check.Memory(name+": the count tables", rows.Rows()+rows.Cols()+scratchRows, topics, 4); err != nil {
		return nil, err
	}
	c := &Chain{Docs: rows.Rows(), Words: rows.Cols(), seed: seed}
	c.grid, c.Tokens = newGrid(rows, int(total))
	rng := random.New(seed)
	for i := range c.Tokens {
		c.Tokens[i].Topic = rng.Int32N(int32(topics))
	}
	c.resize(topics)
	return c, nil
}

// resize makes room for so many topics, and counts their tokens.
func (c *Chain) resize(topics int) {
	c.Alpha, c.Totals = make([]float64, topics), make([]int32, topics)
	for _, t := range c.Tokens {
		c.Totals[t.Topic]++
	}
	c.local = make([][]int32, c.grid.side)
	for i := range c.local {
		c.local[i] = private[int32](kernel.Stride(topics))
	}
}

// private returns a slice that shares no cache line with another worker's.
func private[T any](n int) []T {
	const margin = 32
	return make([]T, n+2*margin)[margin:][:n]
}

// Sweep redraws every token so many times, and calls done after each pass.
func (c *Chain) Sweep(ctx context.Context, workers, sweeps int, done func()) error {
	side, first := c.grid.side, c.swept
	return parallel.Rounds(ctx, workers, sweeps*side, side, func(round, i int) {
		lo, hi := c.grid.tile(round, i)
		copy(c.local[i], c.Totals)
		c.sampler.sample(i, c.Tokens[lo:hi], c.local[i], random.Seed(c.seed, uint64(first*side+round), uint64(i)))
	}, func(round int) {
		for k, before := range c.Totals {
			for _, totals := range c.local {
				c.Totals[k] += totals[k] - before
			}
		}
		if (round+1)%side == 0 {
			c.swept++
			done()
		}
	})
}

// UseFastest chooses between [UseDense] and [Chain.UseSparse].
func (c *Chain) UseFastest() {
	topics, mostTopics := len(c.Totals), 80
	if kernel.Vectorized() {
		mostTopics = 640
	}
	cells := float64(c.Docs+c.Words) * float64(kernel.Stride(topics))
	switch {
	case c.small() || topics > mostTopics || cells > max(1<<28, 16*float64(len(c.Tokens))):
		c.UseSparse()
	case c.largestRow() <= math.MaxUint16:
		UseDense[uint16](c)
	default:
		UseDense[int32](c)
	}
}

// largestRow returns the most tokens that one document or one word has.
func (c *Chain) largestRow() int32 {
	docs, words := make([]int32, c.Docs), make([]int32, c.Words)
	for _, t := range c.Tokens {
		docs[t.Doc]++
		words[t.Word]++
	}
	return max(slices.Max(docs), slices.Max(words))
}

// small reports whether one token is a noticeable part of a topic, so that
// topic totals must be kept exact.
func (c *Chain) small() bool { return len(c.Tokens) < max(4096, 32*len(c.Totals)) }
