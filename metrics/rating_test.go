package metrics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/metrics"
)

func TestRatingErrors(t *testing.T) {
	for want, measure := range map[float64]func(a, b []float64) (float64, error){1.75: metrics.MAE, 2.5: metrics.RMSE} {
		got, err := measure([]float64{1, 2, 3, 4}, []float64{4, 2, 3, 0})
		require.NoError(t, err)
		assert.InDelta(t, want, got, 1e-12)

		_, err = measure(nil, nil)
		require.ErrorIs(t, err, fault.ErrEmpty)
		_, err = measure([]float64{1}, []float64{1, 2})
		require.ErrorIs(t, err, fault.ErrShape)
		_, err = measure([]float64{1}, []float64{math.NaN()})
		require.ErrorIs(t, err, fault.ErrValue)
	}
}
