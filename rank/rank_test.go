package rank_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

func TestFiltersActBeforeTheCut(t *testing.T) {
	var ids []string
	var scores []float64
	for i := 10; i > 0; i-- {
		ids, scores = append(ids, fmt.Sprint("s", i)), append(scores, float64(-i))
	}
	unwanted := []string{"s1", "s2", "s4"}
	for name, opt := range map[string]rank.Options{
		"exclude": {Top: 3, Exclude: unwanted},
		"used":    rank.Options{Top: 3, Exclude: unwanted[:1]}.Without("s2", "s4"),
		"only":    {Top: 3, Only: []string{"s9", "s6", "s3", "s5", "s3", "unknown"}},
		"allow":   {Top: 3, Allow: func(id string) bool { return !slices.Contains(unwanted, id) }},
		"all":     {Top: 3, Only: ids[:9], Exclude: []string{"s2"}, Allow: func(id string) bool { return id != "s4" }},
	} {
		assert.Equal(t, []string{"s3", "s5", "s6"}, rank.IDs(rank.Best(ids, scores, opt)), name)
	}
	assert.Empty(t, rank.Best(ids, scores, rank.Options{Only: []string{}}))
	assert.Len(t, rank.Best(ids, scores, rank.Options{Top: math.MaxInt, Exclude: unwanted}), 7)
}

func TestWithoutLeavesTheCallersListAlone(t *testing.T) {
	list := []string{"a", "b"}
	_ = rank.Options{Exclude: list[:1]}.Without("c")
	require.Equal(t, []string{"a", "b"}, list)
}

func TestBestMatchesSorting(t *testing.T) {
	rng := random.New(1)
	values := []float64{math.NaN(), math.Inf(-1), -math.MaxFloat64, -1, 0, 0.5, 2, math.Inf(1)}
	for range 500 {
		var ids []string
		var scores []float64
		want := []rank.Hit{}
		for _, n := range rng.Perm(rng.IntN(40)) {
			pick := rng.IntN(len(values))
			ids, scores = append(ids, fmt.Sprint(n)), append(scores, values[pick])
			if pick > 1 {
				want = append(want, rank.Hit{ID: fmt.Sprint(n), Score: values[pick]})
			}
		}
		slices.SortFunc(want, func(a, b rank.Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
		top := rng.IntN(30)
		got := rank.Best(ids, scores, rank.Options{Top: top})
		require.Equal(t, want[:min(len(want), cmp.Or(top, 10))], got)
		require.True(t, slices.IsSortedFunc(got, rank.Compare))
	}
}

func TestTopOfNoneStaysEmpty(t *testing.T) {
	top := rank.NewTop(0, nil)
	top.Push(1, math.Inf(1))
	require.False(t, top.Admits(1))
	require.Empty(t, top.Items())
}

// One tally serves queries of every size, as a pooled one does.
func TestTallyYieldsFewAndManyItems(t *testing.T) {
	for _, count := range []int32{3, 100_000} {
		var tally rank.Tally
		tally.Reset(200_000)
		for i := range count {
			tally.Add(2*(count-i)-1, 1)
		}
		require.Equal(t, slices.Sorted(slices.Values(tally.Touched())), slices.Sorted(tally.Items()))
	}
}

func TestTallyMatchesAMap(t *testing.T) {
	rng := random.New(1)
	var tally rank.Tally
	for round := range 300 {
		n := 1 + rng.IntN(1+round)
		tally.Reset(n)
		sums, order := map[int32]float32{}, []int32{}
		for range rng.IntN(6) {
			items, amounts := make([]int32, rng.IntN(1+rng.IntN(3*n))), []float32{}
			for i := range items {
				items[i], amounts = rng.Int32N(int32(n)), append(amounts, []float32{float32(math.NaN()), -1, 0, 1, 2}[rng.IntN(5)])
				if amounts[i] > 0 {
					if sums[items[i]] == 0 {
						order = append(order, items[i])
					}
					sums[items[i]] += 2 * amounts[i]
				}
			}
			if rng.IntN(2) == 0 {
				tally.AddAll(items, amounts, 2)
				continue
			}
			for i, item := range items {
				tally.Add(item, 2*amounts[i])
			}
		}
		require.Equal(t, order, tally.Touched())
		want := []rank.Item{}
		for i := range int32(n) {
			if sums[i] != tally.At(i) {
				t.Fatalf("item %d has %v; want %v", i, tally.At(i), sums[i])
			}
			if sums[i] > 0 && i%2 == 1 {
				want = append(want, rank.Item{Index: int(i), Score: float64(sums[i])})
			}
		}
		slices.SortStableFunc(want, func(a, b rank.Item) int { return cmp.Compare(b.Score, a.Score) })
		require.Equal(t, want[:min(len(want), 5)], tally.Best(5, func(i int) bool { return i%2 == 1 }))
	}
}
