package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"
)

// Sizes are in points.
const (
	pageWidth = 720
	margin    = 12
)

var (
	paper = color.NRGBA{255, 255, 255, 255}
	ink   = color.NRGBA{31, 35, 40, 255}
	muted = color.NRGBA{89, 99, 110, 255}
	faint = color.NRGBA{228, 231, 235, 255}
	// Okabe and Ito's palette, with grey for black and without the pale yellow.
	palette = []color.NRGBA{
		{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
		{86, 180, 233, 255}, {213, 94, 0, 255}, {110, 110, 110, 255},
	}
)

func hue(i int) color.NRGBA { return palette[i%len(palette)] }

// mix goes from a to b as t goes from 0 to 1.
func mix(a, b color.NRGBA, t float64) color.NRGBA {
	channel := func(x, y uint8) uint8 { return uint8(math.Round(float64(x) + t*(float64(y)-float64(x)))) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// box is a rectangle by its top left corner and its size.
type box struct{ x, y, width, height float64 }

func (b box) overlaps(o box) bool {
	return b.x < o.x+o.width && o.x < b.x+b.width && b.y < o.y+o.height && o.y < b.y+b.height
}

func (b box) holds(o box) bool {
	return b.x <= o.x && b.y <= o.y && o.x+o.width <= b.x+b.width && o.y+o.height <= b.y+b.height
}

// pen draws on a canvas with y running down from the top, as rows are read.
type pen struct {
	canvas        vg.Canvas
	width, height float64
}

func at(x, y float64) r2.Vec { return r2.Vec{X: x, Y: y} }

func (p pen) point(v r2.Vec) vg.Point {
	return vg.Point{X: vg.Length(v.X), Y: vg.Length(p.height - v.Y)}
}

func (p pen) path(points []r2.Vec) vg.Path {
	var path vg.Path
	path.Move(p.point(points[0]))
	for _, v := range points[1:] {
		path.Line(p.point(v))
	}
	return path
}

func (p pen) polygon(c color.Color, corners ...r2.Vec) {
	path := p.path(corners)
	path.Close()
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}

func (p pen) fill(b box, c color.Color) {
	p.polygon(c, at(b.x, b.y), at(b.x+b.width, b.y), at(b.x+b.width, b.y+b.height), at(b.x, b.y+b.height))
}

func (p pen) line(c color.Color, width float64, points ...r2.Vec) {
	p.canvas.SetColor(c)
	p.canvas.SetLineWidth(vg.Length(width))
	p.canvas.Stroke(p.path(points))
}

func (p pen) dots(c color.Color, radius float64, centres ...r2.Vec) {
	var path vg.Path
	for _, v := range centres {
		path.Move(p.point(at(v.X+radius, v.Y)))
		path.Arc(p.point(v), vg.Length(radius), 0, 2*math.Pi)
		path.Close()
	}
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}
