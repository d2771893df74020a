// Package points reads a caller's matrix, dense or sparse, as a set of points,
// and gives both forms the few operations that geometric methods need.
package points

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/sparse"
)

// Largest bounds the size of a coordinate or distance, so that sums of fourth
// powers stay finite.
const Largest = 1e60

// Set holds a point a row. It may share the caller's memory, and never writes to it.
type Set struct {
	Len, Dims int
	dense     kernel.Matrix
	sparse    *sparse.Matrix // Nil when the set is dense.
}

// Read checks m and returns its rows. If columns is above zero, m must have that many.
func Read(what string, m mat.Matrix, columns int) (Set, error) {
	if err := check.Shape(what, m, columns); err != nil {
		return Set{}, err
	}
	var s Set
	switch m := m.(type) {
	case *mat.Dense:
		s = Dense(View(m))
	case mat.RowNonZeroDoer:
		rows, err := sparse.From(m.(mat.Matrix))
		if err != nil {
			return Set{}, err
		}
		s = Sparse(rows)
	default:
		s = Dense(View(mat.DenseCopyOf(m)))
	}
	for i := range s.Len {
		cols, values := s.entries(i)
		for j, v := range values {
			if !(math.Abs(v) <= Largest) {
				if cols != nil {
					j = int(cols[j])
				}
				return Set{}, fault.Errorf(fault.ErrValue, "%s: row %d, column %d holds %v, which is not a number within ±%g", what, i, j, v, Largest)
			}
		}
	}
	return s, nil
}

// View returns m's own memory as a kernel matrix.
func View(m *mat.Dense) kernel.Matrix {
	raw := m.RawMatrix()
	return kernel.Matrix{Data: raw.Data, Rows: raw.Rows, Cols: raw.Cols, RowStep: raw.Stride, ColStep: 1}
}

// Export copies a matrix that is not empty into one for callers.
func Export(m kernel.Matrix) *mat.Dense {
	out := mat.NewDense(m.Rows, m.Cols, nil)
	View(out).Copy(m)
	return out
}

// Padded copies m into a matrix of whole panels, fit to multiply a set by.
func Padded(m kernel.Matrix) kernel.Matrix {
	out := kernel.NewMatrix(m.Rows, kernel.Panels(m.Cols))
	out.ColRange(0, m.Cols).Copy(m)
	return out
}

// Dense returns the rows of m, unchecked.
func Dense(m kernel.Matrix) Set { return Set{Len: m.Rows, Dims: m.Cols, dense: m} }

// Sparse returns the rows of m, unchecked.
func Sparse(m *sparse.Matrix) Set { return Set{Len: m.Rows(), Dims: m.Cols(), sparse: m} }

// IsSparse reports whether the set stores only what is not zero.
func (s Set) IsSparse() bool { return s.sparse != nil }

// entries returns what is stored of point i. A dense point lists no columns.
func (s Set) entries(i int) (cols []int32, values []float64) {
	if s.IsSparse() {
		return s.sparse.Row(i)
	}
	return nil, s.dense.Row(i)
}

// T returns the transpose, which serves only to be multiplied.
func (s Set) T() Set {
	if s.IsSparse() {
		return Sparse(s.sparse.Transpose())
	}
	return Dense(s.dense.T())
}

// Select returns a copy of the given points.
func (s Set) Select(rows []int) Set {
	if s.IsSparse() {
		return Sparse(s.sparse.Select(rows))
	}
	out := kernel.NewMatrix(len(rows), s.Dims)
	for n, i := range rows {
		copy(out.Row(n), s.dense.Row(i))
	}
	return Dense(out)
}

// Normalize returns a set in which each point has length 1, or is zero. Dense
// points that have it already keep their bits, and their memory if all do.
func (s Set) Normalize() Set {
	if s.IsSparse() {
		return Sparse(s.sparse.Normalize())
	}
	others := slices.DeleteFunc(All(s.Len), func(i int) bool { return math.Abs(s.Square(i)-1) < Rounding })
	if len(others) > 0 {
		s = s.Select(All(s.Len))
	}
	for _, i := range others {
		Unit(s.dense.Row(i))
	}
	return s
}

// Unit scales v to length 1, unless it is zero.
func Unit(v []float64) {
	if length := math.Sqrt(floats.Dot(v, v)); length > 0 {
		floats.Scale(1/length, v)
	}
}

// Square returns the squared length of point i.
func (s Set) Square(i int) float64 {
	_, values := s.entries(i)
	return floats.Dot(values, values)
}

// AddTo adds scale times point i to sum.
func (s Set) AddTo(sum []float64, scale float64, i int) {
	cols, values := s.entries(i)
	if !s.IsSparse() {
		floats.AddScaled(sum, scale, values)
	}
	for n, j := range cols {
		sum[j] += scale * values[n]
	}
}

// Mean returns the mean of the points.
func (s Set) Mean() []float64 {
	mean := make([]float64, s.Dims)
	for i := range s.Len {
		s.AddTo(mean, 1, i)
	}
	for j := range mean {
		mean[j] /= float64(s.Len)
	}
	return mean
}

// Distance2 returns the squared distance from point i to a place whose own
// squared length is square.
func (s Set) Distance2(i int, place []float64, square float64) float64 {
	cols, values := s.entries(i)
	var sum float64
	if !s.IsSparse() {
		for j, v := range values {
			sum += (v - place[j]) * (v - place[j])
		}
		return sum
	}
	rest := square // What lies in the columns that the point lacks.
	for n, j := range cols {
		sum += (values[n] - place[j]) * (values[n] - place[j])
		rest -= place[j] * place[j]
	}
	return sum + Denoise(rest, square)
}

// Rounding is the share of two numbers' size below which their difference is noise.
const Rounding = 1e-14

// Denoise returns a difference of numbers of the given size, or zero where
// rounding alone could have produced it.
func Denoise(difference, size float64) float64 {
	if difference <= Rounding*size {
		return 0
	}
	return difference
}

// MulAdd adds to the rows of dst the products of the points from lo on with b.
// Both matrices have whole panels of columns.
func (s Set) MulAdd(dst kernel.Matrix, lo int, b kernel.Matrix) {
	if !s.IsSparse() {
		kernel.MulAdd(dst, s.dense.RowRange(lo, lo+dst.Rows), b)
		return
	}
	for i := range dst.Rows {
		cols, values := s.sparse.Row(lo + i)
		kernel.Gather(dst.Row(i), cols, values, b)
	}
}

// MulAddRows is [Set.MulAdd] for the listed points. Dense ones are first copied
// to scratch, which [Set.Scratch] made for at least as many.
func (s Set) MulAddRows(dst kernel.Matrix, rows []int, b, scratch kernel.Matrix) {
	for n, i := range rows {
		if cols, values := s.entries(i); s.IsSparse() {
			kernel.Gather(dst.Row(n), cols, values, b)
		} else {
			copy(scratch.Row(n), values)
		}
	}
	if !s.IsSparse() {
		kernel.MulAdd(dst, scratch.RowRange(0, len(rows)), b)
	}
}

// Scratch returns the room that [Set.MulAddRows] needs for so many points.
func (s Set) Scratch(rows int) kernel.Matrix {
	if s.IsSparse() {
		return kernel.Matrix{}
	}
	return kernel.NewMatrix(rows, s.Dims)
}

// Mul sets dst to the product of all the points with b.
func (s Set) Mul(ctx context.Context, workers int, dst, b kernel.Matrix) error {
	const chunk = 256
	return parallel.Ranges(ctx, workers, s.Len, chunk, func(_, lo, hi int) error {
		part := dst.RowRange(lo, hi)
		part.Clear()
		s.MulAdd(part, lo, b)
		return nil
	})
}

// All returns the numbers of n points: 0 to n−1.
func All(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}

// Matrix returns a set that is stored by rows, and not empty, as a gonum matrix
// on the same memory.
func (s Set) Matrix() mat.Matrix {
	if s.IsSparse() {
		return s.sparse
	}
	var m mat.Dense
	m.SetRawMatrix(blas64.General{Rows: s.Len, Cols: s.Dims, Stride: s.dense.RowStep, Data: s.dense.Data})
	return &m
}
