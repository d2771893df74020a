package picf_test

import (
	"bytes"
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/grouptest"
	"github.com/svcmine/svcmine/picf"
	"github.com/svcmine/svcmine/text/wordnet"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/word2vec"
)

// vectors has the cosines 0.8 (map, send), 0.6 (send, quick) and 0 (map, quick).
func vectors(t *testing.T) *word2vec.Model {
	t.Helper()
	v, err := word2vec.New([]string{"map", "send", "quick"}, mat.NewDense(3, 2, []float64{1, 0, 4, 3, 0, 2}))
	require.NoError(t, err)
	return v
}

func twoServices(t *testing.T) *catalog.Catalog {
	t.Helper()
	cat, err := catalog.New([]catalog.Service{{ID: "a", Description: "Sends the quick maps, maps"}, {ID: "b", Description: "quick oauth"}}, nil)
	require.NoError(t, err)
	return cat
}

func TestWorkedDegrees(t *testing.T) {
	cat := twoServices(t)
	m, err := picf.Fit(t.Context(), cat, picf.Config{K: 2, Vectors: vectors(t), Weights: picf.PaperWeights()})
	require.NoError(t, err)
	require.Equal(t, []string{"map", "oauth", "quick", "send"}, m.Words())
	degrees, err := m.Degrees(t.Context(), cat.Services())
	require.NoError(t, err)
	// Fitness, times term frequency, times IDF, times the weight of the part of speech.
	want := mat.NewDense(2, 4, []float64{0.4 * 0.5 * math.Log10(2) * 0.1, 0, 0, 0.7 * 0.25 * math.Log10(2) * 0.5, 0, 0, 0, 0})
	require.True(t, mat.EqualApprox(want, degrees, 1e-7), "%v", mat.Formatted(degrees))
}

func TestWorkedCorrection(t *testing.T) {
	// Both topics have four tokens, so p(topic | word) is about 0.75 for each word's likeliest.
	model, err := topic.New(mat.NewDense(1, 2, []float64{4, 4}), mat.NewDense(2, 2, []float64{3, 1, 1, 3}), []float64{1, 1}, 1e-10)
	require.NoError(t, err)
	mixtures, degrees := mat.NewDense(2, 2, []float64{0.5, 0.5, 0.2, 0.8}), mat.NewDense(2, 2, []float64{0.4, -1, 2, 0.4})
	got, err := picf.Correct(model, mixtures, degrees, 10)
	require.NoError(t, err)
	require.InDeltaSlice(t, []float64{0.8, 0.2, 0.5, 0.5}, got.RawMatrix().Data, 1e-9)
	got, err = picf.Correct(model, mixtures, degrees, 0)
	require.NoError(t, err)
	require.True(t, mat.EqualApprox(mixtures, got, 1e-12))

	_, err = picf.Correct(model, mixtures.Slice(0, 1, 0, 2), degrees, 1)
	require.ErrorIs(t, err, fault.ErrShape)
	_, err = picf.Correct(model, degrees, degrees, 1)
	require.ErrorIs(t, err, fault.ErrValue)
	_, err = picf.Correct(nil, mixtures, degrees, 1)
	require.ErrorIs(t, err, fault.ErrEmpty)
}

func TestACustomTaggerIsGivenAgain(t *testing.T) {
	cat := twoServices(t)
	verbs := func(words []string) []wordnet.Part { return slices.Repeat([]wordnet.Part{wordnet.Verb}, len(words)) }
	m, err := picf.Fit(t.Context(), cat, picf.Config{Vectors: vectors(t), Tagger: verbs})
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = m.WriteTo(&file)
	require.NoError(t, err)
	loaded, err := picf.Read(&file)
	require.NoError(t, err)
	_, err = loaded.Assign(t.Context(), cat.Services())
	require.ErrorContains(t, err, "WithTagger")
	degrees, err := loaded.WithTagger(verbs).Degrees(t.Context(), cat.Services())
	require.NoError(t, err)
	require.InDelta(t, 0.4*0.5*math.Log10(2)*0.4, degrees.At(0, 0), 1e-7)
	_, err = loaded.WithTagger(func([]string) []wordnet.Part { return nil }).Degrees(t.Context(), cat.Services())
	require.ErrorIs(t, err, fault.ErrShape)
}

func TestRefusesBadSettings(t *testing.T) {
	for _, cfg := range []picf.Config{{Lambda: new(-1.0)}, {Weights: picf.Weights{Noun: math.NaN()}}} {
		_, err := picf.Fit(t.Context(), twoServices(t), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
}

func TestContract(t *testing.T) {
	grouptest.Clusterer[*picf.Model]{
		Name: "picf", Read: picf.Read, Load: picf.Load,
		Fit: func(ctx context.Context, cat *catalog.Catalog, k, workers int) (*picf.Model, error) {
			return picf.Fit(ctx, cat, picf.Config{K: k, Weights: picf.PaperWeights(), Lambda: new(20.0), Seed: 1, Workers: workers})
		},
	}.Run(t)
}

func TestFloorOnProgrammableWeb(t *testing.T) {
	require.GreaterOrEqual(t, grouptest.NMI(t, "top8", func(cat *catalog.Catalog, k int) (*picf.Model, error) {
		return picf.Fit(t.Context(), cat, picf.Config{K: k})
	}), 0.42)
}
