package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/random"
)

// randomRows returns rows of values from 1 to 9, with zeros past the last topic.
func randomRows[T Count | float32 | float64](rng *rand.Rand, rows, topics int) []T {
	values := make([]T, rows*Stride(topics))
	for i := range values {
		if i%Stride(topics) < topics {
			values[i] = T(1 + rng.IntN(9))
		}
	}
	return values
}

// randomGibbs returns tables, and tokens that share no document and no word.
func randomGibbs[T Count](n, topics int) (*Gibbs[T], []Token) {
	rng := random.New(uint64(topics))
	g := &Gibbs[T]{
		Topics: topics, Docs: randomRows[T](rng, n, topics), Words: randomRows[T](rng, n, topics), Totals: randomRows[int32](rng, 1, topics),
		Scale: randomRows[float32](rng, 1, topics), Prior: randomRows[float32](rng, 1, topics), Beta: 0.5, Sums: make([]float32, ScratchSize(topics)),
	}
	tokens := make([]Token, n)
	for i, w := range rng.Perm(n) {
		tokens[i] = Token{int32(i), int32(w), rng.Int32N(int32(topics))}
	}
	return g, tokens
}

// byLane reorders each row so that one lane's topics follow another's.
func byLane[T Count | float32](rows []T, stride int) []T {
	reordered := make([]T, len(rows))
	for i, value := range rows {
		reordered[i-i%stride+placeByLane(i%stride, stride)] = value
	}
	return reordered
}

func placeByLane(topic, stride int) int { return topic%Lanes*(stride/Lanes) + topic/Lanes }

// The assembly lines the topics up by lane. Given them in that order, the portable
// version draws the same ones, since halves of small integers are never rounded.
func TestGibbsMatchesPortable(t *testing.T) {
	if !useAVX2 {
		t.Skip("there is only the portable version")
	}
	t.Run("uint16", gibbsMatchesPortable[uint16])
	t.Run("int32", gibbsMatchesPortable[int32])
}

func gibbsMatchesPortable[T Count](t *testing.T) {
	for _, topics := range []int{1, 2, 7, 8, 9, 20, 35, 64, 100, 500} {
		g, tokens := randomGibbs[T](10*InFlight, topics)
		stride := Stride(topics)
		reorder := func() (*Gibbs[T], []Token) {
			moved := slices.Clone(tokens)
			for i := range moved {
				moved[i].Topic = int32(placeByLane(int(moved[i].Topic), stride))
			}
			return &Gibbs[T]{
				stride, byLane(g.Docs, stride), byLane(g.Words, stride), byLane(g.Totals, stride), byLane(g.Scale, stride), byLane(g.Prior, stride), g.Beta, g.Sums,
			}, moved
		}
		want, wantTokens := reorder()
		want.sample(wantTokens, 0, 0xfeedfacecafebeef)
		g.Sample(tokens, 0xfeedfacecafebeef)
		got, gotTokens := reorder()
		require.Equal(t, wantTokens, gotTokens, "%d topics", topics)
		require.Equal(t, want, got)
	}
}

func TestGibbsRefusesTokensOutsideTheTables(t *testing.T) {
	for _, bad := range []Token{{Doc: 64}, {Word: 64}, {Topic: 8}, {Doc: -1}, {Word: -1}, {Topic: -1}} {
		for _, place := range []int{0, 63} {
			g, tokens := randomGibbs[uint16](64, 8)
			tokens[place] = bad
			require.Panics(t, func() { g.Sample(tokens, 1) }, "%v", bad)
		}
	}
}

func TestFoldMatchesPortable(t *testing.T) {
	for _, topics := range []int{1, 8, 20, 100} {
		rng, stride := random.New(1), Stride(topics)
		want := Fold{[]float32{1, 3, 2}, randomRows[float32](rng, 3, topics), make([]float32, 3*stride), make([]float32, stride), randomRows[float32](rng, 1, topics)}
		got := want
		got.Shares, got.Doc = slices.Clone(want.Shares), slices.Clone(want.Doc)
		for range 3 {
			got.Sweep()
			want.sweep()
		}
		require.InDeltaSlice(t, want.Doc, got.Doc, 1e-5)
		require.InDeltaSlice(t, want.Shares, got.Shares, 1e-5)
	}
}

func TestTableMatchesPortable(t *testing.T) {
	for _, topics := range []int{3, 8, 20, 100} {
		rng, stride := random.New(1), int64(Stride(topics))
		words, totals, want := randomRows[int32](rng, 3, topics), randomRows[int32](rng, 1, topics), randomRows[float64](rng, 1, topics)
		got, guests := slices.Clone(want), []Guest{{2 * stride, 0.1, 5}, {0, 0.1, 6}, {2 * stride, 1.1, 7}}
		require.InEpsilon(t, table(want, guests, words, totals, 0.3), Table(got, guests, words, totals, 0.3), 1e-12)
		require.InDeltaSlice(t, want, got, 1e-10)
	}
}

func TestTopicKernelsRefuseShortRows(t *testing.T) {
	require.Panics(t, func() { (&Gibbs[int32]{Topics: 3}).Sample(nil, 1) })
	require.Panics(t, func() { (&Fold{Counts: []float32{1}, Doc: make([]float32, 8), Prior: make([]float32, 8)}).Sweep() })
	require.Panics(t, func() { Table(make([]float64, 8), nil, make([]int32, 8), make([]int32, 8), 1) })
	require.Panics(t, func() { Table(make([]float64, 8), []Guest{{Row: 1}}, make([]int32, 8), make([]int32, 8), 1) })
}
