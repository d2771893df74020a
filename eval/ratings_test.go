package eval_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
)

type raterFunc func(catalog.Composition) []float64

func (f raterFunc) Rate(_ context.Context, c catalog.Composition) ([]float64, error) {
	return f(c), nil
}

// filled has 20 compositions that use all the services 0 to 9, and one that uses only a rare one.
func filled(t *testing.T) *catalog.Catalog {
	compositions := []catalog.Composition{{ID: "odd", Services: []string{"rare"}}}
	for c := range 20 {
		compositions = append(compositions, catalog.Composition{ID: fmt.Sprint(c), Services: []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}})
	}
	cat, err := catalog.New(nil, compositions)
	require.NoError(t, err)
	return cat
}

func TestRatingsShowsOnlyWhatTheProtocolAllows(t *testing.T) {
	tested := map[string]int{}
	result, err := eval.Ratings(t.Context(), func(_ context.Context, shown *catalog.Catalog) (eval.Rater, error) {
		sizes := map[int]int{}
		for _, c := range shown.Compositions() {
			sizes[len(c.Services)]++
		}
		require.Equal(t, map[int]int{3: 16, 2: 4}, sizes)
		// Wildly wrong on the cells that are shown, which must not count.
		return raterFunc(func(c catalog.Composition) []float64 {
			require.Len(t, c.Services, 2)
			tested[c.ID]++
			values := []float64{.75, .75, .75, .75, .75, .75, .75, .75, .75, .75}
			for _, id := range c.Services {
				s, _ := shown.Index(id)
				values[s] = 100
			}
			return values
		}), nil
	}, filled(t), eval.RatingConfig{Services: 10, Density: 0.3, Given: 2, Workers: 1})
	require.NoError(t, err)
	require.Len(t, tested, 20)
	require.InDeltaSlice(t, []float64{0.25, 0.25, 1, 1, 1}, []float64{result.MAE, result.RMSE, result.NDCG, result.ZeroMAE, result.ZeroRMSE}, 1e-12)
}

func TestRatingsOfAnOracle(t *testing.T) {
	cat := filled(t)
	result, err := eval.Ratings(t.Context(), func(_ context.Context, shown *catalog.Catalog) (eval.Rater, error) {
		return raterFunc(func(c catalog.Composition) []float64 {
			values := make([]float64, 11)
			for s, id := range shown.IDs() {
				values[s] = map[bool]float64{true: 1}[(id == "rare") == (c.ID == "odd")]
			}
			return values
		}), nil
	}, cat, eval.RatingConfig{Given: 1})
	require.NoError(t, err)
	require.Equal(t, []float64{0, 0, 1}, []float64{result.MAE, result.RMSE, result.NDCG})
	require.InDelta(t, 0.87, result.ZeroMAE, 0.05)
}

func TestRatingsRefusals(t *testing.T) {
	short := func(context.Context, *catalog.Catalog) (eval.Rater, error) {
		return raterFunc(func(catalog.Composition) []float64 { return nil }), nil
	}
	for cfg, kind := range map[eval.RatingConfig]error{
		{}: fault.ErrShape, {Folds: 30}: fault.ErrEmpty, {Folds: 1}: fault.ErrConfig,
		{Given: 11}: fault.ErrConfig, {Given: -1}: fault.ErrConfig, {Density: math.Inf(1)}: fault.ErrConfig,
	} {
		_, err := eval.Ratings(t.Context(), short, filled(t), cfg)
		require.ErrorIs(t, err, kind, "%+v", cfg)
	}
}
