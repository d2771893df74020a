package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// router bends arrows so that they pass clear of other dots and of each other.
type router struct {
	frame box
	dots  []dot
	used  map[[2]int]bool // The small squares that earlier arrows cross.
}

func square(v r2.Vec) [2]int { return [2]int{int(v.X / 4), int(v.Y / 4)} }

// route returns the curve between two dots that meets the least on its way.
func (r router) route(from, to int) []r2.Vec {
	var best []r2.Vec
	least := math.Inf(1)
	for _, bend := range []float64{10, -10, 25, -25, 40, -40, 60, -60, 85, -85, 115, -115} {
		curve := parabola(r.dots[from].centre, r.dots[to].centre, bend)
		if cost := math.Abs(bend)/15 + r.cost(curve, from, to); cost < least {
			best, least = curve, cost
		}
	}
	for _, v := range best {
		r.used[square(v)] = true
	}
	return best
}

func (r router) cost(curve []r2.Vec, from, to int) (cost float64) {
	step := r2.Norm(r2.Sub(curve[1], curve[0]))
	for _, v := range curve {
		if r.used[square(v)] && !r.dots[from].within(4, v) {
			cost += step / 4
		}
		if !r.frame.holds(box{x: v.X, y: v.Y}) {
			cost += 10
		}
		for i, d := range r.dots {
			if i != from && i != to && d.within(5, v) {
				cost += 5
			}
		}
	}
	return cost
}

func (d dot) within(gap float64, v r2.Vec) bool {
	return r2.Norm2(r2.Sub(v, d.centre)) <= (d.radius+gap)*(d.radius+gap)
}

func parabola(from, to r2.Vec, bend float64) []r2.Vec {
	const steps = 64
	chord := r2.Sub(to, from)
	aside := r2.Scale(bend, r2.Unit(at(chord.Y, -chord.X)))
	curve := make([]r2.Vec, steps+1)
	for i := range curve {
		t := float64(i) / steps
		curve[i] = r2.Add(r2.Add(from, r2.Scale(t, chord)), r2.Scale(2*t*(1-t), aside))
	}
	return curve
}

// arrowhead draws a head on the rim of the dot at a curve's end, and returns the curve up to the head.
func (p pen) arrowhead(curve []r2.Vec, to dot, c color.Color, width float64) []r2.Vec {
	const head = 4.5
	end := slices.IndexFunc(curve, func(v r2.Vec) bool { return to.within(head+1, v) })
	if end >= 0 {
		curve = curve[:max(end, 1)]
	}
	heading := r2.Unit(r2.Sub(to.centre, curve[len(curve)-1]))
	tip := r2.Sub(to.centre, r2.Scale(to.radius+1, heading))
	base, side := r2.Sub(tip, r2.Scale(head, heading)), r2.Scale(head/3.0+width/2, at(heading.Y, -heading.X))
	p.polygon(c, tip, r2.Add(base, side), r2.Sub(base, side))
	return append(curve, base)
}
