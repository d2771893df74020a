package eval_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
)

// sameList answers every query with its own ids.
type sameList []string

func (l sameList) Complete(_ context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	falling := []float64{3, 2, 1}
	return rank.Best(l, falling[:len(l)], opt.Without(given...)), nil
}

// For a, b and c the lists are (c b), (c a) and (b a), with precisions at the hits
// of (1 1), (1/2) and (1/2).
func TestEquation15(t *testing.T) {
	got, err := eval.Partners(t.Context(), sameList{"c", "b", "a"}, planted.Catalog(t, nil, "a b", "a c", "d"), eval.Config{})
	require.NoError(t, err)
	require.InDeltaSlice(t, []float64{1. / 3, 3. / 6, 3. / 9}, got.OverN[:3], 1e-12)
	require.InDeltaSlice(t, []float64{1. / 3, 2. / 3, 2. / 3}, got.OverHits[:3], 1e-12)
	_, overHits := got.Means()
	require.InDelta(t, 15./24, overHits, 1e-12)
}

func TestOverSeeds(t *testing.T) {
	split := eval.Split{Train: planted.Catalog(t, nil, "a b", "a c"), Test: []catalog.Composition{{Services: []string{"a", "b"}}}}
	fit := func(_ *catalog.Catalog, seed uint64) (eval.Completer, error) {
		return map[uint64]sameList{5: {"a", "b"}, 6: {"c"}}[seed], nil
	}
	both, err := eval.OverSeeds(t.Context(), fit, split, 2, eval.Config{Seed: 5})
	require.NoError(t, err)
	require.Equal(t, []float64{1, 0}, both.BySeed)
	require.InDelta(t, (1+1./3)/2, both.InSample.OverN[0], 1e-12)
	one, err := eval.OverSeeds(t.Context(), fit, split, 1, eval.Config{Seed: 5})
	require.NoError(t, err)
	gain, err := one.Gain(both)
	require.NoError(t, err)
	require.InDelta(t, 0.5, gain.Mean, 1e-12)

	_, err = eval.OverSeeds(t.Context(), fit, split, 0, eval.Config{})
	require.ErrorIs(t, err, fault.ErrConfig)
}
