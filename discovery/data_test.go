package discovery_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/internal/random"
)

func realSplit(t *testing.T, folder, train, test string) eval.Split {
	t.Helper()
	cat, err := catalog.Load(dataset.Path(t, folder, "services.jsonl"), dataset.Path(t, folder, train+".jsonl"))
	require.NoError(t, err)
	held, err := catalog.ReadCompositions(catalog.Source{Path: dataset.Path(t, folder, test+".jsonl")})
	require.NoError(t, err)
	split, err := eval.WithTest(cat, held)
	require.NoError(t, err)
	return split
}

func summary(t *testing.T, result *eval.Result) eval.Summary {
	t.Helper()
	s, err := result.Summary()
	require.NoError(t, err)
	return s
}

func TestQualityOnRealData(t *testing.T) {
	for _, c := range []struct {
		folder, train, test      string
		ndcg, recall, completion float64
	}{
		{"programmableweb", "train", "test", 0.69, 0, 0.36},
		{"programmableweb", "past", "future", 0.52, 0, 0.235},
		{"toollens", "train", "test", 0, 0.90, 0},
	} {
		t.Run(c.folder+"/"+c.test, func(t *testing.T) {
			split := realSplit(t, c.folder, c.train, c.test)
			index := build(t, split.Train)
			searched, err := eval.Search(t.Context(), index, split, eval.Config{})
			require.NoError(t, err)
			completed, err := eval.Complete(t.Context(), index, split, eval.Config{})
			require.NoError(t, err)
			found, completion := summary(t, searched), summary(t, completed)
			t.Logf("search: %+v\ncompletion: %+v", found, completion)
			assert.GreaterOrEqual(t, found.NDCG.Mean, c.ndcg)
			assert.GreaterOrEqual(t, found.Recall.Mean, c.recall)
			assert.GreaterOrEqual(t, completion.NDCG.Mean, c.completion)

			// Popularity must never bury a service that is asked for by name.
			for _, s := range split.Train.Services() {
				first, _ := index.Service(search(t, index, s.Name, 1)[0])
				assert.Equal(t, s.Name, first.Name)
			}
		})
	}
}

// The table in docs/search.md is this test's log.
func TestLittleHistoryIsNeverWorseThanBM25(t *testing.T) {
	dataset.Slow(t)
	for _, folder := range []string{"programmableweb", "toollens"} {
		split := realSplit(t, folder, "train", "test")
		words, err := keyword.Fit(t.Context(), split.Train, keyword.Config{})
		require.NoError(t, err)
		baseline, err := eval.Search(t.Context(), words, split, eval.Config{})
		require.NoError(t, err)
		t.Log(folder, "BM25", row(summary(t, baseline)))

		all := slices.Clone(split.Train.Compositions())
		random.New(1).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		bare := make([]catalog.Composition, len(all))
		for i, c := range all {
			bare[i] = catalog.Composition{ID: c.ID, Services: c.Services}
		}
		for _, size := range []int{0, 10, 100, 1000} {
			for _, history := range [][]catalog.Composition{all, bare} {
				few := split
				few.Train, err = split.Train.WithCompositions(history[:size])
				require.NoError(t, err)
				result, err := eval.Search(t.Context(), build(t, few.Train), few, eval.Config{})
				require.NoError(t, err)
				gain, err := result.Gain(baseline)
				require.NoError(t, err)
				t.Logf("%s, %d, described %t: %s; gain %.3f (%.3f to %.3f)", folder, size, history[0].Description != "", row(summary(t, result)), gain.Mean, gain.Low, gain.High)
				assert.GreaterOrEqual(t, gain.High, 0.0)
			}
		}
	}
}

func row(s eval.Summary) string {
	return fmt.Sprintf("NDCG@5 %.3f, used %d/%d, never used %d/%d", s.NDCG.Mean, s.Used.Found, s.Used.Relevant, s.NeverUsed.Found, s.NeverUsed.Relevant)
}
