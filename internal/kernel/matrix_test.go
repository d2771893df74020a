package kernel

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/random"
)

// wholeMatrix holds small whole numbers, whose sums are exact in any order.
func wholeMatrix(rows, cols int) Matrix {
	m, rng := NewMatrix(rows, cols), random.New(uint64(rows), uint64(cols))
	for i := range m.Data {
		m.Data[i] = float64(rng.IntN(19) - 9)
	}
	return m
}

func TestMulAddEqualsPlainLoops(t *testing.T) {
	for _, size := range [][3]int{{1, 1, 8}, {4, 3, 8}, {23, 300, 88}, {9, 0, 16}} {
		rows, depth, cols := size[0], size[1], size[2]
		for _, a := range []Matrix{wholeMatrix(rows, depth), wholeMatrix(depth, rows).T()} {
			b, c := wholeMatrix(depth, cols+Panel).ColRange(Panel, cols+Panel), wholeMatrix(rows, cols)
			want := slices.Clone(c.Data)
			for n := range want {
				for k := range depth {
					want[n] += a.Data[n/cols*a.RowStep+k*a.ColStep] * b.Row(k)[n%cols]
				}
			}
			MulAdd(c, a, b)
			require.Equal(t, want, c.Data)
		}
	}
}

func TestGatherAndRotateEqualPlainLoops(t *testing.T) {
	b := wholeMatrix(5, 24)
	got, x, y := slices.Clone(b.Row(0)), slices.Clone(b.Row(1)), slices.Clone(b.Row(2))
	Gather(got, []int32{4, 1}, []float64{2, -3}, b)
	Rotate(x, y, 0.5, 0.25)
	for j := range got {
		u, v := b.Row(1)[j], b.Row(2)[j]
		require.Equal(t, []float64{b.Row(0)[j] + 2*b.Row(4)[j] - 3*u, u/2 + v/4, v/2 - u/4}, []float64{got[j], x[j], y[j]})
	}
}

func TestAddRootsEqualsPlainLoops(t *testing.T) {
	values, totals, want := make([]float64, 21), slices.Repeat([]float64{1}, 21), slices.Repeat([]float64{1}, 21)
	for j := range values {
		if root := float64(j % 7); root != 1 {
			values[j], want[j] = root*root-2, 1+root
		} else {
			values[j] = -1 // With the shift it is the noise.
		}
	}
	require.InDelta(t, 60, AddRoots(totals, values, 2, 1), 0)
	require.Equal(t, want, totals)
}

// Tiles of every height must round alike.
func TestMulAddBitsIgnoreHowRowsAreDivided(t *testing.T) {
	a, b, together, alone := wholeMatrix(13, 50), wholeMatrix(50, 16), NewMatrix(13, 16), NewMatrix(13, 16)
	for i := range a.Data {
		a.Data[i] /= 7
	}
	MulAdd(together, a, b)
	for i := range a.Rows {
		MulAdd(alone.RowRange(i, i+1), a.RowRange(i, i+1), b)
	}
	require.Equal(t, alone, together)
}

func TestLeastTwoEqualsSorting(t *testing.T) {
	for n := 1; n < 40; n++ {
		values := wholeMatrix(1, n).Data
		want := append(slices.Sorted(slices.Values(values)), math.Inf(1))[:2]
		at, least, next := LeastTwo(values)
		require.Equal(t, want, []float64{least, next})
		require.Equal(t, slices.Index(values, least), at)
	}
}

func TestMatrixKernelsCheckSizes(t *testing.T) {
	m, short := NewMatrix(8, 8), NewMatrix(8, 8)
	short.Data = short.Data[:63]
	require.Panics(t, func() { MulAdd(m, m.RowRange(0, 7), m) })
	require.Panics(t, func() { MulAdd(m, short, m) })
	require.Panics(t, func() { Gather(m.Row(0), []int32{8}, []float64{1}, m) })
	require.Panics(t, func() { Gather(m.Row(0), []int32{-1}, []float64{1}, m) })
	require.Panics(t, func() { Rotate(m.Row(0), m.Data, 1, 0) })
}
