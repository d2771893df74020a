package wms_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	full "gonum.org/v1/gonum/stat/mds"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/internal/grouptest"
	"github.com/svcmine/svcmine/text/wordnet"
	"github.com/svcmine/svcmine/wms"
)

// initials scores 1 for the same word, and 0.5 for the same first letter.
func initials(a, b string) float64 {
	switch {
	case a == b:
		return 1
	case a[0] == b[0]:
		return 0.5
	}
	return 0
}

func TestWorkedAlgorithms(t *testing.T) {
	words := []string{"map", "bus", "mail", "map"}
	require.Equal(t, []string{"car", "mail", "map"}, wms.Filter(words, []string{"music", "car"}, 0.4, initials))
	require.Equal(t, []string{"music"}, wms.Filter(words, []string{"music"}, 0.5, initials))
	require.Equal(t, []string{"bus", "mail", "map"}, wms.Filter(words, nil, 0.5, initials))

	require.InDelta(t, (1+0+1+0.5+0)/5.0, wms.DocumentSimilarity([]string{"map", "bus"}, []string{"map", "mail", "car"}, initials), 1e-15)
	require.Zero(t, wms.DocumentSimilarity(nil, nil, initials))
	require.InDeltaSlice(t, []float64{0.5, 0.119202922, 1, 0}, []float64{
		wms.Sigmoid(0.3, 20, 0.3), wms.Sigmoid(0.4, 20, 0.3), wms.Classical(0.5), wms.Classical(1),
	}, 1e-9)
}

var documents = []string{"car road", "truck road bridge", "song guitar", "piano song melody", "bank money", "oauth money", "oauth"}

func untagged(t *testing.T) *catalog.Catalog {
	t.Helper()
	var services []catalog.Service
	for i, doc := range documents {
		services = append(services, catalog.Service{ID: fmt.Sprint(i), Description: doc})
	}
	cat, err := catalog.New(services, nil)
	require.NoError(t, err)
	return cat
}

// The paper's steps, a pair of documents at a time and by a full decomposition.
func TestFitEqualsThePlainSteps(t *testing.T) {
	for _, cfg := range []wms.Config{{}, {Classical: true}, {Similarity: wordnet.WuPalmer, Steepness: 5, Midpoint: 0.6}} {
		distances := mat.NewSymDense(len(documents), nil)
		for i, a := range documents {
			for j, b := range documents[:i] {
				similarity := func(s wms.Similarity) float64 { return wms.DocumentSimilarity(strings.Fields(a), strings.Fields(b), s) }
				switch {
				case cfg.Classical:
					distances.SetSym(i, j, wms.Classical(similarity(wordnet.Path)))
				case cfg.Similarity != nil:
					distances.SetSym(i, j, wms.Sigmoid(similarity(wordnet.WuPalmer), 5, 0.6))
				default:
					distances.SetSym(i, j, wms.Sigmoid(similarity(wordnet.Path), 20, 0.3))
				}
			}
		}
		var want mat.Dense
		_, values := full.TorgersonScaling(&want, make([]float64, len(documents)), distances)
		m, err := wms.Fit(t.Context(), untagged(t), cfg)
		require.NoError(t, err)
		got := m.Scaling().Eigenvalues()
		require.InEpsilonSlice(t, values[:len(got)], got, 1e-5)

		if cfg.Similarity == nil { // A gentle sigmoid sets a document apart from its own copy.
			vectors, err := m.Embed(t.Context(), untagged(t).Services())
			require.NoError(t, err)
			for i := range documents {
				require.InDelta(t, math.Abs(want.At(i, 0)), math.Abs(vectors.At(i, 0)), 1e-5)
			}
		}
	}
}

func TestTagsSelectTheWords(t *testing.T) {
	cat, err := catalog.New([]catalog.Service{
		{ID: "a", Description: "automobile song guitar", Tags: []string{"Cars"}},
		{ID: "b", Description: "automobile song guitar", Tags: []string{"Songs"}},
		{ID: "c", Description: "car"},
	}, nil)
	require.NoError(t, err)
	m, err := wms.Fit(t.Context(), cat, wms.Config{K: 2})
	require.NoError(t, err)
	require.ElementsMatch(t, []string{"a", "c"}, m.Groups()[0].Typical)
}

func TestACustomSimilarityIsGivenAgain(t *testing.T) {
	cat := untagged(t)
	m, err := wms.Fit(t.Context(), cat, wms.Config{K: 2, Similarity: initials})
	require.NoError(t, err)
	var file strings.Builder
	_, err = m.WriteTo(&file)
	require.NoError(t, err)
	loaded, err := wms.Read(strings.NewReader(file.String()))
	require.NoError(t, err)
	_, err = loaded.Assign(t.Context(), cat.Services())
	require.ErrorContains(t, err, "WithSimilarity")
	got, err := loaded.WithSimilarity(initials).Assign(t.Context(), cat.Services())
	require.NoError(t, err)
	for i, member := range m.Members() {
		require.Equal(t, member.Cluster, got[i].Cluster)
	}
}

func TestRefusesBadSettings(t *testing.T) {
	for _, cfg := range []wms.Config{{Threshold: new(-1.0)}, {Steepness: math.NaN()}, {Share: 2}, {Dimensions: -1}, {Landmarks: -1}, {Method: "pam"}} {
		_, err := wms.Fit(t.Context(), untagged(t), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := wms.Fit(t.Context(), untagged(t), wms.Config{Similarity: func(_, _ string) float64 { return 2 }})
	require.ErrorIs(t, err, fault.ErrValue)
}

func TestContract(t *testing.T) {
	grouptest.Clusterer[*wms.Model]{
		Name: "wms", Read: wms.Read, Load: wms.Load,
		Fit: func(ctx context.Context, cat *catalog.Catalog, k, workers int) (*wms.Model, error) {
			return wms.Fit(ctx, cat, wms.Config{K: k, Midpoint: 0.5, Dimensions: 3, Landmarks: 9, Seed: 1, Workers: workers})
		},
	}.Run(t)
}

func TestFloorOnProgrammableWeb(t *testing.T) {
	dataset.Slow(t)
	require.GreaterOrEqual(t, grouptest.NMI(t, "top8", func(cat *catalog.Catalog, k int) (*wms.Model, error) {
		return wms.Fit(t.Context(), cat, wms.Config{K: k})
	}), 0.12)
}
