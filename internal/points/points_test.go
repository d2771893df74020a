package points_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/sparse"
)

func ExampleRead() {
	set, _ := points.Read("example", mat.NewDense(2, 2, []float64{0, 0, 6, 8}), 0)
	fmt.Println(set.Mean(), set.Square(1))
	// Output: [3 4] 100
}

func TestEveryFormAgreesWithGonum(t *testing.T) {
	dense, _ := planted.Blobs(11, 5, 2, 1)
	dense.Apply(func(_, _ int, v float64) float64 { return max(v, 0) }, dense)
	rows, err := sparse.From(dense)
	require.NoError(t, err)
	for _, m := range []mat.Matrix{dense, rows, mat.DenseCopyOf(dense.T()).T()} {
		set, err := points.Read("test", m, 5)
		require.NoError(t, err)
		require.True(t, mat.Equal(dense, set.Select(points.All(11)).Matrix()))
		require.InDelta(t, 1, set.Normalize().Square(3), 1e-12)

		var want mat.Dense
		want.Mul(dense.T(), dense)
		got := kernel.NewMatrix(5, kernel.Panel)
		require.NoError(t, set.T().Mul(t.Context(), 2, got, points.Padded(points.View(dense))))
		require.True(t, mat.EqualApprox(&want, points.Export(got.ColRange(0, 5)), 1e-12))

		var targets points.Targets
		var gauge points.Gauge
		ruler, distance := points.NewRuler(set, nil), floats.Distance(dense.RawRowView(2), dense.RawRowView(9), 2)
		ruler.Aim(&targets, set.Places([]int{4, 9}))
		require.InDelta(t, distance*distance, gauge.Range(ruler, &targets, 1, 7).Row(1)[1]+ruler.Spread[2], 1e-12)
		require.InDelta(t, distance*distance, gauge.Rows(ruler, &targets, []int{2}).Row(0)[1]+ruler.Spread[2], 1e-12)
	}
}

func TestReadNamesTheBadEntry(t *testing.T) {
	for _, v := range []float64{math.NaN(), 1e200} {
		rows, err := sparse.From(mat.NewDense(1, 3, []float64{0, 0, v}))
		require.NoError(t, err)
		_, err = points.Read("test", rows, 0)
		require.ErrorIs(t, err, fault.ErrValue)
		require.ErrorContains(t, err, "row 0, column 2")
	}
}
