// Package eigen finds the largest eigenvalues of a symmetric matrix, and their
// vectors, from products with it alone.
//
// The method is block Lanczos with full reorthogonalisation (Golub and
// Underwood 1977). A block makes each pass over the matrix a matrix product,
// which runs several times as fast as single vectors do. The basis grows until
// the wanted pairs converge; on a small matrix it fills the space, and the
// answer is exact.
package eigen

import (
	"context"
	"math"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
)

// Block is the number of columns in each product.
const Block = kernel.Panel

const (
	// rounding is the share of the matrix's norm that counts as zero.
	rounding = 1e-13
	// exactSize is the size up to which the basis always fills the space.
	exactSize = 128
)

// Problem describes a matrix and what is wanted of it.
type Problem struct {
	// Size is the number of rows and columns.
	Size int
	// Mul sets y to the matrix times x. Both have Size rows and [Block] columns.
	Mul func(y, x kernel.Matrix) error
	// Want is the number of eigenvalues to find, at most Size.
	Want int
	// Tolerance bounds each residual |Av − λv|, as a share of |λ|.
	Tolerance float64
	Seed      uint64
	Workers   int
	Progress  progress.Func
}

// Solution holds those of the wanted eigenvalues that are clearly above zero.
type Solution struct {
	// Values fall from the largest.
	Values []float64
	// Vectors has a unit column for each value, with its largest entry positive,
	// and then unspecified ones up to a whole panel.
	Vectors kernel.Matrix
	// Negative is the total size of all the negative eigenvalues: exact for those
	// that converged, and estimated for the rest by Lanczos quadrature from the
	// random first block (Ubaru, Chen and Saad 2017).
	Negative float64
}

// lanczos is a run in progress.
type lanczos struct {
	Problem
	basis    basis
	t        band    // The matrix as seen from the basis.
	coupling square  // The part of the last product that lies outside the basis.
	norm     float64 // The largest entry of t.
	spectrum spectrum
	order    []int
	ends     kernel.Matrix
}

// Largest solves p.
func Largest(ctx context.Context, p Problem) (Solution, error) {
	if err := check.Memory("the eigenvectors", p.Size+32*p.Want, p.Want, 32); err != nil {
		return Solution{}, err
	}
	l := &lanczos{Problem: p}
	l.basis = basis{n: p.Size, columns: kernel.NewMatrix(Block, p.Size), rng: random.New(p.Seed), workers: p.Workers}
	x, y := kernel.NewMatrix(p.Size, Block), kernel.NewMatrix(p.Size, Block)
	if _, err := l.basis.orthonormalize(ctx, x, 0); err != nil {
		return Solution{}, err
	}
	nextCheck, lastSum := max(3*p.Want/2, 4*Block), 0.0
	for ; ; x, y = y, x {
		if err := l.step(ctx, y, x); err != nil {
			return Solution{}, err
		}
		size := len(l.t)
		p.Progress.Report(100*size/(size+2*p.Want), 100) // The end is not known ahead.
		if size < p.Size && (size < nextCheck || p.Size <= exactSize) {
			continue
		}
		l.decompose()
		nextCheck = size + size/10
		sum, converged, crowded := l.assess()
		if size == p.Size || converged && (!crowded || sum <= lastSum*(1+p.Tolerance)) {
			return l.solution(ctx)
		}
		if converged { // Further copies of a value emerge only slowly, from rounding.
			nextCheck, lastSum = 2*size, sum
		}
	}
}

// step adds block x to the basis, and leaves the next block in y.
func (l *lanczos) step(ctx context.Context, y, x kernel.Matrix) error {
	start := l.basis.size
	l.basis.add(x)
	if err := l.Mul(y, x); err != nil {
		return err
	}
	// In exact arithmetic the product has parts along the last two blocks only.
	parts, err := l.basis.project(ctx, y, max(0, start-Block))
	if err != nil {
		return err
	}
	for i := range min(Block, l.Size-start) {
		var row [Block + 2]float64
		for j := 0; j <= i; j++ {
			row[i-j] = -parts.Row(parts.Rows - Block + i)[j]
		}
		for j := i; j < Block; j++ {
			row[Block+i-j] = l.coupling[i][j]
		}
		for _, v := range row {
			l.norm = max(l.norm, math.Abs(v))
		}
		l.t = append(l.t, row)
	}
	l.coupling, err = l.basis.orthonormalize(ctx, y, rounding*l.norm/10)
	return err
}

// decompose finds the eigensystem of t, in units of l.norm.
func (l *lanczos) decompose() {
	scaled := make(band, len(l.t))
	for i, row := range l.t {
		for d, v := range row {
			if v != 0 {
				scaled[i][d] = v / l.norm
			}
		}
	}
	l.spectrum.solve(scaled)
	l.order, l.ends = l.spectrum.order(), l.spectrum.ends()
}

func (l *lanczos) value(i int) float64 { return l.spectrum.value(i) * l.norm }

// residual returns |Av − λv| for the pair at position i.
func (l *lanczos) residual(i int) float64 {
	var sum float64
	for _, row := range l.coupling {
		var entry float64
		for j, v := range l.ends.Row(i)[Block:] {
			entry += row[j] * v
		}
		sum += entry * entry
	}
	return math.Sqrt(sum)
}

// noise is the size below which an eigenvalue cannot be told from zero.
func (l *lanczos) noise() float64 {
	return 100 * rounding * max(l.value(l.order[0]), -l.value(l.order[len(l.order)-1]))
}

// assess returns the sum of the wanted values, whether all have converged, and
// whether one that is not the least repeats [Block] times. A block sees no more
// copies than it has columns, so others may then be missing.
func (l *lanczos) assess() (sum float64, converged, crowded bool) {
	wanted := l.order[:l.Want]
	least := max(l.value(wanted[l.Want-1]), 0)
	for n, i := range wanted {
		value := l.value(i)
		slack := l.Tolerance*math.Abs(value) + rounding*l.norm
		if l.residual(i) > slack {
			return 0, false, false
		}
		same := min(slack, 1e-8*value)
		crowded = crowded || n >= Block-1 && l.value(wanted[n-Block+1])-value <= same && value-least > same+l.noise()
		sum += math.Abs(value)
	}
	return sum, true, crowded
}

func (l *lanczos) solution(ctx context.Context) (Solution, error) {
	s := Solution{Negative: l.negative()}
	for _, i := range l.order[:l.Want] {
		if l.value(i) > l.noise() {
			s.Values = append(s.Values, l.value(i))
		}
	}
	found := len(s.Values)
	weights := kernel.NewMatrix(len(l.t), kernel.Panels(found))
	err := parallel.Ranges(ctx, l.Workers, found, slabWidth, func(_, lo, hi int) error {
		l.spectrum.vectors(weights.ColRange(lo, kernel.Panels(hi)), l.order[lo:hi])
		return nil
	})
	if err != nil {
		return s, err
	}
	s.Vectors = kernel.NewMatrix(l.Size, weights.Cols)
	if err := l.basis.combine(ctx, s.Vectors, 0, weights); err != nil {
		return s, err
	}
	fixSigns(s.Vectors)
	l.Progress.Report(100, 100)
	return s, nil
}

func (l *lanczos) negative() float64 {
	var sum float64
	for _, i := range l.order {
		size := -l.value(i)
		if size <= l.noise() {
			continue
		}
		copies := 1.0
		if l.residual(i) > size/1000 {
			copies = 0
			for _, v := range l.ends.Row(i)[:Block] {
				copies += v * v * float64(l.Size) / Block
			}
		}
		sum += copies * size
	}
	return sum
}

// fixSigns makes the largest entry of each column positive.
func fixSigns(m kernel.Matrix) {
	largest := make([]float64, m.Cols)
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			if math.Abs(v) > math.Abs(largest[j])*(1+1e-6) { // Of equals, the first.
				largest[j] = v
			}
		}
	}
	for i := range m.Rows {
		for j := range m.Cols {
			m.Row(i)[j] *= math.Copysign(1, largest[j])
		}
	}
}
