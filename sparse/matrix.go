// Package sparse provides a compressed-row matrix that is a gonum [mat.Matrix].
//
// Make one row by row with a [Builder], or from any matrix with [From]. A
// [Matrix] never changes, so goroutines may share it.
package sparse

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Matrix stores the entries of each row that are not zero, by rising column.
// Unlike gonum's matrices it may have no rows or no columns; like them, it
// panics when given an index out of range.
type Matrix struct {
	cols    int
	starts  []int // Row i is entries starts[i] to starts[i+1].
	columns []int32
	values  []float64
}

// Dims returns the numbers of rows and columns. A nil matrix has none.
func (m *Matrix) Dims() (rows, cols int) {
	if m == nil || len(m.starts) == 0 {
		return 0, 0
	}
	return len(m.starts) - 1, m.cols
}

// Rows returns the number of rows.
func (m *Matrix) Rows() int {
	rows, _ := m.Dims()
	return rows
}

// Cols returns the number of columns.
func (m *Matrix) Cols() int {
	_, cols := m.Dims()
	return cols
}

// NNZ returns the number of stored entries.
func (m *Matrix) NNZ() int { return len(m.values) }

// Row returns the columns and values of row i. They are the matrix's own
// memory and must not be changed.
func (m *Matrix) Row(i int) (columns []int32, values []float64) {
	lo, hi := m.starts[i], m.starts[i+1]
	return m.columns[lo:hi:hi], m.values[lo:hi:hi]
}

// At returns the entry at row i and column j.
func (m *Matrix) At(i, j int) float64 {
	if j < 0 || j >= m.cols {
		panic(mat.ErrColAccess)
	}
	columns, values := m.Row(i)
	if n, found := slices.BinarySearch(columns, int32(j)); found {
		return values[n]
	}
	return 0
}

// T returns the transpose as a view. [Matrix.Transpose] makes one that can be read by rows.
func (m *Matrix) T() mat.Matrix { return mat.Transpose{Matrix: m} }

// DoRowNonZero calls fn for each stored entry of row i.
func (m *Matrix) DoRowNonZero(i int, fn func(i, j int, v float64)) {
	columns, values := m.Row(i)
	for n, j := range columns {
		fn(i, int(j), values[n])
	}
}

// DoNonZero calls fn for each stored entry, row by row.
func (m *Matrix) DoNonZero(fn func(i, j int, v float64)) {
	for i := range m.Rows() {
		m.DoRowNonZero(i, fn)
	}
}
