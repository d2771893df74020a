package kernel

import (
	"math"
	"slices"
)

//go:generate go run -C ../../tools ./matrix -pkg kernel -out ../internal/kernel/matrix_amd64.s -stubs ../internal/kernel/matrix_amd64.go

// Panel is the number of columns that [MulAdd] computes at a time.
const Panel = 8

// Matrix is a view of float64 values: entry (i, j) is Data[i*RowStep+j*ColStep].
type Matrix struct {
	Data             []float64
	Rows, Cols       int
	RowStep, ColStep int
}

// NewMatrix returns a matrix of zeros, stored by rows.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{make([]float64, rows*cols), rows, cols, cols, 1}
}

// Panels rounds a number of columns up to whole panels.
func Panels(cols int) int { return (cols + Panel - 1) / Panel * Panel }

// T returns the transpose, which shares m's memory.
func (m Matrix) T() Matrix { return Matrix{m.Data, m.Cols, m.Rows, m.ColStep, m.RowStep} }

// RowRange returns rows lo to hi, which share m's memory.
func (m Matrix) RowRange(lo, hi int) Matrix {
	m.Data, m.Rows = m.Data[min(lo*m.RowStep, len(m.Data)):], hi-lo
	return m
}

// ColRange returns columns lo to hi, which share m's memory.
func (m Matrix) ColRange(lo, hi int) Matrix { return m.T().RowRange(lo, hi).T() }

// Row returns row i of a matrix that is stored by rows.
func (m Matrix) Row(i int) []float64 { return m.Data[i*m.RowStep:][:m.Cols] }

// Clear zeroes a matrix that is stored by rows.
func (m Matrix) Clear() {
	for i := range m.Rows {
		clear(m.Row(i))
	}
}

// Copy sets m to src, which has the same shape.
func (m Matrix) Copy(src Matrix) {
	for i := range m.Rows {
		to, from := m.Data[i*m.RowStep:], src.Data[i*src.RowStep:]
		if m.ColStep == 1 && src.ColStep == 1 {
			copy(to[:m.Cols], from[:m.Cols])
			continue
		}
		for j := range m.Cols {
			to[j*m.ColStep] = from[j*src.ColStep]
		}
	}
}

func (m Matrix) inBounds() bool {
	return m.RowStep >= 0 && m.ColStep >= 0 && (m.Rows-1)*m.RowStep+(m.Cols-1)*m.ColStep < len(m.Data)
}

// MulAdd adds the product of a and b to c. Both b and c are stored by rows and
// have whole panels of columns. Each entry is summed in one order, so its bits
// do not depend on how a caller divides the rows.
func MulAdd(c, a, b Matrix) {
	if a.Rows != c.Rows || a.Cols != b.Rows || b.Cols != c.Cols || c.Cols%Panel != 0 || b.ColStep != 1 || c.ColStep != 1 {
		panic("kernel: MulAdd on mismatched matrices")
	}
	if c.Rows <= 0 || c.Cols <= 0 || a.Cols <= 0 {
		return
	}
	if !a.inBounds() || !b.inBounds() || !c.inBounds() {
		panic("kernel: MulAdd past the end of a matrix")
	}
	const blockCols, blockDepth = 64, 256 // A block of b stays in the second-level cache.
	for j := 0; j < c.Cols; j += blockCols {
		panels := min(blockCols, c.Cols-j) / Panel
		for k := 0; k < a.Cols; k += blockDepth {
			depth, block := min(blockDepth, a.Cols-k), b.Data[k*b.RowStep+j:]
			for i := 0; i < c.Rows; {
				rows := tileRows
				if c.Rows-i < tileRows {
					rows = 1
				}
				mulAddTiles(c.Data[i*c.RowStep+j:], a.Data[i*a.RowStep+k*a.ColStep:], block,
					c.RowStep, a.RowStep, a.ColStep, b.RowStep, rows, depth, panels)
				i += rows
			}
		}
	}
}

// tileRows is the height of the tile of c that stays in registers.
const tileRows = 4

// mulAddTiles is [MulAdd] for one row, or for tileRows of them.
func mulAddTiles(c, a, b []float64, cRow, aRow, aCol, bRow, rows, depth, panels int) {
	if useAVX2 {
		if rows == 1 { // A tile of four copies of it.
			cRow, aRow = 0, 0
		}
		mulAddTilesAVX2(c, a, b, cRow, aRow, aCol, bRow, depth, panels)
		return
	}
	for i := range rows {
		for j := 0; j < panels*Panel; j += Panel {
			out := (*[Panel]float64)(c[i*cRow+j:])
			s0, s1, s2, s3, s4, s5, s6, s7 := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
			for k, at, bt := 0, i*aRow, j; k < depth; k, at, bt = k+1, at+aCol, bt+bRow {
				x, y := a[at], b[bt:bt+Panel:bt+Panel]
				s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
				s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
			}
			*out = [Panel]float64{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}

// Gather adds to dst, for each n, weights[n] times row rows[n] of b: one row of
// the product of a sparse matrix and b. As in [MulAdd], b is stored by rows and
// has whole panels of columns.
func Gather(dst []float64, rows []int32, weights []float64, b Matrix) {
	if len(dst) != b.Cols || b.Cols%Panel != 0 || len(rows) != len(weights) || b.ColStep != 1 || b.Rows < 0 || !b.inBounds() {
		panic("kernel: Gather on mismatched arguments")
	}
	if useAVX2 && len(rows) > 0 && len(dst) > 0 {
		if !gatherAVX2(dst, rows, weights, b.Data, b.RowStep, b.Rows) {
			panic("kernel: Gather of a row that the matrix lacks")
		}
		return
	}
	for j := 0; j < len(dst); j += Panel {
		out := (*[Panel]float64)(dst[j:])
		s0, s1, s2, s3, s4, s5, s6, s7 := out[0], out[1], out[2], out[3], out[4], out[5], out[6], out[7]
		for n, row := range rows {
			x, y := weights[n], (*[Panel]float64)(b.Data[int(row)*b.RowStep+j:])
			s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
		}
		*out = [Panel]float64{s0, s1, s2, s3, s4, s5, s6, s7}
	}
}

// Rotate replaces x and y by cos·x + sin·y and cos·y − sin·x. Both have the
// same whole number of panels.
func Rotate(x, y []float64, cos, sin float64) {
	if len(x) != len(y) || len(x)%Panel != 0 {
		panic("kernel: Rotate on mismatched rows")
	}
	if useAVX2 && len(x) > 0 {
		rotateAVX2(x, y, cos, sin)
		return
	}
	for i, u := range x {
		x[i], y[i] = cos*u+sin*y[i], cos*y[i]-sin*u
	}
}

// LeastTwo returns the place of the first least of values, that value, and the
// next least. One that is missing is +Inf.
func LeastTwo(values []float64) (at int, least, next float64) {
	least, next = math.Inf(1), math.Inf(1)
	rest := values
	if whole := len(values) / Panel * Panel; useAVX2 && whole > 0 {
		least, next = leastTwoAVX2(values[:whole], least)
		rest = values[whole:]
	}
	for _, v := range rest {
		if v < next {
			if next = v; v < least {
				least, next = v, least
			}
		}
	}
	return max(slices.Index(values, least), 0), least, next
}
