package sparse

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
)

// Builder assembles a [Matrix] row by row. Its zero value is ready to use.
type Builder struct {
	m   Matrix
	row []entry // The row under way.
}

type entry struct {
	column int
	value  float64
}

// Grow makes room for n more entries, which saves copying when their number is known.
func (b *Builder) Grow(n int) {
	if n > 0 {
		b.m.columns, b.m.values = slices.Grow(b.m.columns, n), slices.Grow(b.m.values, n)
	}
}

// Add adds v to the entry at column j of the current row. Columns may come in
// any order and may repeat.
func (b *Builder) Add(j int, v float64) { b.row = append(b.row, entry{j, v}) }

// EndRow finishes the current row, which may be empty.
func (b *Builder) EndRow() {
	m := &b.m
	if m.starts == nil {
		m.starts = []int{0}
	}
	byColumn := func(x, y entry) int { return cmp.Compare(x.column, y.column) }
	if !slices.IsSortedFunc(b.row, byColumn) {
		slices.SortFunc(b.row, byColumn)
	}
	for n := 0; n < len(b.row); {
		sum := entry{column: b.row[n].column}
		for ; n < len(b.row) && b.row[n].column == sum.column; n++ {
			sum.value += b.row[n].value
		}
		if sum.column < 0 || sum.column >= math.MaxInt32 {
			sum.column = math.MaxInt32 // Beyond any width, so Matrix reports it.
		}
		if sum.value != 0 {
			m.columns = append(m.columns, int32(sum.column))
			m.values = append(m.values, sum.value)
		}
	}
	m.starts = append(m.starts, len(m.values))
	b.row = b.row[:0]
}

// Matrix returns the finished rows as a matrix with the given number of
// columns, and empties the builder. It fails if an entry lies outside them, or
// in a row that was not ended.
func (b *Builder) Matrix(cols int) (*Matrix, error) {
	m, unfinished := b.m, len(b.row) > 0
	if *b = (Builder{}); unfinished {
		return nil, fault.Errorf(fault.ErrShape, "sparse: the last row was not finished with EndRow")
	}
	if m.cols = cols; m.starts == nil {
		m.starts = []int{0}
	}
	if cols < 0 || cols > math.MaxInt32 || slices.ContainsFunc(m.columns, func(j int32) bool { return int(j) >= cols }) {
		return nil, fault.Errorf(fault.ErrShape, "sparse: an entry lies outside the matrix's %d columns", cols)
	}
	return &m, nil
}

// From returns m by rows: m itself if it is a *Matrix, and otherwise a copy.
// A [mat.RowNonZeroDoer] is read sparsely.
func From(m mat.Matrix) (*Matrix, error) {
	if v := reflect.ValueOf(m); m == nil || v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, fault.Errorf(fault.ErrEmpty, "sparse: the matrix is nil")
	}
	switch m := m.(type) {
	case *Matrix:
		return m, nil
	case mat.Transpose:
		inner, err := From(m.Matrix)
		if err != nil {
			return nil, err
		}
		return inner.Transpose(), nil
	}
	var b Builder
	add := func(_, j int, v float64) { b.Add(j, v) }
	rows, cols := m.Dims()
	if dense, isDense := m.(*mat.Dense); isDense {
		b.Grow(min(rows*cols, floats.Count(func(v float64) bool { return v != 0 }, dense.RawMatrix().Data)))
	}
	doer, isSparse := m.(mat.RowNonZeroDoer)
	for i := range rows {
		if isSparse {
			doer.DoRowNonZero(i, add)
		} else {
			for j := range cols {
				if v := m.At(i, j); v != 0 {
					b.Add(j, v)
				}
			}
		}
		b.EndRow()
	}
	return b.Matrix(cols)
}
