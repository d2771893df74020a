// Package chart draws the plots of the report, as SVG or PNG.
//
// A chart is a plain struct of numbers and labels: [Bars], [Lines], [Heat],
// [Map] or [Graph]. Pass it to [Save], [WriteSVG] or [WritePNG]. Labels never
// overlap, and long ones are shortened. Colours are Okabe and Ito's, which
// colour-blind readers can tell apart. PNG has Latin, Greek and Cyrillic
// letters only; SVG uses the viewer's fonts.
package chart

import (
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/atomicfile"
)

// MaxRows is the most bars, series, rows or columns of cells, or nodes that a chart takes.
const MaxRows = 500

// Chart is one of this package's plots.
type Chart interface {
	picture() (picture, error)
}

// picture is a chart that has been checked and measured.
type picture struct {
	width, height float64
	draw          func(pen)
}

// widthOr returns a chart's width: the default, unless one that can be drawn is asked for.
func widthOr(asked float64) float64 {
	if !(asked > 0) {
		return pageWidth
	}
	return min(max(asked, 320), 2000)
}

// Save writes the chart to path atomically, as SVG or PNG by its extension.
func Save(path string, c Chart) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return atomicfile.Write(path, func(w io.Writer) error { return WriteSVG(w, c) })
	case ".png":
		return atomicfile.Write(path, func(w io.Writer) error { return WritePNG(w, c) })
	}
	return fault.Errorf(fault.ErrConfig, "chart: %q must end in .svg or .png", path)
}

// WritePNG writes the chart at two pixels a point.
func WritePNG(w io.Writer, c Chart) error {
	p, err := c.picture()
	if err != nil {
		return err
	}
	canvas := vgimg.NewWith(vgimg.UseWH(vg.Length(p.width), vg.Length(p.height)), vgimg.UseDPI(144))
	p.paint(canvas)
	_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

func (p picture) paint(canvas vg.Canvas) {
	pen := pen{canvas, p.width, p.height}
	pen.fill(box{0, 0, p.width, p.height}, paper)
	p.draw(pen)
}

// requireCount checks that there are from 1 to MaxRows things, and as many of each part.
func requireCount(what string, n int, parts ...int) error {
	for _, part := range parts {
		if part != n {
			return fault.Errorf(fault.ErrShape, "chart: there are %d %s but %d values for them", n, what, part)
		}
	}
	switch {
	case n == 0:
		return fault.Errorf(fault.ErrEmpty, "chart: there are no %s", what)
	case n > MaxRows:
		return fault.Errorf(fault.ErrLimit, "chart: there are %d %s; the limit is %d", n, what, MaxRows)
	}
	return nil
}

func requireFinite(values ...float64) error {
	const largest = 1e150 // So that differences and squares are finite too.
	for _, v := range values {
		if !(math.Abs(v) <= largest) {
			return fault.Errorf(fault.ErrValue, "chart: the value %v cannot be drawn", v)
		}
	}
	return nil
}
