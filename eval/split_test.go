package eval_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/planted"
)

func joinedIDs(compositions []catalog.Composition) (ids string) {
	for _, c := range compositions {
		ids += c.ID
	}
	return ids
}

func TestAtRandomDividesEvenly(t *testing.T) {
	cat := planted.Catalog(t, nil, slices.Repeat([]string{"a b"}, 10)...)
	held := map[string]int{}
	for seed := range uint64(500) {
		split, err := eval.AtRandom(cat, 0.3, seed)
		require.NoError(t, err)
		require.Len(t, split.Test, 3)
		require.Equal(t, "0123456789", string(slices.Sorted(slices.Values([]byte(joinedIDs(split.Test)+joinedIDs(split.Train.Compositions()))))))
		for _, c := range split.Test {
			held[c.ID]++
		}
	}
	for _, c := range cat.Compositions() {
		assert.InDelta(t, 150, held[c.ID], 40)
	}
	for share, want := range map[float64]int{0.001: 1, 0.999: 9} {
		split, err := eval.AtRandom(cat, share, 1)
		require.NoError(t, err)
		assert.Len(t, split.Test, want, "neither part is empty")
		again, err := eval.AtRandom(cat, share, 1)
		require.NoError(t, err)
		assert.Equal(t, split.Test, again.Test)
	}
}

func TestByTimeKeepsDaysWhole(t *testing.T) {
	cat := planted.Catalog(t, nil, "a @2020-01-03", "a @2020-01-01", "a", "a @2020-01-02", "a @2020-01-01", "a @2020-01-02")
	compositions := slices.Clone(cat.Compositions())
	compositions[3].Published = compositions[3].Published.Add(15 * time.Hour)
	cat, err := cat.WithCompositions(compositions)
	require.NoError(t, err)
	for share, want := range map[float64][2]string{0.2: {"12345", "0"}, 0.4: {"124", "035"}, 0.9: {"124", "035"}} {
		split, err := eval.ByTime(cat, share)
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{joinedIDs(split.Train.Compositions()), joinedIDs(split.Test)}, share)
	}
}

func TestSplitsRefuse(t *testing.T) {
	for _, share := range []float64{0, 1, 20, math.NaN()} {
		_, err := eval.AtRandom(planted.Catalog(t, nil, "a", "b"), share, 1)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	for kind, cats := range map[error][]*catalog.Catalog{
		fault.ErrEmpty:       {planted.Catalog(t, nil, "a @2020-01-01", "b")},
		fault.ErrUnsupported: {planted.Catalog(t, nil, "a", "b"), planted.Catalog(t, nil, "a @2020-01-01", "b @2020-01-01")},
	} {
		for _, cat := range cats {
			_, err := eval.ByTime(cat, 0.5)
			require.ErrorIs(t, err, kind)
		}
	}
}

func TestWithTestFindsLeaks(t *testing.T) {
	train := planted.Catalog(t, []catalog.Service{{ID: "a", Name: "Atlas"}, {ID: "b"}}, "a", "a b")
	split, err := eval.WithTest(train, []catalog.Composition{{ID: "0", Services: []string{"a"}}, {ID: "1", Services: []string{"Atlas", "new"}}})
	require.NoError(t, err, "numbered rows may agree by chance")
	require.Equal(t, []string{"a", "new"}, split.Test[1].Services)

	_, err = eval.WithTest(train, train.Compositions())
	require.ErrorIs(t, err, fault.ErrValue)
	for _, twin := range []catalog.Composition{{ID: "7", Description: "a map"}, {ID: "mapper", Services: []string{"a"}}} {
		train, err = train.WithCompositions([]catalog.Composition{twin, {ID: "x"}})
		require.NoError(t, err)
		_, err = eval.WithTest(train, []catalog.Composition{twin, {ID: "y"}})
		require.ErrorContains(t, err, twin.ID)
	}
}

func TestNilCatalogueIsRefused(t *testing.T) {
	_, random := eval.AtRandom(nil, 0.2, 1)
	_, timed := eval.ByTime(nil, 0.2)
	_, given := eval.WithTest(nil, nil)
	for _, err := range []error{random, timed, given} {
		require.ErrorIs(t, err, fault.ErrEmpty)
	}
}
