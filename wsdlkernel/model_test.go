package wsdlkernel_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/wsdlkernel"
)

func suite(name string, exact bool) contract.Suite[[]catalog.Service, *wsdlkernel.Model, []rank.Hit] {
	return matchtest.Suite(name, func(ctx context.Context, cat *catalog.Catalog, workers int) (*wsdlkernel.Model, error) {
		return wsdlkernel.Fit(ctx, cat, wsdlkernel.Config{Weights: []float64{1, 2, 3}, Decays: []float64{0.3, 0.4}, Exact: exact, Threshold: 0.5, Workers: workers})
	}, wsdlkernel.Read, wsdlkernel.Load)
}

func TestContract(t *testing.T)      { suite("indexed", false).Run(t) }
func TestExactContract(t *testing.T) { suite("exact", true).Run(t) }

func fit(t *testing.T, cfg wsdlkernel.Config) *wsdlkernel.Model {
	t.Helper()
	m, err := wsdlkernel.Fit(t.Context(), matchtest.Sample(), cfg)
	require.NoError(t, err)
	return m
}

func TestQueries(t *testing.T) {
	matchtest.Queries(t, fit(t, wsdlkernel.Config{}))
	matchtest.Queries(t, fit(t, wsdlkernel.Config{Exact: true}))
}

func TestExactFormIsAlignThenKernel(t *testing.T) {
	m := fit(t, wsdlkernel.Config{Weights: []float64{0, 0.4, 0.6}, Exact: true})
	query := matchtest.Spec("weather/forecast.wsdl")
	hits, err := m.Match(t.Context(), query, rank.Options{})
	require.NoError(t, err)
	require.Greater(t, len(hits), 2)
	for _, hit := range hits {
		a, b := wsdlkernel.Align(wsdlkernel.NewTree(query, 100), wsdlkernel.NewTree(matchtest.Spec(hit.ID), 100), 0.7)
		two, _ := wsdlkernel.Kernel(a, b, 2, 0.58)
		three, _ := wsdlkernel.Kernel(a, b, 3, 0.85)
		require.InDelta(t, 0.4*two+0.6*three, hit.Score, 1e-12)
	}
}

func TestGramIsPositiveSemiDefinite(t *testing.T) {
	for _, weights := range [][]float64{nil, {0, 1}, {0, 0, 0.5, 0.5}} {
		m := fit(t, wsdlkernel.Config{Weights: weights})
		gram, err := m.Gram(t.Context())
		require.NoError(t, err)
		var eigen mat.EigenSym
		require.True(t, eigen.Factorize(gram, false))
		require.Greater(t, floats.Min(eigen.Values(nil)), -1e-12)

		last := len(m.IDs()) - 1
		hits, err := m.Match(t.Context(), matchtest.Spec(m.IDs()[last]), rank.Options{Only: m.IDs()[last-1:]})
		require.NoError(t, err)
		require.InDelta(t, 1, gram.At(last, last), 1e-12)
		require.InDelta(t, hits[1].Score, gram.At(last-1, last), 1e-12)
	}
}

func TestTrain(t *testing.T) {
	m := fit(t, wsdlkernel.Config{})
	trained, err := m.Train(t.Context(), matchtest.Judgments())
	require.NoError(t, err)
	require.Equal(t, []float64{0.55, 0.44, 0.01}, m.Weights())
	require.NotEqual(t, m.Weights(), trained.Weights())
	require.InDelta(t, 1, floats.Sum(trained.Weights()), 1e-12)
}

func TestTreesLoseTheirLowestLevels(t *testing.T) {
	s := matchtest.Spec("weather/forecast.wsdl")
	for most, size := range map[int]int{100: 25, 24: 21, 20: 4, 3: 3, 0: 1} {
		require.Equal(t, size, wsdlkernel.NewTree(s, most).Size(), most)
	}
}

func TestBadSettings(t *testing.T) {
	for _, cfg := range []wsdlkernel.Config{
		{Weights: []float64{0, 0}}, {Weights: []float64{1, -1}}, {Weights: make([]float64, 7)},
		{Decays: []float64{0.5}}, {Decays: []float64{0.5, 2}}, {Threshold: -1},
	} {
		_, err := wsdlkernel.Fit(t.Context(), matchtest.Sample(), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
}
