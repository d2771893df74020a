package chart

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/spatial/r2"
)

const (
	nameSize   = 9
	lineHeight = 10.5
	swatchRoom = 9
)

// veil lies behind a name.
var veil = color.NRGBA{255, 255, 255, 225}

// nameplate is a region's name, and where it would best stand.
type nameplate struct {
	lines         []label
	anchor        r2.Vec
	width, height float64
	inside        bool
	marked        bool // It needs a swatch wherever it stands.
}

// nameplate puts the name on the region, a part a line for as many as it has
// room, if it has so many points that this hides few. Otherwise the name stands
// above, on one line.
func (r region) nameplate(dotRadius float64) nameplate {
	const many, mostLines = 60, 3
	top, bottom := r.middle.Y, r.middle.Y
	for _, v := range r.points {
		top, bottom = min(top, v.Y), max(bottom, v.Y)
	}
	plate, parts, room := nameplate{anchor: at(r.middle.X, top-dotRadius-lineHeight)}, []string{r.name}, 150.0
	if len(r.points) >= many {
		plate.anchor, plate.inside, parts, room = r.middle, true, strings.Split(r.name, ", "), 90
		parts = parts[:min(len(parts), mostLines, max(2, int((bottom-top)/lineHeight/1.6)))]
	}
	for _, part := range parts {
		l := newLabel(part, nameSize, room)
		plate.lines, plate.width = append(plate.lines, l), max(plate.width, l.width+4)
	}
	plate.height = lineHeight*float64(len(parts)) + 2
	return plate
}

// near is how many steps of the spiral a name may move, and still plainly belong to its region.
const near = 12

// place returns the first box along a spiral from the anchor that is free, with its step.
func (n nameplate) place(steps int, free func(box) bool) (b box, step int, ok bool) {
	const goldenAngle = 2.39996
	for i := range steps {
		sin, cos := math.Sincos(goldenAngle * float64(i))
		v := r2.Add(n.anchor, r2.Scale(3.5*math.Sqrt(float64(i)), at(cos, sin)))
		if b = (box{v.X - n.width/2, v.Y - n.height/2, n.width, n.height}); n.marked || i > near {
			b.x, b.width = b.x-swatchRoom, b.width+swatchRoom
		}
		if free(b) {
			return b, i, true
		}
	}
	return box{}, 0, false
}

// drawNames keeps each name clear of the others, and one that is not on its
// region clear of the dots if it can. A name gets a swatch of its colour unless
// it stands on its region, and no other region is there.
func drawNames(p pen, frame box, regions []region, dotRadius float64) {
	const far = 300
	var taken []box
	free := func(b box) bool { return frame.holds(b) && !slices.ContainsFunc(taken, b.overlaps) }
	bare := func(b box) bool {
		hides := func(v r2.Vec) bool {
			return b.overlaps(box{v.X - dotRadius, v.Y - dotRadius, 2 * dotRadius, 2 * dotRadius})
		}
		return free(b) && !slices.ContainsFunc(regions, func(r region) bool { return slices.ContainsFunc(r.points, hides) })
	}
	for k, r := range regions {
		plate := r.nameplate(dotRadius)
		intrudes := func(other region) bool {
			return slices.ContainsFunc(other.points, func(v r2.Vec) bool { return r2.Norm2(r2.Sub(v, plate.anchor)) < lineHeight*lineHeight })
		}
		plate.marked = !plate.inside || slices.ContainsFunc(regions[:k], intrudes) || slices.ContainsFunc(regions[k+1:], intrudes)
		b, step, ok := plate.place(far, free)
		if !ok || r.name == "" {
			continue
		}
		if !plate.inside {
			if better, i, ok := plate.place(near+1, bare); ok {
				b, step = better, i
			}
		}
		middle := b.x + b.width - plate.width/2
		for n, l := range plate.lines {
			y := b.y + 1 + lineHeight*float64(n)
			p.fill(box{middle - l.width/2 - 2, y, l.width + 4, lineHeight}, veil)
		}
		for n, l := range plate.lines {
			p.write(l, at(middle, b.y+1+lineHeight*(float64(n)+0.5)), centre, ink)
		}
		if plate.marked || step > near {
			y := b.y + b.height/2 // A square, which no one takes for a point.
			p.fill(box{b.x, y - lineHeight/2, swatchRoom, lineHeight}, veil)
			p.fill(box{b.x + 2, y - 3, 6, 6}, r.colour)
		}
		taken = append(taken, b)
	}
}
