package eigen

import (
	"cmp"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
)

// band is the lower half of a symmetric matrix with [Block] subdiagonals, and
// room for one more, where a rotation leaves its bulge.
type band [][Block + 2]float64

func (b band) at(i, j int) *float64 { return &b[i][i-j] }

// rotation turns the plane of coordinates p and p+1.
type rotation struct {
	p        int
	cos, sin float64
}

// spectrum is the eigensystem of a band matrix. The eigenvectors are kept as the
// rotations that make them, since only a few of their rows or columns are needed.
type spectrum struct {
	values    band // Diagonal, once solved.
	rotations []rotation
}

// solve diagonalises a copy of t, reusing s's memory: first down to one
// subdiagonal (Schwarz 1968), then by implicit QR steps with Wilkinson's shift.
func (s *spectrum) solve(t band) {
	s.values, s.rotations = append(s.values[:0], t...), s.rotations[:0]
	b, n := s.values, len(t)
	for j := range n {
		for i := min(j+Block, n-1); i > j+1; i-- {
			s.chase(i, j, Block, n)
		}
	}
	for hi := n - 1; hi > 0; {
		lo := hi
		for lo > 0 && !s.settle(lo) {
			lo--
		}
		if lo == hi {
			hi--
			continue
		}
		half, off := (b[hi-1][0]-b[hi][0])/2, b[hi][1]
		shift := b[hi][0] - off*off/(half+math.Copysign(math.Hypot(half, off), half))
		s.rotate(lo, b[lo][0]-shift, b[lo+1][1], 1, hi+1)
		s.chase(lo+2, lo, 1, hi+1)
	}
}

// settle zeroes the subdiagonal entry of row i if it is negligible, and reports
// whether it is zero. The matrix is scaled to entries of about 1.
func (s *spectrum) settle(i int) bool {
	b := s.values
	if math.Abs(b[i][1]) > 1e-16*(math.Abs(b[i][0])+math.Abs(b[i-1][0]))+1e-20 {
		return false
	}
	b[i][1] = 0
	return true
}

// chase zeroes entry (i, j), then each bulge that follows, down to row end.
func (s *spectrum) chase(i, j, width, end int) {
	for b := s.values; i < end && *b.at(i, j) != 0; i, j = i+width, i-1 {
		s.rotate(i-1, *b.at(i-1, j), *b.at(i, j), width, end)
		*b.at(i, j) = 0
	}
}

// rotate applies, on both sides, the rotation at p that turns (x, y) onto its first axis.
func (s *spectrum) rotate(p int, x, y float64, width, end int) {
	length := math.Sqrt(x*x + y*y)
	if length < 1e-150 { // The squares underflowed, and there is nothing to turn.
		return
	}
	b, cos, sin := s.values, x/length, y/length
	s.rotations = append(s.rotations, rotation{p, cos, sin})
	turn := func(u, v *float64) { *u, *v = cos**u+sin**v, cos**v-sin**u }
	for d := 1; d <= min(width, p); d++ {
		turn(&b[p][d], &b[p+1][d+1])
	}
	for i := p + 2; i < min(p+2+width, end); i++ {
		turn(b.at(i, p), b.at(i, p+1))
	}
	upper := b[p+1][1]
	turn(&b[p][0], &b[p+1][1])
	turn(&upper, &b[p+1][0])
	turn(&b[p][0], &upper)
	turn(&b[p+1][1], &b[p+1][0])
}

func (s *spectrum) value(i int) float64 { return s.values[i][0] }

// order lists the eigenvalues' positions, from the largest value down.
func (s *spectrum) order() []int {
	order := points.All(len(s.values))
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.value(j), s.value(i)) })
	return order
}

// ends returns a row for each eigenvector: its first [Block] entries, then its last.
func (s *spectrum) ends() kernel.Matrix {
	n := len(s.values)
	ends := kernel.NewMatrix(n, 2*Block)
	for j := range min(Block, n) {
		ends.Row(j)[j], ends.Row(n - 1 - j)[2*Block-1-j] = 1, 1
	}
	for _, r := range s.rotations {
		kernel.Rotate(ends.Row(r.p), ends.Row(r.p+1), r.cos, r.sin)
	}
	return ends
}

// vectors sets the columns of dst, which is zero, to the eigenvectors at the given positions.
func (s *spectrum) vectors(dst kernel.Matrix, positions []int) {
	for j, i := range positions {
		dst.Row(i)[j] = 1
	}
	for _, r := range slices.Backward(s.rotations) {
		kernel.Rotate(dst.Row(r.p), dst.Row(r.p+1), r.cos, -r.sin)
	}
}
