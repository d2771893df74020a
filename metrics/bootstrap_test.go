package metrics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/metrics"
)

func TestBootstrapMatchesTheNormalInterval(t *testing.T) {
	values := make([]float64, 400)
	for i := range values {
		values[i] = float64(i % 2)
	}
	got, err := metrics.Bootstrap(values, metrics.BootstrapConfig{Seed: 1})
	require.NoError(t, err)
	const margin = 1.96 * 0.5 / 20
	assert.Equal(t, 0.5, got.Mean)
	assert.InDelta(t, 0.5-margin, got.Low, 0.005)
	assert.InDelta(t, 0.5+margin, got.High, 0.005)

	again, err := metrics.Bootstrap(values, metrics.BootstrapConfig{Seed: 1})
	require.NoError(t, err)
	assert.Equal(t, got, again)
}

func TestPairingCancelsWhatQueriesShare(t *testing.T) {
	got, err := metrics.PairedBootstrap([]float64{1, 101, 51}, []float64{0, 100, 50}, metrics.BootstrapConfig{})
	require.NoError(t, err)
	assert.Equal(t, metrics.Interval{Mean: 1, Low: 1, High: 1}, got)
}

func TestBootstrapRefuses(t *testing.T) {
	one := []float64{1}
	for _, c := range []struct {
		a      []float64
		config metrics.BootstrapConfig
		kind   error
	}{
		{nil, metrics.BootstrapConfig{}, fault.ErrShape},
		{one, metrics.BootstrapConfig{Confidence: 95}, fault.ErrConfig},
		{one, metrics.BootstrapConfig{Resamples: -1}, fault.ErrConfig},
		{one, metrics.BootstrapConfig{Resamples: math.MaxInt}, fault.ErrLimit},
	} {
		_, err := metrics.PairedBootstrap(c.a, one, c.config)
		require.ErrorIs(t, err, c.kind)
	}
}
