package eval_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/rank"
)

// script answers each query with the ids written for it, however many were asked for.
type script map[string]string

var errScripted = errors.New("broken")

func (s script) Search(_ context.Context, text string, _ rank.Options) (hits []rank.Hit, err error) {
	for id := range strings.FieldsSeq(s[text]) {
		if id == "!" {
			return nil, errScripted
		}
		hits = append(hits, rank.Hit{ID: id})
	}
	if hits == nil {
		return []rank.Hit{{ID: "a"}}, fault.ErrUnknown
	}
	return hits, nil
}

func (s script) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	return s.Search(ctx, strings.Join(given, " "), opt)
}

// scriptedSplit has five services, of which training uses a and b.
func scriptedSplit(t *testing.T) eval.Split {
	train := planted.Catalog(t, []catalog.Service{{ID: "a"}, {ID: "b"}, {ID: "c"}, {ID: "d"}, {ID: "e"}}, "a b")
	return eval.Split{Train: train, Test: []catalog.Composition{
		{ID: "x", Description: "first", Services: []string{"a", "b", "c"}},
		{ID: "y", Description: "second", Services: []string{"a", "d"}},
		{ID: "z", Description: " ", Services: []string{"e"}},
	}}
}

func TestSearchWorkedExample(t *testing.T) {
	result, err := eval.Search(t.Context(), script{"first": "d c a"}, scriptedSplit(t), eval.Config{Top: 2})
	require.NoError(t, err)
	got, err := result.Summary()
	require.NoError(t, err)
	// The first query has one of its three services, in second place; the second has no answer.
	of := func(first float64) metrics.Interval { return metrics.Interval{Mean: first / 2, High: first} }
	assert.InDelta(t, 1/(1+math.Log2(3))/2, got.NDCG.Mean, 1e-12)
	assert.Equal(t, eval.Summary{
		Top: 2, Compositions: 2, Skipped: 1, Unanswered: 1,
		NDCG: got.NDCG, Recall: of(1.0 / 3), Precision: of(0.5), MAP: of(0.25), MRR: of(0.5),
		Used: eval.Found{Relevant: 3}, NeverUsed: eval.Found{Found: 1, Relevant: 2}, Coverage: 0.4,
	}, got)
}

func TestCompleteAveragesWithinACompositionFirst(t *testing.T) {
	result, err := eval.Complete(t.Context(), script{"a": "b c", "b": "b c", "d": "a"}, scriptedSplit(t), eval.Config{})
	require.NoError(t, err)
	// The given service is not relevant to itself.
	assert.InDeltaSlice(t, []float64{(1 + 0.5 + 0) / 3, (0 + 1) / 2.0}, result.Values(metrics.At(metrics.Ranking.Recall, 5)), 1e-12)
}

func TestGain(t *testing.T) {
	run := func(method script, split eval.Split, top int) *eval.Result {
		result, err := eval.Search(t.Context(), method, split, eval.Config{Top: top})
		require.NoError(t, err)
		return result
	}
	split := scriptedSplit(t)
	perfect := run(script{"first": "c b a", "second": "a d"}, split, 5)
	gain, err := perfect.Gain(run(script{}, split, 5))
	require.NoError(t, err)
	require.Equal(t, metrics.Interval{Mean: 1, Low: 1, High: 1}, gain)

	swapped := eval.Split{Train: split.Train, Test: []catalog.Composition{split.Test[1], split.Test[0]}}
	for _, other := range []*eval.Result{nil, run(script{}, split, 3), run(script{}, swapped, 5)} {
		_, err = perfect.Gain(other)
		require.ErrorIs(t, err, fault.ErrShape)
	}
}

func TestRecommendingFails(t *testing.T) {
	split := scriptedSplit(t)
	_, err := eval.Complete(t.Context(), script{"d": "!"}, split, eval.Config{})
	require.ErrorIs(t, err, errScripted)
	require.ErrorContains(t, err, `composition "y"`)
	_, err = eval.Search(t.Context(), script{}, split, eval.Config{Top: -1})
	require.ErrorIs(t, err, fault.ErrConfig)
	_, err = eval.Search(t.Context(), script{}, eval.Split{Train: split.Train, Test: split.Test[2:]}, eval.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = eval.Search(ctx, script{}, split, eval.Config{})
	require.ErrorIs(t, err, context.Canceled)
}
