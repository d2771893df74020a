package chart

import (
	"math"
	"strconv"
	"time"
)

// axis maps the values from low to high onto the places from start to end.
type axis struct{ low, high, start, end float64 }

func newAxis(low, high, start, end float64) axis {
	if high-low <= 1e-9*math.Abs(high)+1e-100 {
		pad := max(1, 1e-6*math.Abs(high))
		low, high = low-pad, high+pad
	}
	return axis{low, high, start, end}
}

func (a axis) place(v float64) float64 { return a.start + (v-a.low)/(a.high-a.low)*(a.end-a.start) }

// from returns the same scale, starting at another place.
func (a axis) from(start float64) axis {
	return axis{a.low + (start-a.start)/(a.end-a.start)*(a.high-a.low), a.high, start, a.end}
}

// tick is a round value on an axis.
type tick struct {
	value, place float64
	text         string
}

// ticks returns round values that stand at least gap apart, and differ by at least minStep.
func (a axis) ticks(gap, minStep float64) []tick {
	rough := max(minStep, (a.high-a.low)*gap/math.Abs(a.end-a.start))
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	step := 10 * power
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*power >= rough {
			step = multiple * power
		}
	}
	var ticks []tick
	for i := math.Ceil(a.low / step); i*step <= a.high+step/1e6; i++ {
		ticks = append(ticks, tick{i * step, a.place(i * step), strconv.FormatFloat(i*step+0, 'g', 7, 64)})
	}
	return ticks
}

// dateTicks returns the ticks of an axis in years: whole years, or days if it spans less than two.
func (a axis) dateTicks() []tick {
	if a.high-a.low >= 2 {
		return a.ticks(36, 1)
	}
	ticks := a.ticks(60, 1.0/366)
	for i, t := range ticks {
		year, part := math.Modf(t.value)
		ticks[i].text = time.Date(int(year), time.January, 1+int(366*part), 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
	}
	return ticks
}

// number prints a value to three digits, or to the unit if it has more.
func number(v float64) string {
	if size := math.Abs(v); size >= 100 && size < 1e9 {
		return strconv.FormatFloat(v, 'f', 0, 64)
	}
	return strconv.FormatFloat(v, 'g', 3, 64)
}
