package sparse

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Product returns m × other. Like gonum, it panics if their sizes do not fit.
func (m *Matrix) Product(other *Matrix) *Matrix {
	if m.cols != other.Rows() {
		panic(mat.ErrShape)
	}
	out := &Matrix{cols: other.cols, starts: make([]int, 1, m.Rows()+1)}
	sums, touched := make([]float64, other.cols), make([]bool, other.cols)
	var used []int32
	for i := range m.Rows() {
		m.DoRowNonZero(i, func(_, k int, x float64) {
			columns, values := other.Row(k)
			for n, j := range columns {
				if sums[j] += x * values[n]; !touched[j] {
					touched[j], used = true, append(used, j)
				}
			}
		})
		slices.Sort(used)
		for _, j := range used {
			if sums[j] != 0 {
				out.columns, out.values = append(out.columns, j), append(out.values, sums[j])
			}
			sums[j], touched[j] = 0, false
		}
		out.starts, used = append(out.starts, len(out.values)), used[:0]
	}
	return out
}
