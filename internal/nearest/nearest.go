// Package nearest finds the rows of a table that have the highest cosine to a vector, exactly.
package nearest

import (
	"context"
	"math"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/rank"
)

// Index is a table with its rows' lengths.
type Index struct {
	kernel.Dense
	inverse []float32
}

// New indexes a table, which it keeps.
func New(table kernel.Dense) Index {
	x := Index{table, make([]float32, len(table.Data)/table.Width)}
	for i := range x.inverse {
		if square := kernel.Dot(table.Row(i), table.Row(i)); square*0 != 0 {
			x.inverse[i] = float32(math.NaN())
		} else if square > 0 {
			x.inverse[i] = float32(1 / math.Sqrt(float64(square)))
		}
	}
	return x
}

// Len returns the number of rows.
func (x Index) Len() int { return len(x.inverse) }

// Inverse returns one over the length of row i: 0 for a zero row, and NaN if the length is not finite.
func (x Index) Inverse(i int) float32 { return x.inverse[i] }

// Unit returns row i scaled to length 1, unless it is zero.
func (x Index) Unit(i int) []float32 {
	unit := make([]float32, x.Width)
	kernel.Axpy(x.inverse[i], x.Row(i), unit)
	return unit
}

// Query asks for the nearest rows to each of several vectors.
type Query struct {
	Count   int                   // The number of vectors.
	Unit    func(q int) []float32 // Returns one, of length 1 or 0, as wide as the table.
	Top     int
	Allow   func(q, row int) bool
	Tie     func(i, j int) int // As for [rank.NewTop].
	Workers int
}

// Search returns the best allowed rows for each vector, with their cosines.
func (x Index) Search(ctx context.Context, query Query) ([][]rank.Item, error) {
	const batch, tile = 64, 64 // A batch of vectors passes over a tile of rows while it is in the cache.
	found := make([][]rank.Item, query.Count)
	return found, parallel.Ranges(ctx, query.Workers, query.Count, batch, func(_, lo, hi int) error {
		units, tops := make([][]float32, hi-lo), make([]*rank.Top, hi-lo)
		for n := range tops {
			units[n], tops[n] = query.Unit(lo+n), rank.NewTop(query.Top, query.Tie)
		}
		var rows [tile]int32
		var dots [tile]float32
		for first := 0; first < x.Len() && ctx.Err() == nil; first += tile {
			inverse := x.inverse[first:min(first+tile, x.Len())]
			for r := range inverse {
				rows[r] = int32(first + r)
			}
			for n, top := range tops {
				x.Dots(dots[:], rows[:len(inverse)], units[n])
				for r, scale := range inverse {
					if cosine := float64(dots[r] * scale); top.Admits(cosine) && query.Allow(lo+n, first+r) {
						top.Push(first+r, cosine)
					}
				}
			}
		}
		for n, top := range tops {
			found[lo+n] = top.Items()
		}
		return ctx.Err()
	})
}
