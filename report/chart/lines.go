package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot/vg"

	"github.com/svcmine/svcmine/fault"
)

// Lines is one curve for each series, with its name beside its end.
type Lines struct {
	Title  string
	X, Y   string // What the axes measure.
	Series []Series
	// Width is in points, from 320 to 2,000. Default 720.
	Width float64
}

// Series is the points of one curve, in the order in which they are joined.
type Series struct {
	Name string
	X, Y []float64
}

func (l Lines) picture() (picture, error) {
	width := widthOr(l.Width)
	var xs, ys []float64
	var names []string
	for _, s := range l.Series {
		if len(s.X) != len(s.Y) || len(s.X) == 0 {
			return picture{}, fault.Errorf(fault.ErrShape, "chart: the series %.40q has %d values of X and %d of Y", s.Name, len(s.X), len(s.Y))
		}
		xs, ys, names = append(xs, s.X...), append(ys, s.Y...), append(names, s.Name)
	}
	if err := cmp.Or(requireCount("series", len(l.Series)), requireFinite(xs...), requireFinite(ys...)); err != nil {
		return picture{}, err
	}
	const tickRoom, footRoom = 48, 44
	labels, widest := newLabels(names, max(width/4, 70))
	top := below(l.Title) + rowHeight + 6
	bottom := top + max(220, nameGap*float64(len(labels)))
	low, high := slices.Min(ys), slices.Max(ys)
	if low > 0 && low < high/3 {
		low = 0
	}
	x := newAxis(slices.Min(xs), slices.Max(xs), margin+tickRoom, width-2*margin-widest-18)
	y := newAxis(low, high, bottom, top)
	return picture{width, bottom + footRoom, func(p pen) {
		p.title(l.Title)
		p.note(l.Y, at(margin, top-rowHeight), left)
		p.note(l.X, at((x.start+x.end)/2, bottom+30), centre)
		for _, t := range y.ticks(32, wholeStep(ys)) {
			p.line(faint, 0.75, at(x.start, t.place), at(x.end, t.place))
			p.note(t.text, at(x.start-6, t.place), right)
		}
		for _, t := range x.ticks(44, wholeStep(xs)) {
			p.line(muted, 0.75, at(t.place, bottom), at(t.place, bottom+4))
			p.note(t.text, at(t.place, bottom+14), centre)
		}
		l.drawSeries(p, x, y, labels)
	}}, nil
}

// wholeStep is the least step between ticks: 1 if all values are whole.
func wholeStep(values []float64) float64 {
	if slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		return 0
	}
	return 1
}

// nameGap is the least distance between the names of two series.
const nameGap = 13

func (l Lines) drawSeries(p pen, x, y axis, labels []label) {
	ends := make([]float64, len(l.Series))
	for i, s := range l.Series {
		ends[i] = y.place(s.Y[len(s.Y)-1])
	}
	dashes := [][]vg.Length{nil, {5, 2}, {1.5, 2}} // For when the colours run out.
	for i, height := range spread(ends, y.start) {
		s := l.Series[i]
		points := make([]r2.Vec, len(s.X))
		for j := range points {
			points[j] = at(x.place(s.X[j]), y.place(s.Y[j]))
		}
		p.canvas.SetLineDash(dashes[i/len(palette)%len(dashes)], 0)
		p.line(hue(i), 1.75, points...)
		if s.Name != "" {
			p.line(hue(i), 1.75, at(x.end+8, height), at(x.end+20, height))
		}
		p.canvas.SetLineDash(nil, 0)
		if len(points) <= 30 {
			p.dots(hue(i), 2.25, points...)
		}
		p.write(labels[i], at(x.end+24, height), left, ink)
	}
}

// spread moves heights apart by nameGap, keeping their order and staying above bottom.
func spread(heights []float64, bottom float64) []float64 {
	order := sortedIndices(len(heights), func(i, j int) int { return cmp.Compare(heights[i], heights[j]) })
	for n := 1; n < len(order); n++ {
		heights[order[n]] = max(heights[order[n]], heights[order[n-1]]+nameGap)
	}
	for _, i := range slices.Backward(order) {
		heights[i] = min(heights[i], bottom)
		bottom = heights[i] - nameGap
	}
	return heights
}

// sortedIndices returns 0 to n-1 in the given order; ties keep theirs.
func sortedIndices(n int, compare func(i, j int) int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, compare)
	return order
}
