package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/gonum/stat"
)

// core returns the times between which most of the weight lies, if there is any.
func core(spread []Moment) []float64 {
	const tail = 0.1
	var times, weights []float64
	for _, m := range slices.SortedFunc(slices.Values(spread), func(a, b Moment) int { return cmp.Compare(a.Time, b.Time) }) {
		if m.Weight > 0 {
			times, weights = append(times, m.Time), append(weights, m.Weight)
		}
	}
	if times == nil {
		return nil
	}
	return []float64{stat.Quantile(tail, stat.Empirical, times, weights), stat.Quantile(1-tail, stat.Empirical, times, weights)}
}

// band draws weights over time as a smooth shape about the middle of a row, which its peak fills.
func (p pen) band(spread []Moment, x axis, row box, c color.NRGBA) {
	const step, blur, reach = 3, 3.0, 9 // The last two are in steps.
	heights := make([]float64, int(row.width/step)+1)
	for _, m := range spread {
		place := min(max((x.place(m.Time)-row.x)/step, -2*reach), float64(len(heights)+2*reach))
		for i := max(0, int(place)-reach); i < min(len(heights), int(place)+reach+1); i++ {
			z := (float64(i) - place) / blur
			heights[i] += max(0, m.Weight) * math.Exp(-z*z/2)
		}
	}
	peak := slices.Max(heights)
	if peak == 0 {
		return
	}
	outline := make([]r2.Vec, 2*len(heights))
	for i, h := range heights {
		middle, half := row.y+row.height/2, row.height/2*h/peak
		outline[i], outline[len(outline)-1-i] = at(row.x+step*float64(i), middle-half), at(row.x+step*float64(i), middle+half)
	}
	c.A = 60
	p.polygon(c, outline...)
}
