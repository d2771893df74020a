package eval_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
)

func ExampleMatch() {
	ctx, cat := context.Background(), matchtest.Sample()
	model, _ := matcher.Fit(ctx, cat, matcher.Config{})
	levels, err := eval.Match(ctx, model, cat, matchtest.Judgments(), eval.Config{})
	if err != nil {
		panic(err)
	}
	for _, level := range levels {
		fmt.Printf("grade %v: %d queries, MAP %.2f\n", level.Grade, level.Queries, level.MAP.Mean)
	}
	// Output:
	// grade 1: 10 queries, MAP 1.00
	// grade 2: 8 queries, MAP 1.00
}

// fixedMatches answers every query with the same ids.
type fixedMatches []string

func (f fixedMatches) Match(_ context.Context, _ *spec.Service, opt rank.Options) ([]rank.Hit, error) {
	if f == nil {
		return nil, fault.ErrUnknown
	}
	return rank.Best(f, []float64{4, 3, 2, 1}, opt), nil
}

func lettered(t *testing.T) *catalog.Catalog {
	t.Helper()
	var services []catalog.Service
	for _, id := range "abcde" {
		services = append(services, catalog.Service{ID: string(id), Spec: &spec.Service{}})
	}
	cat, err := catalog.New(services, nil)
	require.NoError(t, err)
	return cat
}

func TestMatchMeasures(t *testing.T) {
	queries := []judgment.Query{
		{ID: "a", Grades: map[string]float64{"a": 3, "e": 1, "c": 2, "d": 0, "absent": 3}},
		{ID: "unjudged", Grades: map[string]float64{"b": 0}},
	}
	levels, err := eval.Match(t.Context(), fixedMatches{"a", "e", "d"}, lettered(t), queries, eval.Config{Top: 2})
	require.NoError(t, err)
	// The ranking is e, d, and then b and c, which were not returned.
	for i, want := range [][]float64{{1, 1, 0.75, 0.5, 0.5, 0.5}, {2, 1, 0.25, 0, 0, 1}} {
		s := levels[i]
		require.InDeltaSlice(t, want, []float64{s.Grade, float64(s.Queries), s.MAP.Mean, s.RPrecision.Mean, s.Precision.Mean, s.ErrorRate.Mean}, 1e-12)
	}

	_, err = eval.Match(t.Context(), fixedMatches(nil), lettered(t), queries[1:], eval.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	queries[0].ID = "elsewhere"
	_, err = eval.Match(t.Context(), fixedMatches(nil), lettered(t), queries, eval.Config{})
	require.ErrorIs(t, err, fault.ErrUnknown)
}

func TestCrossMatchHoldsEachFoldOut(t *testing.T) {
	var queries []judgment.Query
	for _, id := range "abc" {
		queries = append(queries, judgment.Query{ID: string(id), Grades: map[string]float64{"e": 1}})
	}
	var seen []string
	levels, err := eval.CrossMatch(t.Context(), func(others []judgment.Query) (eval.Matcher, error) {
		for _, q := range others {
			seen = append(seen, q.ID)
		}
		return fixedMatches(nil), nil
	}, 2, lettered(t), queries, eval.Config{})
	require.NoError(t, err)
	require.Equal(t, []string{"b", "a", "c"}, seen)
	require.Len(t, levels, 1)
	require.Equal(t, 3, levels[0].Queries)
}
