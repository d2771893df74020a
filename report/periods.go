package report

import (
	"fmt"
	"slices"
	"time"
)

// unit is a length of calendar time.
type unit struct {
	name   string
	number func(time.Time) int // Consecutive periods have consecutive numbers.
	label  func(number int) string
}

const secondsADay = 24 * 60 * 60

var (
	years  = unit{"year", time.Time.Year, func(n int) string { return fmt.Sprint(n) }}
	months = unit{
		"month",
		func(t time.Time) int { return 12*t.Year() + int(t.Month()) - 1 },
		func(n int) string { return fmt.Sprintf("%d-%02d", n/12, n%12+1) },
	}
	days = unit{
		"day",
		func(t time.Time) int {
			return int(time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
		},
		func(n int) string { return time.Unix(int64(n)*secondsADay, 0).UTC().Format(time.DateOnly) },
	}
)

// periods cuts a history into equal parts.
type periods struct {
	unit         unit
	first, count int
}

// newPeriods takes the longest unit that gives several periods. A history of
// more than a century comes of placeholder dates, such as 9999-12-31, so only
// the years around the median get periods; the first and last take in the rest.
func newPeriods(dates []time.Time) periods {
	const several, reach = 4, 50
	if len(dates) == 0 {
		return periods{}
	}
	sorted := slices.SortedFunc(slices.Values(dates), time.Time.Compare)
	median := sorted[len(sorted)/2].Year()
	sorted = slices.DeleteFunc(sorted, func(t time.Time) bool { return t.Year() < median-reach || t.Year() > median+reach })
	var p periods
	for _, u := range []unit{years, months, days} {
		first := u.number(sorted[0])
		if p = (periods{u, first, max(first, u.number(sorted[len(sorted)-1])) - first + 1}); p.count >= several {
			break
		}
	}
	return p
}

func (p periods) index(t time.Time) int { return min(max(p.unit.number(t)-p.first, 0), p.count-1) }

func (p periods) labels() []string {
	labels := make([]string, p.count)
	for i := range labels {
		labels[i] = p.unit.label(p.first + i)
	}
	return labels
}

// positions returns the periods as numbers on the axis that axisName names.
func (p periods) positions() []float64 {
	positions := make([]float64, p.count)
	for i := range positions {
		if positions[i] = float64(i); p.unit.name == years.name {
			positions[i] += float64(p.first)
		}
	}
	return positions
}

func (p periods) axisName() string {
	if p.unit.name == years.name {
		return ""
	}
	return fmt.Sprintf("%ss after %s", p.unit.name, p.unit.label(p.first))
}
