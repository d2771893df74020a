package chart

import (
	"cmp"
	"math"
	"slices"
)

// Bars is one horizontal bar for each label, from the top down, with its value at its end.
type Bars struct {
	Title  string
	Labels []string
	Values []float64
	// Width is in points, from 320 to 2,000. Default 720.
	Width float64
}

func (b Bars) picture() (picture, error) {
	width := widthOr(b.Width)
	if err := cmp.Or(requireCount("bars", len(b.Labels), len(b.Values)), requireFinite(b.Values...)); err != nil {
		return picture{}, err
	}
	const valueRoom = 56
	labels, widest := newLabels(b.Labels, width*0.4)
	top := below(b.Title)
	low, high := min(0, slices.Min(b.Values)), max(0, slices.Max(b.Values))
	x := newAxis(low, cmp.Or(high, low/1e9, 1), margin+widest+8, width-margin-valueRoom)
	return picture{width, top + rowHeight*float64(len(labels)) + margin, func(p pen) {
		p.title(b.Title)
		for i, v := range b.Values {
			y := top + rowHeight*(float64(i)+0.5)
			zero, end := x.place(0), x.place(v)
			p.write(labels[i], at(margin+widest, y), right, ink)
			p.fill(box{min(zero, end), y - 6, math.Abs(end - zero), 12}, hue(0))
			p.note(number(v), at(max(zero, end)+4, y), left)
		}
	}}, nil
}
