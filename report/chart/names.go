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

// nameplate is a region's name, and where it would best stand.
type nameplate struct {
	lines         []label
	anchor        r2.Vec
	width, height float64
}

// nameplate puts the name on the region, a part a line, if the region has so
// many points that it hides few. Otherwise it stands above, on one line.
func (r region) nameplate(dotRadius float64) nameplate {
	const many, mostLines = 60, 3
	plate, parts, room := nameplate{anchor: r.middle}, strings.SplitN(r.name, ", ", mostLines), 90.0
	if len(r.points) < many {
		parts, room = []string{r.name}, 150
		for _, v := range r.points {
			plate.anchor.Y = min(plate.anchor.Y, v.Y-dotRadius-lineHeight)
		}
	}
	for _, part := range parts {
		l := newLabel(part, nameSize, room)
		plate.lines, plate.width = append(plate.lines, l), max(plate.width, l.width+6)
	}
	plate.height = lineHeight*float64(len(parts)) + 3
	return plate
}

// drawNames gives each name the first free place along a spiral from its
// anchor. One that had to move gets a swatch, to show whose it is.
func drawNames(p pen, frame box, regions []region, dotRadius float64) {
	const tries, goldenAngle, near = 300, 2.39996, 12
	var taken []box
	for _, r := range regions {
		plate := r.nameplate(dotRadius)
		for i := 0; i < tries && r.name != ""; i++ {
			sin, cos := math.Sincos(goldenAngle * float64(i))
			v := r2.Add(plate.anchor, r2.Scale(3.5*math.Sqrt(float64(i)), at(cos, sin)))
			b := box{v.X - plate.width/2, v.Y - plate.height/2, plate.width, plate.height}
			if i > near {
				b.x, b.width = b.x-swatchRoom, b.width+swatchRoom
			}
			if !frame.holds(b) || slices.ContainsFunc(taken, b.overlaps) {
				continue
			}
			p.fill(b, color.NRGBA{255, 255, 255, 200})
			if i > near {
				p.dots(r.colour, 2.75, at(b.x+6, v.Y))
			}
			for n, l := range plate.lines {
				p.write(l, at(v.X, b.y+1.5+lineHeight*(float64(n)+0.5)), centre, ink)
			}
			taken = append(taken, b)
			break
		}
	}
}
