package mds

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/eigen"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/points"
)

// readSquares sets dst to the squared distances in one row and the given columns.
func readSquares(dst []float64, distances mat.Matrix, row int, cols []int) error {
	var stored []float64
	if dense, ok := distances.(*mat.Dense); ok {
		stored = dense.RawRowView(row)
	}
	for n, col := range cols {
		var d float64
		if stored != nil {
			d = stored[col]
		} else {
			d = distances.At(row, col)
		}
		if !(d >= 0 && d <= points.Largest) {
			return fault.Errorf(fault.ErrValue, "mds: row %d, column %d holds %v, which is not a distance from 0 to %g", row, col, d, points.Largest)
		}
		dst[n] = d * d
	}
	return nil
}

// eachBatch passes the squared distances in the given rows and columns to do, a
// few rows at a time and from several goroutines.
func eachBatch(ctx context.Context, workers int, distances mat.Matrix, rows, cols []int, do func(batch []int, squares kernel.Matrix)) error {
	const size = 16
	scratch := make([]kernel.Matrix, parallel.Workers(workers))
	return parallel.Ranges(ctx, workers, len(rows), size, func(worker, lo, hi int) error {
		if scratch[worker].Data == nil {
			scratch[worker] = kernel.NewMatrix(size, len(cols))
		}
		for n, row := range rows[lo:hi] {
			if err := readSquares(scratch[worker].Row(n), distances, row, cols); err != nil {
				return err
			}
		}
		do(rows[lo:hi], scratch[worker].RowRange(0, hi-lo))
		return nil
	})
}

const (
	// tileSide keeps a tile in cache while it serves both halves of the matrix.
	tileSide = 120
	// lanes is the number of partial sums in a product. It is fixed, so that the
	// order of additions does not depend on the workers.
	lanes = 8
)

// gram is the matrix B of classical scaling. It stores the squared distances
// below the diagonal, in tiles, and centres them as it multiplies.
type gram struct {
	tiles   []tile
	sums    [lanes]kernel.Matrix
	centred kernel.Matrix
	workers int
}

type tile struct {
	kernel.Matrix
	row, col int // Of its first entry.
}

func newGram(ctx context.Context, distances mat.Matrix, landmarks []int, workers int) (*gram, error) {
	n := len(landmarks)
	g := &gram{centred: kernel.NewMatrix(n, eigen.Block), workers: workers}
	for lane := range g.sums {
		g.sums[lane] = kernel.NewMatrix(n, eigen.Block)
	}
	for row := 0; row < n; row += tileSide {
		for col := 0; col <= row; col += tileSide {
			g.tiles = append(g.tiles, tile{row: row, col: col})
		}
	}
	return g, parallel.For(ctx, workers, len(g.tiles), func(_, i int) error {
		t := &g.tiles[i]
		return t.read(distances, landmarks[t.row:min(n, t.row+tileSide)], landmarks[t.col:min(n, t.col+tileSide)])
	})
}

func (t *tile) read(distances mat.Matrix, rows, cols []int) error {
	t.Matrix = kernel.NewMatrix(len(rows), len(cols))
	for i, row := range rows {
		if t.row == t.col {
			cols = rows[:i+1]
		}
		if err := readSquares(t.Row(i), distances, row, cols); err != nil {
			return err
		}
	}
	// Distances that were computed in single precision are only nearly symmetric.
	var largest float64
	for i := range rows {
		largest = max(largest, t.Row(i)[0])
	}
	slack := 1e-6 * largest
	if _, ok := distances.(mat.Symmetric); !ok {
		if err := t.checkMirror(distances, rows, cols, slack); err != nil {
			return err
		}
	}
	for i := 0; t.row == t.col && i < len(rows); i++ {
		if t.Row(i)[i] > slack {
			return fault.Errorf(fault.ErrValue, "mds: point %d is %v from itself; distances need a zero diagonal", rows[i], distances.At(rows[i], rows[i]))
		}
		t.Row(i)[i] = 0
	}
	return nil
}

// checkMirror compares the tile with its image above the diagonal.
func (t *tile) checkMirror(distances mat.Matrix, rows, cols []int, slack float64) error {
	var image [tileSide]float64
	for j, col := range cols {
		if err := readSquares(image[:], distances, col, rows); err != nil {
			return err
		}
		for i, row := range rows {
			if row > col && math.Abs(image[i]-t.Data[i*t.RowStep+j]) > slack+1e-6*image[i] {
				return fault.Errorf(fault.ErrValue, "mds: the distance from point %d to %d is %v, but %v the other way",
					row, col, distances.At(row, col), distances.At(col, row))
			}
		}
	}
	return nil
}

// mulSquares sets y to the squared distances times x.
func (g *gram) mulSquares(ctx context.Context, y, x kernel.Matrix) error {
	err := parallel.For(ctx, g.workers, lanes, func(_, lane int) error {
		sum := g.sums[lane]
		clear(sum.Data)
		for _, t := range g.tiles[lane*len(g.tiles)/lanes : (lane+1)*len(g.tiles)/lanes] {
			kernel.MulAdd(sum.RowRange(t.row, t.row+t.Rows), t.Matrix, x.RowRange(t.col, t.col+t.Cols))
			kernel.MulAdd(sum.RowRange(t.col, t.col+t.Cols), t.T(), x.RowRange(t.row, t.row+t.Rows))
		}
		return nil
	})
	clear(y.Data)
	for _, sum := range g.sums {
		floats.Add(y.Data, sum.Data)
	}
	return err
}

// mul sets y to B times x.
func (g *gram) mul(ctx context.Context, y, x kernel.Matrix) error {
	copy(g.centred.Data, x.Data)
	centre(g.centred)
	err := g.mulSquares(ctx, y, g.centred)
	centre(y)
	floats.Scale(-0.5, y.Data)
	return err
}

// means returns the mean of each row of squared distances.
func (g *gram) means(ctx context.Context) ([]float64, error) {
	n := g.centred.Rows
	clear(g.centred.Data)
	floats.AddConst(1/float64(n), g.centred.Data)
	product := kernel.NewMatrix(n, eigen.Block)
	err := g.mulSquares(ctx, product, g.centred)
	return points.Export(product.ColRange(0, 1)).RawMatrix().Data, err
}

// centre subtracts from each column its mean.
func centre(m kernel.Matrix) { subtract(m, points.Dense(m).Mean()) }

// subtract subtracts row from each row of m.
func subtract(m kernel.Matrix, row []float64) {
	for i := range m.Rows {
		floats.Sub(m.Row(i), row)
	}
}
