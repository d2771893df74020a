package metrics_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/sparse"
)

// A point alone in its cluster scores 0, and the labels need not be consecutive.
func ExampleSilhouette() {
	points := mat.NewDense(3, 1, []float64{0, 1, 5})
	mean, each, err := metrics.Silhouette(context.Background(), points, []int{2, 2, 7}, metrics.SilhouetteConfig{})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.6f %.2f\n", mean, each)
	// Output: 0.516667 [0.80 0.75 0.00]
}

// The values are those of scikit-learn 1.9.
func TestSilhouetteEqualsScikitLearn(t *testing.T) {
	dense, labels := mat.NewDense(1400, 3, nil), make([]int, 1400)
	dense.Apply(func(i, j int, _ float64) float64 {
		v := math.Sin(float64(i * (j + 1)))
		switch labels[i] = -1; {
		case i%10 == 0:
			labels[i], v = 0, v+1
		case i%10 > 5:
			labels[i], v = 5, v+float64(j)
		}
		return v
	}, dense)
	rows, err := sparse.From(dense)
	require.NoError(t, err)
	for _, data := range []mat.Matrix{dense, rows} {
		mean, each, err := metrics.Silhouette(t.Context(), data, labels, metrics.SilhouetteConfig{Workers: 1})
		require.NoError(t, err)
		require.InDeltaSlice(t, []float64{0.205607268975, 0.325581778252, -0.135923483607, 0.158352571559, 0.325688847274},
			[]float64{mean, each[0], each[1], each[6], each[1399]}, 1e-9)
		_, again, err := metrics.Silhouette(t.Context(), data, labels, metrics.SilhouetteConfig{Workers: 4})
		require.NoError(t, err)
		require.Equal(t, each, again)
	}
}

func TestSilhouetteOfIdenticalPoints(t *testing.T) {
	points, labels := mat.NewDense(4, 1, []float64{0.1, 0.1, 0.1, 0.1}), []int{0, 0, 1, 1}
	_, each, err := metrics.Silhouette(t.Context(), points, labels, metrics.SilhouetteConfig{})
	require.NoError(t, err)
	require.Equal(t, []float64{0, 0, 0, 0}, each)

	for kind, labels := range map[error][]int{fault.ErrShape: {0, 1}, fault.ErrValue: {3, 3, 3, 3}} {
		_, _, err = metrics.Silhouette(t.Context(), points, labels, metrics.SilhouetteConfig{})
		require.ErrorIs(t, err, kind)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err = metrics.Silhouette(ctx, points, labels, metrics.SilhouetteConfig{})
	require.ErrorIs(t, err, context.Canceled)
}
