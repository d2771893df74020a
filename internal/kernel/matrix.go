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
				i += mulAddTiles(c.Data[i*c.RowStep+j:], a.Data[i*a.RowStep+k*a.ColStep:], block,
					c.RowStep, a.RowStep, a.ColStep, b.RowStep, c.Rows-i, depth, panels)
			}
		}
	}
}

// mulAddTiles is [MulAdd] for as many of the first rows as stay in registers. It
// returns their number.
func mulAddTiles(c, a, b []float64, cRow, aRow, aCol, bRow, rows, depth, panels int) int {
	switch {
	case useAVX512 && rows >= 8:
		paired := panels &^ 1
		if paired > 0 {
			mulAddTilesWideAVX512(c, a, b, cRow, aRow, aCol, bRow, depth, paired)
		}
		if paired < panels {
			mulAddTilesAVX512(c[paired*Panel:], a, b[paired*Panel:], cRow, aRow, aCol, bRow, depth, 1)
		}
		return 8
	case useAVX2 && rows >= 4:
		mulAddTilesAVX2(c, a, b, cRow, aRow, aCol, bRow, depth, panels)
		return 4
	case useAVX2: // A tile of four copies of the row.
		mulAddTilesAVX2(c, a, b, 0, 0, aCol, bRow, depth, panels)
		return 1
	}
	if rows == 1 {
		cRow, aRow = 0, 0
	}
	for j := 0; j < panels*Panel; j += 4 {
		mulAddTile((*[4]float64)(c[j:]), (*[4]float64)(c[cRow+j:]), a[:(depth-1)*aCol+1], a[aRow:], b[j:], aCol, bRow, depth)
	}
	return min(rows, 2)
}

// mulAddTile is the portable tile: two rows of four sums, which fit in the
// registers of any 64-bit processor.
func mulAddTile(upper, lower *[4]float64, a0, a1, b []float64, aCol, bRow, depth int) {
	u0, u1, u2, u3, l0, l1, l2, l3 := upper[0], upper[1], upper[2], upper[3], lower[0], lower[1], lower[2], lower[3]
	a1 = a1[:len(a0)]
	for at, bt := 0, 0; depth > 0; at, bt, depth = at+aCol, bt+bRow, depth-1 {
		x0, x1 := a0[at], a1[at]
		y := b[bt]
		u0, l0 = u0+x0*y, l0+x1*y
		y = b[bt+1]
		u1, l1 = u1+x0*y, l1+x1*y
		y = b[bt+2]
		u2, l2 = u2+x0*y, l2+x1*y
		y = b[bt+3]
		u3, l3 = u3+x0*y, l3+x1*y
	}
	upper[0], upper[1], upper[2], upper[3], lower[0], lower[1], lower[2], lower[3] = u0, u1, u2, u3, l0, l1, l2, l3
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

// AddRoots adds √(value + shift) to the total beside each value, and returns the
// sum of those roots. A root of no more than noise counts as zero.
func AddRoots(totals, values []float64, shift, noise float64) (sum float64) {
	if len(totals) < len(values) {
		panic("kernel: AddRoots on too few totals")
	}
	if whole := len(values) / Panel * Panel; useAVX2 && whole > 0 {
		var lanes [Panel]float64
		addRootsAVX2(totals, values[:whole], shift, noise, &lanes)
		for _, lane := range lanes {
			sum += lane
		}
		totals, values = totals[whole:], values[whole:]
	}
	for j, v := range values {
		if v += shift; v > noise {
			root := math.Sqrt(v)
			totals[j], sum = totals[j]+root, sum+root
		}
	}
	return sum
}
