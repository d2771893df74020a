package planted_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/planted"
)

func TestJointIsADistribution(t *testing.T) {
	var total float64
	planted.Assignments(4, 3, func(words []int) {
		tokens := []planted.Token{{Doc: 0, Word: words[0]}, {Doc: 0, Word: words[1]}, {Doc: 1, Word: words[2]}, {Doc: 0, Word: words[3]}}
		planted.Assignments(4, 2, func(z []int) { total += planted.Joint(tokens, z, 3, []float64{0.3, 2}, 0.4) })
	})
	require.InDelta(t, 1, total, 1e-12)
}

func TestDistance(t *testing.T) {
	require.InDelta(t, 0.75, planted.Distance(map[string]float64{"a": 1, "b": 3}, map[string]float64{"a": 5, "c": 5}), 1e-12)
}

func TestOnlyPureTopicsCountAsRecovered(t *testing.T) {
	topics := mat.NewDense(3, 2*planted.ThemeWords, nil)
	topics.Set(0, 0, 1)
	topics.Set(1, 1, 1) // The same theme again.
	topics.Set(2, 0, 0.2)
	topics.Set(2, planted.ThemeWords, 0.8)
	require.Equal(t, 1, planted.Recovered(topics))
}

func TestDataLiesWhereItWasPlanted(t *testing.T) {
	counts := planted.Corpus(3, 6, 200)
	for d := range 6 {
		require.Greater(t, floats.Sum(counts.RawRowView(d)[d%3*planted.ThemeWords:][:planted.ThemeWords]), 120.0)
	}
	points, labels := planted.Blobs(4, 5, 3, 0)
	require.Equal(t, []int{0, 1, 2, 0}, labels)
	require.Equal(t, points.RawRowView(0), points.RawRowView(3))
	require.NotEqual(t, points.RawRowView(0), points.RawRowView(1))

	cat := planted.Catalog(t, nil, "maps photos @2010-01-31")
	require.Equal(t, []string{"maps", "photos"}, cat.IDs())
	require.Equal(t, 2010, cat.Compositions()[0].Published.Year())
}
