package eigen

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
)

const (
	// slabWidth is the number of basis vectors stored side by side. It is no
	// power of two, whose rows would compete for the same cache lines.
	slabWidth = 7 * Block
	rowChunk  = 512
)

// basis is a growing set of orthonormal columns.
type basis struct {
	n, size int // The length of a column, and how many there are, in whole blocks.
	slabs   []kernel.Matrix
	columns kernel.Matrix // Scratch: a block, transposed.
	rng     *rand.Rand
	workers int
}

// square is the triangular factor of a block, or a block of the band matrix.
type square [Block][Block]float64

func (q *basis) add(block kernel.Matrix) {
	if q.size%slabWidth == 0 {
		q.slabs = append(q.slabs, kernel.NewMatrix(q.n, slabWidth))
	}
	q.block(q.size).Copy(block)
	q.size += Block
}

// block returns the block that starts at the given column.
func (q *basis) block(start int) kernel.Matrix {
	return q.slabs[start/slabWidth].ColRange(start%slabWidth, start%slabWidth+Block)
}

// span is some neighbouring columns of the basis, and the number of the first.
type span struct {
	kernel.Matrix
	start int
}

func (q *basis) spans(from, to int) []span {
	var spans []span
	for from < to {
		offset := from % slabWidth
		width := min(slabWidth-offset, to-from)
		spans = append(spans, span{q.slabs[from/slabWidth].ColRange(offset, offset+width), from})
		from += width
	}
	return spans
}

// combine adds to dst the columns from the given one on, mixed by the rows of weights.
func (q *basis) combine(ctx context.Context, dst kernel.Matrix, from int, weights kernel.Matrix) error {
	spans := q.spans(from, from+weights.Rows)
	return parallel.Ranges(ctx, q.workers, q.n, rowChunk, func(_, lo, hi int) error {
		for _, s := range spans {
			kernel.MulAdd(dst.RowRange(lo, hi), s.RowRange(lo, hi), weights.RowRange(s.start-from, s.start-from+s.Cols))
		}
		return nil
	})
}

// project removes from w its parts along the columns from the given one on, and
// returns their sizes, negated.
func (q *basis) project(ctx context.Context, w kernel.Matrix, from int) (kernel.Matrix, error) {
	parts, spans := kernel.NewMatrix(q.size-from, Block), q.spans(from, q.size)
	err := parallel.For(ctx, q.workers, len(spans), func(_, i int) error {
		s := spans[i]
		kernel.MulAdd(parts.RowRange(s.start-from, s.start-from+s.Cols), s.T(), w)
		return nil
	})
	if err != nil {
		return parts, err
	}
	floats.Scale(-1, parts.Data)
	return parts, q.combine(ctx, w, from, parts)
}

// orthonormalize turns w into the basis's next block, and returns the upper
// triangle r for which w as given is the block times r. A length of at most
// noise counts as zero.
func (q *basis) orthonormalize(ctx context.Context, w kernel.Matrix, noise float64) (square, error) {
	r, _ := q.factor(w, noise)
	// One pass is enough unless it removes much of a column.
	for shortest := 0.0; shortest < 0.7; {
		if _, err := q.project(ctx, w, 0); err != nil {
			return r, err
		}
		var next square
		next, shortest = q.factor(w, 1e-10)
		for i := range Block {
			for j := range Block {
				r[i][j] *= next[i][i]
				for k := i + 1; k <= j; k++ {
					r[i][j] += next[i][k] * r[k][j]
				}
			}
		}
	}
	return r, nil
}

// factor is the QR factorisation of w, in place, by modified Gram-Schmidt. It
// also returns the shortest length that it scaled to 1. A column that vanishes
// is replaced at random, or left zero once the space is full.
func (q *basis) factor(w kernel.Matrix, noise float64) (r square, shortest float64) {
	q.columns.Copy(w.T())
	shortest = math.Inf(1)
	for j := range Block {
		column, room := q.columns.Row(j), q.n-q.size
		for i := range min(j, room) {
			r[i][j] = floats.Dot(q.columns.Row(i), column)
			floats.AddScaled(column, -r[i][j], q.columns.Row(i))
		}
		if j >= room {
			clear(column)
			continue
		}
		length := math.Sqrt(floats.Dot(column, column))
		if length > noise {
			r[j][j] = length
		} else {
			length = q.randomize(j)
		}
		floats.Scale(1/length, column)
		shortest = min(shortest, r[j][j])
	}
	w.T().Copy(q.columns)
	return r, shortest
}

// randomize draws scratch column j, orthogonal to those before it, and returns its length.
func (q *basis) randomize(j int) float64 {
	column := q.columns.Row(j)
	for i := range column {
		column[i] = q.rng.NormFloat64()
	}
	for i := range j {
		floats.AddScaled(column, -floats.Dot(q.columns.Row(i), column), q.columns.Row(i))
	}
	return floats.Norm(column, 2)
}
