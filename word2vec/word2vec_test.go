package word2vec_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/word2vec"
)

// themed returns 50 documents, each drawn from one of three themes: a0 to a5, b0 to b5, c0 to c5.
func themed() [][]string {
	rng, docs := random.New(1), make([][]string, 50)
	for d := range docs {
		for range 12 {
			docs[d] = append(docs[d], fmt.Sprintf("%c%d", 'a'+d%3, rng.IntN(6)))
		}
	}
	return docs
}

func TestThemesAreFound(t *testing.T) {
	for _, architecture := range []word2vec.Architecture{word2vec.CBOW, word2vec.SkipGram} {
		var done float64
		model, err := word2vec.Fit(t.Context(), slices.Values(themed()), word2vec.Config{
			Architecture: architecture, Progress: func(n, total int) { done = float64(n) / float64(total) },
		})
		require.NoError(t, err)
		require.Equal(t, 1.0, done)
		for _, word := range model.Words() {
			hits, err := model.Nearest(word, rank.Options{Top: 5})
			require.NoError(t, err)
			for _, hit := range hits {
				require.Equal(t, word[0], hit.ID[0])
			}
		}
	}
}

func TestNearestMatchesBruteForce(t *testing.T) {
	rng, words, vectors := random.New(1), make([]string, 150), mat.NewDense(150, 11, nil)
	vectors.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, vectors)
	for i := range words {
		words[i] = fmt.Sprint(i)
	}
	model, err := word2vec.New(words, vectors)
	require.NoError(t, err)
	require.True(t, mat.EqualApprox(vectors, model.Matrix(), 1e-6))
	expanded, err := model.Expand(t.Context(), [][]string{words, nil, {"unknown"}}, word2vec.ExpandOptions{})
	require.NoError(t, err)
	require.Equal(t, []string{"unknown"}, slices.Concat(expanded[1:]...))
	for i, word := range words {
		cosines := make([]float64, len(words))
		for j := range words {
			u, v := vectors.RowView(i), vectors.RowView(j)
			cosines[j] = mat.Dot(u, v) / mat.Norm(u, 2) / mat.Norm(v, 2)
		}
		want := rank.Best(words, cosines, rank.Options{Top: 4})
		require.Equal(t, rank.IDs(want), expanded[0][4*i:][:4])
		hits, err := model.Nearest(word, rank.Options{Top: 2, Exclude: []string{want[1].ID}})
		require.NoError(t, err)
		require.Equal(t, rank.IDs(want[2:]), rank.IDs(hits))
		require.InDelta(t, want[2].Score, hits[0].Score, 1e-6)
	}
}

func TestUnknownWordsAndZeroVectors(t *testing.T) {
	model, err := word2vec.New([]string{"rain", "void", "forecast", "card"}, mat.NewDense(4, 2, []float64{1, 0, 0, 0, 3, 4, -1, 0}))
	require.NoError(t, err)
	for _, words := range [][]string{{"zzqx", "wwvk"}, nil} {
		cosine, err := model.TextSimilarity([]string{"rain"}, words)
		require.ErrorIs(t, err, fault.ErrUnknown)
		require.Zero(t, cosine)
	}
	for other, want := range map[string]float64{"void": 0, "forecast": 0.6} {
		cosine, err := model.TextSimilarity([]string{"zzqx", "rain"}, []string{other})
		require.NoError(t, err)
		require.InDelta(t, want, cosine, 1e-9)
	}
	hits, err := model.Nearest("rain", rank.Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"forecast", "void", "card"}, rank.IDs(hits))
	expanded, err := model.Expand(t.Context(), [][]string{{"void", "rain"}}, word2vec.ExpandOptions{})
	require.NoError(t, err)
	require.Equal(t, []string{"void", "rain", "forecast", "card"}, expanded[0])

	_, err = model.Nearest("zzqx", rank.Options{})
	require.ErrorIs(t, err, fault.ErrUnknown)
	_, err = model.Analogy("rain", "card", "zzqx", rank.Options{})
	require.ErrorIs(t, err, fault.ErrUnknown)
	_, err = model.NearestTo([]float64{1}, rank.Options{})
	require.ErrorIs(t, err, fault.ErrShape)
	_, err = model.NearestTo([]float64{1, math.NaN()}, rank.Options{})
	require.ErrorIs(t, err, fault.ErrValue)
}

func TestRefusals(t *testing.T) {
	for kind, configs := range map[error][]word2vec.Config{
		fault.ErrConfig:   {{Window: -1}, {Architecture: 7}, {Subsample: new(math.NaN())}},
		fault.ErrLimit:    {{Dimensions: math.MaxInt}, {Negatives: 1 << 20}},
		fault.ErrEmpty:    {{MinCount: 1000}},
		fault.ErrDiverged: {{Rate: 1e9}},
	} {
		for _, cfg := range configs {
			_, err := word2vec.Fit(t.Context(), slices.Values(themed()), cfg)
			require.ErrorIs(t, err, kind)
		}
	}
	_, err := word2vec.Fit(t.Context(), nil, word2vec.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	_, err = word2vec.New([]string{"a"}, mat.NewDense(2, 1, nil))
	require.ErrorIs(t, err, fault.ErrShape)
	_, err = word2vec.New([]string{"a", "a"}, mat.NewDense(2, 1, nil))
	require.ErrorIs(t, err, fault.ErrValue)
	for _, bad := range contract.BadMatrices(mat.NewDense(1, 1, nil)) {
		_, err = word2vec.New([]string{"a"}, bad.Data)
		require.ErrorIs(t, err, bad.Kind)
	}
}

var suite = contract.Suite[[][]string, *word2vec.Model, []rank.Hit]{
	Name: "word2vec", Data: themed, Read: word2vec.Read, Load: word2vec.Load,
	Fit: func(ctx context.Context, docs [][]string, workers int) (*word2vec.Model, error) {
		return word2vec.Fit(ctx, slices.Values(docs), word2vec.Config{Dimensions: 6, Epochs: 3, Seed: 7, Workers: workers})
	},
	Answer: func(_ context.Context, m *word2vec.Model) ([]rank.Hit, error) { return m.Nearest("a0", rank.Options{}) },
	Bad: []contract.Bad[[][]string]{
		{Name: "no documents", Kind: fault.ErrEmpty},
		{Name: "single words", Data: [][]string{{"a"}, {"b"}}, Kind: fault.ErrEmpty},
	},
}

func TestContract(t *testing.T) { suite.Run(t) }
