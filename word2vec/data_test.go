package word2vec_test

import (
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/word2vec"
)

func fieldsOfLines(tb testing.TB, path ...string) (lines [][]string) {
	text, err := os.ReadFile(dataset.Path(tb, path...))
	require.NoError(tb, err)
	for line := range strings.Lines(strings.ToLower(string(text))) {
		lines = append(lines, strings.Fields(line))
	}
	return lines
}

// wordSim returns Spearman's correlation with people's ratings, and the number of pairs that the model knows.
func wordSim(tb testing.TB, model *word2vec.Model) (float64, int) {
	var ours, theirs []float64
	for _, line := range fieldsOfLines(tb, "lexical", "wordsim353.tsv") {
		if len(line) != 3 {
			continue
		}
		rating, err := strconv.ParseFloat(line[2], 64)
		if cosine, unknown := model.Similarity(line[0], line[1]); err == nil && unknown == nil {
			ours, theirs = append(ours, cosine), append(theirs, rating)
		}
	}
	return stat.Correlation(ranks(ours), ranks(theirs), nil), len(ours)
}

func ranks(values []float64) []float64 {
	sorted, out := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, v := range values {
		out[i] = float64(sort.SearchFloat64s(sorted, v) + sort.Search(len(sorted), func(n int) bool { return sorted[n] > v }))
	}
	return out
}

func TestGloVeOnWordSim(t *testing.T) {
	model, err := word2vec.LoadVectors(dataset.Path(t, "lexical", "glove-100d-top50k.txt.gz"), 0)
	require.NoError(t, err)
	require.Equal(t, []int{50000, 100}, []int{model.Len(), model.Dimensions()})
	correlation, pairs := wordSim(t, model)
	t.Logf("Spearman %.3f on %d pairs", correlation, pairs)
	require.Greater(t, correlation, 0.5)
}

func TestTrainedVectorsOnWordSim(t *testing.T) {
	model, err := word2vec.Fit(t.Context(), slices.Values(fieldsOfLines(t, "corpora", "ap-news.txt")), word2vec.Config{})
	require.NoError(t, err)
	correlation, pairs := wordSim(t, model)
	t.Logf("Spearman %.3f on %d pairs", correlation, pairs)
	require.Greater(t, correlation, 0.3)
}

func BenchmarkFit(b *testing.B) {
	docs := fieldsOfLines(b, "corpora", "api-descriptions.txt")
	for b.Loop() {
		_, err := word2vec.Fit(b.Context(), slices.Values(docs), word2vec.Config{Epochs: 5})
		require.NoError(b, err)
	}
}
