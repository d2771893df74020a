package sparse_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/sparse"
)

// pair adds the same entries, in any order and with repeats that may cancel, to a matrix of each kind.
func pair(t *testing.T, rng *rand.Rand, rows, cols int) (*sparse.Matrix, *mat.Dense) {
	var b sparse.Builder
	dense := mat.NewDense(rows, cols, nil)
	for i := range rows {
		b.Grow(i)
		for range rng.IntN(2 * cols) {
			j, v := rng.IntN(cols), float64(rng.IntN(5)-2)
			b.Add(j, v)
			dense.Set(i, j, dense.At(i, j)+v)
		}
		b.EndRow()
	}
	m, err := b.Matrix(cols)
	require.NoError(t, err)
	return m, dense
}

// requireSame also checks that got stores no zero, and its columns in order.
func requireSame(t *testing.T, want mat.Matrix, got *sparse.Matrix) {
	t.Helper()
	require.True(t, mat.EqualApprox(want, got, 1e-12), "%v\n%v", mat.Formatted(want), mat.Formatted(got))
	last, count := -1, 0
	got.DoNonZero(func(i, j int, v float64) {
		require.NotZero(t, v)
		require.Greater(t, i*got.Cols()+j, last)
		last, count = i*got.Cols()+j, count+1
	})
	require.Equal(t, count, got.NNZ())
}

func reread(t *testing.T, m *sparse.Matrix) *sparse.Matrix {
	var file bytes.Buffer
	_, err := m.WriteTo(&file)
	require.NoError(t, err)
	m, err = sparse.Read(&file)
	require.NoError(t, err)
	return m
}

func TestOperationsMatchDenseOnes(t *testing.T) {
	rng := random.New(1)
	for range 200 {
		rows, cols := 1+rng.IntN(6), 1+rng.IntN(6)
		m, dense := pair(t, rng, rows, cols)
		requireSame(t, dense, m)
		requireSame(t, dense, reread(t, m))
		requireSame(t, dense.T(), m.Transpose())

		other, otherDense := pair(t, rng, cols, 1+rng.IntN(6))
		var product, mapped, unit mat.Dense
		product.Mul(dense, otherDense)
		requireSame(t, &product, m.Product(other))

		scale := func(i, j int, v float64) float64 { return v * float64(i-j) }
		mapped.Apply(scale, dense)
		requireSame(t, &mapped, m.Map(scale))
		unit.Apply(func(i, _ int, v float64) float64 { return v / max(mat.Norm(dense.RowView(i), 2), 1) }, dense)
		requireSame(t, &unit, m.Normalize())

		i := rng.IntN(rows)
		requireSame(t, mat.NewDense(2, cols, append(mat.Row(nil, i, dense), mat.Row(nil, 0, dense)...)), m.Select([]int{i, 0}))

		band := mat.NewDiagDense(rows, mat.Col(nil, 0, dense))
		for _, from := range []mat.Matrix{m, m.T(), dense, dense.T(), dense.ColView(0), band, mat.NewBandDense(rows, rows, 0, 0, mat.Col(nil, 0, dense))} {
			got, err := sparse.From(from)
			require.NoError(t, err)
			requireSame(t, from, got)
		}
	}
}

func TestNormalizeDoesNotOverflow(t *testing.T) {
	m, err := sparse.From(mat.NewDense(2, 2, []float64{3e300, 4e300, 3e-300, 4e-300}))
	require.NoError(t, err)
	requireSame(t, mat.NewDense(2, 2, []float64{0.6, 0.8, 0.6, 0.8}), m.Normalize())
}

func TestEmptyMatrices(t *testing.T) {
	built, err := new(sparse.Builder).Matrix(0)
	require.NoError(t, err)
	for _, m := range []*sparse.Matrix{built, {}} {
		for _, derived := range []*sparse.Matrix{m.Transpose(), m.Normalize(), m.Select(nil), m.Product(m), reread(t, m)} {
			require.Equal(t, []int{0, 0, 0}, []int{derived.Rows(), derived.Cols(), derived.NNZ()})
		}
	}
	for _, m := range []mat.Matrix{nil, (*sparse.Matrix)(nil), (*mat.Dense)(nil), (*mat.SymDense)(nil), mat.Transpose{}} {
		_, err := sparse.From(m)
		require.ErrorIs(t, err, fault.ErrEmpty)
	}
}

func TestWrongShapes(t *testing.T) {
	var b sparse.Builder
	for _, column := range []int{-1, 3, math.MaxInt} {
		b.Add(column, 1)
		b.EndRow()
		_, err := b.Matrix(3)
		require.ErrorIs(t, err, fault.ErrShape)
	}
	b.Add(0, 1)
	_, err := b.Matrix(3)
	require.ErrorContains(t, err, "EndRow")

	m, _ := pair(t, random.New(1), 2, 3)
	require.Panics(t, func() { m.At(0, 3) })
	require.Panics(t, func() { m.At(2, 0) })
	require.Panics(t, func() { m.Product(m) })
}

func TestReadRefusesBrokenStructure(t *testing.T) {
	m, err := sparse.From(mat.NewDense(1, 3, []float64{0, 7, 7}))
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = m.WriteTo(&file)
	require.NoError(t, err)
	const columns = "\x01\x00\x00\x00\x02"
	for _, edit := range [][2]string{{columns, "\x01\x00\x00\x00\x03"}, {columns, "\x02\x00\x00\x00\x02"}, {"\x04\x00\x04", "\x04\x00\x06"}} {
		body := strings.Replace(file.String()[modelfile.HeaderSize:], edit[0], edit[1], 1)
		_, err := sparse.Read(bytes.NewReader(modelfile.Seal([]byte(body))))
		require.ErrorContains(t, err, "a sparse matrix has a wrong")
	}
}
