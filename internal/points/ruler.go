package points

import (
	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/kernel"
)

// Ruler measures squared distances from a set's points to many places at once,
// by one matrix product. It measures from an origin among the points, so that
// data far from zero keeps its precision:
//
//	|x − p|² = |x − o|² + |p − o|² + 2 o·(p − o) − 2 x·(p − o)
type Ruler struct {
	Set
	// Spread holds each point's squared distance from the origin.
	Spread []float64
	origin []float64
}

// NewRuler returns a ruler for s. A nil origin is the mean of a dense set, and
// zero for a sparse one.
func NewRuler(s Set, origin []float64) *Ruler {
	switch {
	case origin != nil:
	case s.IsSparse():
		origin = make([]float64, s.Dims)
	default:
		origin = s.Mean()
	}
	r := &Ruler{Set: s, Spread: make([]float64, s.Len), origin: origin}
	square := floats.Dot(origin, origin)
	for i := range r.Spread {
		r.Spread[i] = s.Distance2(i, origin, square)
	}
	return r
}

// Targets are places made ready for measuring.
type Targets struct {
	Len     int
	offsets kernel.Matrix // A column a place: −2 (p − o).
	bias    []float64     // |p − o|² + 2 o·(p − o).
}

// Aim prepares the rows of places as targets, reusing t's memory.
func (r *Ruler) Aim(t *Targets, places kernel.Matrix) {
	if t.Len = places.Rows; len(t.bias) != kernel.Panels(t.Len) {
		t.bias = make([]float64, kernel.Panels(t.Len))
		t.offsets = kernel.NewMatrix(r.Dims, len(t.bias))
	}
	for c := range places.Rows {
		var bias float64
		for j, p := range places.Row(c) {
			offset := p - r.origin[j]
			bias += offset * (offset + 2*r.origin[j])
			t.offsets.Data[j*t.offsets.RowStep+c] = -2 * offset
		}
		t.bias[c] = bias
	}
}

// Places returns the given points as the rows of a dense matrix.
func (s Set) Places(rows []int) kernel.Matrix {
	places := kernel.NewMatrix(len(rows), s.Dims)
	for n, i := range rows {
		s.AddTo(places.Row(n), 1, i)
	}
	return places
}

// Batch is the most points that a [Gauge] measures at a time.
const Batch = 64

// Gauge is one goroutine's room for measuring. Its zero value is ready to use.
type Gauge struct{ out, scratch kernel.Matrix }

// Range returns, for points lo to hi, a row of squared distances to the targets,
// each less the point's Spread. The rows last until the next call.
func (g *Gauge) Range(r *Ruler, t *Targets, lo, hi int) kernel.Matrix {
	out := g.start(t, hi-lo)
	r.MulAdd(out, lo, t.offsets)
	return out.ColRange(0, t.Len)
}

// Rows is [Gauge.Range] for the listed points.
func (g *Gauge) Rows(r *Ruler, t *Targets, rows []int) kernel.Matrix {
	if g.scratch.Cols != r.Dims {
		g.scratch = r.Scratch(Batch)
	}
	out := g.start(t, len(rows))
	r.MulAddRows(out, rows, t.offsets, g.scratch)
	return out.ColRange(0, t.Len)
}

func (g *Gauge) start(t *Targets, rows int) kernel.Matrix {
	if g.out.Cols != len(t.bias) {
		g.out = kernel.NewMatrix(Batch, len(t.bias))
	}
	for i := range rows {
		copy(g.out.Row(i), t.bias)
	}
	return g.out.RowRange(0, rows)
}
