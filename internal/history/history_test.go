package history_test

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/text"
)

const services = 4

func record(id, description string, year int, uses ...int32) *history.Record {
	c := &catalog.Composition{ID: id, Description: description}
	if year > 0 {
		c.Published = time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return &history.Record{Composition: c, Uses: uses}
}

func historyOf(records ...*history.Record) *history.History {
	h, err := new(history.History).With(context.Background(), records, nil, text.Analyzer{}, 1)
	if err != nil {
		panic(err)
	}
	return h
}

func Example() {
	h := historyOf(record("picnic", "rain alerts", 0, 0, 1), record("shop", "card payments", 0, 2))
	var s history.Similar
	h.Similar(&s, []string{"rain"}, nil, services)
	fmt.Println(s.Votes.Touched(), h.Likest(&s, 1, 5))
	// Output: [0 1] [picnic]
}

func TestVotesAreSquaredCosines(t *testing.T) {
	h := historyOf(record("a", "rain", 0, 0), record("b", "rain wind", 0, 0, 1), record("c", "card", 0, 2))
	var s history.Similar
	h.Similar(&s, []string{"rain"}, nil, services)

	// Composition b has rain, wind, and their pair at 0.3.
	rain, wind := 1+math.Log(4.0/3), 1+math.Log(4.0/2)
	square := rain * rain / (rain*rain + 1.09*wind*wind)
	assert.InDelta(t, 1, s.Best, 1e-6)
	assert.InDelta(t, 1+square, s.Weight, 1e-6)
	assert.InDelta(t, 1, s.Votes.At(0), 1e-6)
	assert.InDelta(t, square/(1+square), s.Votes.At(1), 1e-6)
	assert.InDelta(t, math.Sqrt(square), s.Nearest.At(1), 1e-6)
	assert.Zero(t, s.Votes.At(2))

	likeness := h.Likeness(&s, 0)
	assert.InDeltaSlice(t, []float64{(1 + math.Sqrt(square)) / 2, 1, (1 + square) / 3}, []float32{likeness.Mean, likeness.Best, likeness.Square}, 1e-6)

	mentions, uses := h.Mentions([]string{"rain"}, 1)
	assert.Equal(t, []int{2, 1}, []int{mentions, uses})
	assert.InDelta(t, wind, h.Rarity("wind"), 1e-6)
	assert.False(t, h.Knows("snow"))
}

func TestLargeCompositionsCountLessTogether(t *testing.T) {
	h := historyOf(record("pair", "", 0, 0, 1), record("three", "", 0, 0, 2, 3), record("alone", "", 0, 0))
	var together history.Together
	h.Together(&together, []rank.Item{{Index: 0, Score: 1}}, services)
	assert.InDelta(t, 2, together.Evidence, 0)
	for service, want := range []float64{0, 1 / 1.5, 0.5 / 1.5, 0.5 / 1.5} {
		plain, _ := together.Shares(int32(service))
		assert.InDelta(t, want, plain, 1e-6, "service %d", service)
	}
	assert.Equal(t, []string{"three"}, h.Shared(&together, 2, 5))
}

func TestUsageAndEras(t *testing.T) {
	h := historyOf(record("a", "", 2001, 0), record("b", "", 2002, 0, 2), record("c", "", 2003, 1), record("d", "", 2004, 1))
	assert.Equal(t, []int32{1, 0, 2}, h.Popular(), "of two with two uses, the more recent leads")
	assert.Equal(t, []float32{2, 1}, []float32{h.Usage(0).Count, h.Usage(0).Alone})
	assert.Zero(t, h.Usage(3))
	assert.InDelta(t, 4.0/6, h.Reuse(), 1e-6)
	for year, want := range map[int]float32{1990: 0, 2020: 1, 0: 0.5} {
		assert.Equal(t, want, h.Era(record("", "", year).Published))
	}
}

func TestTheClassifiersLearnWordsAndSets(t *testing.T) {
	var records []*history.Record
	for i := range 20 {
		records = append(records, record(fmt.Sprint("r", i), "rain app", 0, 0, 1), record(fmt.Sprint("c", i), "card app", 0, 2))
	}
	h, err := historyOf(records...).Train(t.Context(), text.Analyzer{}, 1, 1)
	require.NoError(t, err)
	var s history.Similar
	h.Similar(&s, []string{"rain", "app"}, nil, services)
	assert.InDelta(t, 0.5, s.Single.At(0), 0.1, "two services share the probability")
	assert.InDelta(t, 1, s.Whole.At(0), 0.1, "a set gives each all of it")
	assert.Less(t, s.Whole.At(2), float32(0.1))
}

func TestSnapshotsReplaceAndRemove(t *testing.T) {
	var records []*history.Record
	for i := range 10 {
		records = append(records, record(fmt.Sprint(i), "rain", 0, 0))
	}
	old := historyOf(records...)
	next, err := old.With(t.Context(), []*history.Record{record("1", "card", 0, 2)}, []string{"0"}, text.Analyzer{}, 1)
	require.NoError(t, err)
	assert.Equal(t, []int{10, 9}, []int{old.Len(), next.Len()})
	assert.Nil(t, next.Find("0"))
	assert.Equal(t, []string{"rain", "card"}, []string{old.Find("1").Description, next.Find("1").Description})
	var s history.Similar
	next.Similar(&s, []string{"rain"}, nil, services)
	assert.Equal(t, []string{"2", "3"}, next.Likest(&s, 0, 2))
}

func TestOnlyForgetsTheOthersInShortAndLongHistories(t *testing.T) {
	for _, size := range []int{10, 60_000} {
		records := []*history.Record{record("first", "rain", 0, 1)}
		for i := range size {
			records = append(records, record(fmt.Sprint(i), "rain", 0, 0, 2))
		}
		h, err := historyOf(records...).Only(t.Context(), records[1:], text.Analyzer{}, 1)
		require.NoError(t, err)
		assert.Equal(t, size, h.Len())
		var s history.Similar
		h.Similar(&s, []string{"rain"}, nil, services)
		assert.Equal(t, []int32{0, 2}, s.Votes.Touched())
		assert.Negative(t, h.Likeness(&s, 1).Best)

		var together history.Together
		h.Together(&together, []rank.Item{{Index: 0, Score: 1}}, services)
		plain, _ := together.Shares(2)
		assert.InDelta(t, 1, plain, 1e-4)
	}
}
