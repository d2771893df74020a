package kernel_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/random"
)

// These tests hold whichever version is built to the definitions; run them with -tags purego too.

func ExampleDense() {
	table := kernel.NewDense(3, 2)
	copy(table.Row(0), []float32{1, 2})
	copy(table.Row(2), []float32{10, 20})
	sum := make([]float32, table.Width)
	table.Combine(sum, []int32{2, 0}, []float32{0.5, 1})
	fmt.Println(sum[:2], kernel.Dot(sum, table.Row(0)))
	// Output: [6 12] 30
}

func normals(rng *rand.Rand, n int) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(rng.NormFloat64()) / 2
	}
	return v
}

// eachDense tries every width and count up to the longest unrolled loops.
func eachDense(try func(rng *rand.Rand, table kernel.Dense, rows []int32, x []float32)) {
	rng := random.New(1)
	for width := kernel.Lanes; width <= 14*kernel.Lanes; width += kernel.Lanes {
		for count := range 10 {
			rows := make([]int32, count)
			for i, r := range rng.Perm(12)[:count] {
				rows[i] = int32(r)
			}
			try(rng, kernel.Dense{Data: normals(rng, 12*width), Width: width}, rows, normals(rng, count))
		}
	}
}

func plainDot(a, b []float32) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func TestDenseRows(t *testing.T) {
	eachDense(func(rng *rand.Rand, table kernel.Dense, rows []int32, x []float32) {
		v, dots, sum := normals(rng, table.Width), normals(rng, len(rows)), normals(rng, table.Width)
		table.Dots(dots, rows, v)
		table.Combine(sum, rows, x)
		wantSum, wantData := make([]float32, table.Width), slices.Clone(table.Data)
		var wantScore float32
		weights := normals(rng, 12)
		for i, r := range rows {
			wantScore += x[i] * weights[r]
			row := table.Row(int(r))
			require.InDelta(t, plainDot(row, v), dots[i], 1e-4)
			require.Equal(t, kernel.Dot(row, v), dots[i], "a row's place changed its bits")
			for f := range row {
				wantSum[f] += x[i] * row[f]
				wantData[int(r)*table.Width+f] += x[i] * v[f]
			}
			for j := range i {
				wantScore += x[i] * x[j] * plainDot(row, table.Row(int(rows[j])))
			}
		}
		require.InDeltaSlice(t, wantSum, sum, 1e-5)
		sum = normals(rng, table.Width)
		require.InDelta(t, wantScore, table.Score(sum, weights, rows, x), 1e-4)
		require.InDeltaSlice(t, wantSum, sum, 1e-5)
		table.Scatter(rows, x, v)
		require.InDeltaSlice(t, wantData, table.Data, 1e-5)
	})
}

func TestDenseDescend(t *testing.T) {
	eachDense(func(rng *rand.Rand, table kernel.Dense, rows []int32, x []float32) {
		sum := normals(rng, table.Width)
		state := kernel.AdaGrad{Squares: slices.Repeat([]float32{2}, len(table.Data)), Rate: 0.3}
		for _, decay := range normals(rng, 12) {
			state.Features = append(state.Features, kernel.Feature{Square: 3, WeightDecay: 0.2, Decay: decay})
		}
		weights := normals(rng, 12)
		want, wantWeights, squares, features := slices.Clone(table.Data), slices.Clone(weights), slices.Clone(state.Squares), slices.Clone(state.Features)
		for i, r := range rows {
			gradient := 0.7*x[i] + 0.2*weights[r]
			features[r].Square += gradient * gradient
			wantWeights[r] -= 0.3 * gradient / float32(math.Sqrt(float64(features[r].Square)))
			for f, v := range table.Row(int(r)) {
				at, gradient := int(r)*table.Width+f, 0.7*x[i]*(sum[f]-x[i]*v)+state.Features[r].Decay*v
				squares[at] += gradient * gradient
				want[at] -= 0.3 * gradient / float32(math.Sqrt(float64(squares[at])))
			}
		}
		table.Descend(&state, weights, rows, x, sum, 0.7)
		require.InDeltaSlice(t, wantWeights, weights, 1e-5)
		for r, feature := range features {
			require.InDelta(t, feature.Square, state.Features[r].Square, 1e-5)
		}
		require.InDeltaSlice(t, want, table.Data, 1e-5)
		require.InDeltaSlice(t, squares, state.Squares, 1e-4)
	})
}

func TestDenseMomentsAndShift(t *testing.T) {
	eachDense(func(rng *rand.Rand, table kernel.Dense, rows []int32, x []float32) {
		at, errors := table.Width-kernel.Lanes, normals(rng, 12)
		v, step := [kernel.Lanes]float32(normals(rng, 8)), [kernel.Lanes]float32(normals(rng, 8))
		wantData, wantErrors := slices.Clone(table.Data), slices.Clone(errors)
		var h [kernel.Lanes][]float32
		var listed []float32
		for i, r := range rows {
			listed = append(listed, errors[r])
			for a, q := range table.Row(int(r))[at:] {
				h[a] = append(h[a], x[i]*(q-x[i]*v[a]))
				wantErrors[r] += h[a][i] * step[a]
				wantData[int(r)*table.Width+at+a] += x[i] * step[a]
			}
		}
		moments := kernel.Moments{1}
		table.Moments(&moments, at, rows, x, errors, &v)
		for a := range h {
			require.InDelta(t, plainDot(h[a], listed), moments.Slope(a), 1e-4)
			for b := range h {
				require.InDelta(t, plainDot(h[a], h[b]), moments.Gram(a, b), 1e-4)
			}
		}
		table.Shift(at, rows, x, errors, &v, &step)
		require.InDeltaSlice(t, wantData, table.Data, 1e-5)
		require.InDeltaSlice(t, wantErrors, errors, 1e-5)
	})
}

func TestNetworkLearn(t *testing.T) {
	eachDense(func(rng *rand.Rand, input kernel.Dense, outputs []int32, _ []float32) {
		if len(outputs) == 0 {
			return
		}
		net := kernel.Network{Input: input, Output: kernel.Dense{Data: normals(rng, len(input.Data)), Width: input.Width}}
		wantIn, wantOut := input, net.Output
		wantIn.Data, wantOut.Data = slices.Clone(wantIn.Data), slices.Clone(wantOut.Data)
		var lessons kernel.Lessons
		for _, inputs := range [][]int32{{3, 5, 3}, {5}} {
			lessons.Rows = slices.Concat(lessons.Rows, inputs, outputs)
			lessons.Sizes = append(lessons.Sizes, int32(len(inputs)), int32(len(outputs)))
			hidden, gradient := make([]float32, input.Width), make([]float32, input.Width)
			for _, r := range inputs {
				kernel.Axpy(1/float32(len(inputs)), wantIn.Row(int(r)), hidden)
			}
			for n, r := range outputs {
				row := wantOut.Row(int(r))
				slope := 0.1 * float32(float64(1-min(n, 1))-1/(1+math.Exp(-float64(plainDot(row, hidden)))))
				kernel.Axpy(slope, row, gradient)
				kernel.Axpy(slope, hidden, row)
			}
			for _, r := range inputs {
				kernel.Axpy(1, gradient, wantIn.Row(int(r)))
			}
		}
		net.Learn(&lessons, 0.1)
		require.InDeltaSlice(t, wantIn.Data, net.Input.Data, 2e-3) // The logistic function is tabled.
		require.InDeltaSlice(t, wantOut.Data, net.Output.Data, 2e-3)
	})
}

func TestDotAndAxpy(t *testing.T) {
	rng := random.New(1)
	for n := range 40 {
		x, y := normals(rng, n), normals(rng, n+1)
		require.InDelta(t, plainDot(x, y), kernel.Dot(x, y), 1e-5)
		want := slices.Clone(y)
		for i := range x {
			want[i] += 3 * x[i]
		}
		kernel.Axpy(3, x, y)
		require.InDeltaSlice(t, want, y, 1e-5)
	}
}

func TestDenseRefusesBadRows(t *testing.T) {
	table, room := kernel.NewDense(2, 8), make([]float32, 16)
	for _, rows := range [][]int32{{2}, {0, -1}} {
		require.Panics(t, func() { table.Scatter(rows, room, room) })
		require.Panics(t, func() { table.Score(room, room[:2], rows, room) })
		require.Panics(t, func() {
			table.Descend(&kernel.AdaGrad{Squares: room, Features: make([]kernel.Feature, 2)}, room[:2], rows, room, room, 1)
		})
		require.Panics(t, func() { table.Moments(new(kernel.Moments), 0, rows, room, room[:2], new([8]float32)) })
		require.Panics(t, func() { table.Shift(0, rows, room, room[:2], new([8]float32), new([8]float32)) })
	}
	require.Panics(t, func() { kernel.Network{Input: table, Output: table}.Learn(&kernel.Lessons{Sizes: []int32{1, 1}}, 1) })
	require.Panics(t, func() { table.Dots(room, []int32{0}, make([]float32, 7)) })
	require.Panics(t, func() { table.Descend(&kernel.AdaGrad{Squares: room}, room[:2], []int32{0}, room, room, 1) })
	require.Panics(t, func() { table.Shift(8, []int32{0}, room, room[:2], new([8]float32), new([8]float32)) })
}
