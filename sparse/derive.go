package sparse

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Transpose returns the transpose as a new matrix.
func (m *Matrix) Transpose() *Matrix {
	t := &Matrix{
		cols:    m.Rows(),
		starts:  make([]int, m.cols+1),
		columns: make([]int32, m.NNZ()),
		values:  make([]float64, m.NNZ()),
	}
	for _, j := range m.columns {
		t.starts[j+1]++
	}
	for j := range m.cols {
		t.starts[j+1] += t.starts[j]
	}
	next := slices.Clone(t.starts)
	m.DoNonZero(func(i, j int, v float64) {
		t.columns[next[j]], t.values[next[j]] = int32(i), v
		next[j]++
	})
	return t
}

// Map returns a matrix in which fn has replaced each stored entry. Entries that
// become zero are dropped.
func (m *Matrix) Map(fn func(i, j int, v float64) float64) *Matrix {
	out := m.emptyLike(m.Rows(), m.NNZ())
	keep := func(i, j int, v float64) {
		if v = fn(i, j, v); v != 0 {
			out.columns, out.values = append(out.columns, int32(j)), append(out.values, v)
		}
	}
	for i := range m.Rows() {
		m.DoRowNonZero(i, keep)
		out.starts = append(out.starts, len(out.values))
	}
	return out
}

// Normalize returns a matrix whose rows have Euclidean length 1, or are empty.
func (m *Matrix) Normalize() *Matrix {
	lengths := make([]float64, m.Rows())
	for i := range lengths {
		_, values := m.Row(i)
		lengths[i] = floats.Norm(values, 2)
	}
	return m.Map(func(i, _ int, v float64) float64 { return v / lengths[i] })
}

// Select returns a matrix of the given rows, in the given order.
func (m *Matrix) Select(rows []int) *Matrix {
	entries := 0
	for _, i := range rows {
		entries += m.starts[i+1] - m.starts[i]
	}
	out := m.emptyLike(len(rows), entries)
	for _, i := range rows {
		columns, values := m.Row(i)
		out.columns, out.values = append(out.columns, columns...), append(out.values, values...)
		out.starts = append(out.starts, len(out.values))
	}
	return out
}

// emptyLike returns a matrix as wide as m, with no rows yet and room for so many rows and entries.
func (m *Matrix) emptyLike(rows, entries int) *Matrix {
	return &Matrix{m.cols, make([]int, 1, rows+1), make([]int32, 0, entries), make([]float64, 0, entries)}
}
