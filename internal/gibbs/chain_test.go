package gibbs

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/internal/random"
)

var samplers = map[string]func(*Chain){
	"dense":           func(c *Chain) { UseDense[int32](c) },
	"dense, narrow":   func(c *Chain) { UseDense[uint16](c) },
	"sparse by doc":   func(c *Chain) { c.useSparse(c.tally(c.Docs, docOf), c.tally(c.Words, wordOf), false) },
	"sparse by word":  func(c *Chain) { c.useSparse(c.tally(c.Docs, docOf), c.tally(c.Words, wordOf), true) },
	"sparse, its own": (*Chain).UseSparse,
}

func newChain(t *testing.T, counts mat.Matrix, alpha []float64, beta float64, use func(*Chain)) *Chain {
	t.Helper()
	c, err := New("test", counts, len(alpha), 3)
	require.NoError(t, err)
	copy(c.Alpha, alpha)
	c.Beta = beta
	use(c)
	return c
}

func tinyChain(t *testing.T, use func(*Chain)) *Chain {
	t.Helper()
	return newChain(t, mat.NewDense(2, 3, []float64{2, 1, 0, 0, 1, 0}), []float64{0.2, 0.5, 1}, 0.3, use)
}

func state(tokens []kernel.Token) (plain []planted.Token, z []int) {
	for _, t := range tokens {
		plain, z = append(plain, planted.Token{Doc: int(t.Doc), Word: int(t.Word)}), append(z, int(t.Topic))
	}
	return plain, z
}

const draws = 60000

// requirePosterior compares the states that a tiny chain visited with enumeration.
func requirePosterior(t *testing.T, c *Chain, visits map[[4]kernel.Token]float64) {
	t.Helper()
	tokens, _ := state(c.Tokens)
	want, got := map[string]float64{}, map[string]float64{}
	planted.Assignments(len(tokens), len(c.Alpha), func(z []int) { want[fmt.Sprint(z)] = planted.Joint(tokens, z, c.Words, c.Alpha, c.Beta) })
	for visited, n := range visits {
		_, z := state(visited[:])
		got[fmt.Sprint(z)] = n
	}
	require.Less(t, planted.Distance(want, got), 0.02)
}

func TestSamplersMatchTheExactPosterior(t *testing.T) {
	for name, use := range samplers {
		t.Run(name, func(t *testing.T) {
			c, visits := tinyChain(t, use), map[[4]kernel.Token]float64{}
			require.NoError(t, c.Sweep(t.Context(), 1, draws, func() { visits[[4]kernel.Token(c.Tokens)]++ }))
			requirePosterior(t, c, visits)
		})
	}
}

// The assembly takes whole flights only. So each token flies with stand-ins that
// have rows of their own, while the test keeps the true topic totals.
func TestVectorKernelMatchesTheExactPosterior(t *testing.T) {
	c, visits := tinyChain(t, func(*Chain) {}), map[[4]kernel.Token]float64{}
	s := UseDense[uint16](c)
	g, totals := &s.kernels[0], c.Totals
	standIn := append([]uint16{kernel.InFlight - 1}, make([]uint16, kernel.Lanes-1)...)
	g.Docs, g.Words, g.Beta = slices.Concat(g.Docs, standIn), slices.Concat(g.Words, standIn), float32(c.Beta)
	g.Totals = make([]int32, kernel.Lanes)
	flight := slices.Repeat([]kernel.Token{{Doc: int32(c.Docs), Word: int32(c.Words)}}, kernel.InFlight-1)
	for draw := range 4 * draws {
		token, seat := &c.Tokens[draw%4], draw/4%kernel.InFlight
		totals[token.Topic]--
		copy(g.Totals, totals)
		s.refreshAll(g)
		flight = slices.Insert(flight, seat, *token)
		g.Sample(flight, random.Seed(uint64(draw)))
		*token = flight[seat]
		flight = slices.Delete(flight, seat, seat+1)
		totals[token.Topic]++
		visits[[4]kernel.Token(c.Tokens)]++
	}
	requirePosterior(t, c, visits)
}

func TestLogLikelihoodIsThatOfTheUrns(t *testing.T) {
	c := tinyChain(t, (*Chain).UseFastest)
	require.NoError(t, c.Sweep(t.Context(), 1, 20, func() {
		tokens, z := state(c.Tokens)
		require.InDelta(t, math.Log(planted.Joint(tokens, z, c.Words, c.Alpha, c.Beta)), c.Counts().LogLikelihood(c.Alpha, c.Beta), 1e-9)
	}))
}

// On a corpus with several tiles, every sampler recovers the planted topics,
// reaches the same likelihood, and gives the same tokens on any number of workers.
func TestGrid(t *testing.T) {
	counts := planted.Corpus(4, 1200, 30)
	var likelihoods []float64
	for name, use := range samplers {
		run := func(workers int) *Chain {
			c := newChain(t, counts, slices.Repeat([]float64{0.5}, 4), 0.1, use)
			require.NoError(t, c.Sweep(t.Context(), workers, 40, func() {}))
			return c
		}
		c := run(1)
		require.Equal(t, 2, c.Blocks())
		require.True(t, slices.Equal(c.Tokens, run(4).Tokens), name)
		last := c.Counts()
		topicWords := mat.DenseCopyOf(last.Words.T())
		topicWords.Apply(func(k, _ int, n float64) float64 { return n / float64(c.Totals[k]) }, topicWords)
		require.InDelta(t, 4, mat.Sum(topicWords), 1e-9, "%s lost count of the totals", name)
		require.Equal(t, 4, planted.Recovered(topicWords), name)
		likelihoods = append(likelihoods, last.LogLikelihood(c.Alpha, c.Beta)/float64(len(c.Tokens)))
	}
	require.InDelta(t, slices.Min(likelihoods), slices.Max(likelihoods), 0.01)
}

func TestDiagonalsShareNothing(t *testing.T) {
	c := newChain(t, planted.Corpus(20, 3000, 50), []float64{1}, 1, (*Chain).UseFastest)
	require.Equal(t, 4, c.Blocks())
	for diagonal := range c.Blocks() {
		docs, words := map[int32]int{}, map[int32]int{}
		for i := range c.Blocks() {
			lo, hi := c.grid.tile(diagonal, i)
			require.InEpsilon(t, len(c.Tokens)/16, hi-lo, 0.1)
			for _, token := range c.Tokens[lo:hi] {
				docs[token.Doc] |= 1 << i
				words[token.Word] |= 1 << i
				if docs[token.Doc] != 1<<i || words[token.Word] != 1<<i {
					t.Fatalf("%v is in two tiles of diagonal %d", token, diagonal)
				}
			}
		}
	}
}

// One count may come to hold a whole document, or all uses of a word.
func TestCountsPastSixteenBitsGetWideTables(t *testing.T) {
	const most = math.MaxUint16
	narrow, wide := &Dense[uint16]{}, &Dense[int32]{}
	for want, counts := range map[sampler][]mat.Matrix{
		narrow: {mat.NewDense(2, 2, []float64{most, 0, 0, most})},
		wide:   {mat.NewDense(1, 2, []float64{most, 1}), mat.NewDense(2, 1, []float64{most, 1})},
	} {
		for _, counts := range counts {
			require.IsType(t, want, newChain(t, counts, []float64{1}, 1, (*Chain).UseFastest).sampler)
		}
	}
}
