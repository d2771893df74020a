package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/report/chart"
)

// MostUsed charts the n services that the most compositions use. It has no bars if none is used.
func MostUsed(cat *catalog.Catalog, n int) chart.Bars {
	return largest("Most used services", uses(cat), n, cat.Label)
}

// Categories charts the n categories with the most services. It has no bars if no service has one.
func Categories(cat *catalog.Catalog, n int) chart.Bars {
	return largest("Largest categories", categorySizes(cat), n, func(name string) string { return name })
}

func uses(cat *catalog.Catalog) map[int]int {
	counts := map[int]int{}
	cat.Usage().DoNonZero(func(_, service int, _ float64) { counts[service]++ })
	return counts
}

func categorySizes(cat *catalog.Catalog) map[string]int {
	counts := map[string]int{}
	for _, s := range cat.Services() {
		counts[s.Category]++
	}
	delete(counts, "")
	return counts
}

func largest[K cmp.Ordered](title string, counts map[K]int, n int, label func(K) string) chart.Bars {
	keys := slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	bars := chart.Bars{Title: title}
	for _, key := range keys[:max(0, min(n, len(keys)))] {
		bars.Labels, bars.Values = append(bars.Labels, label(key)), append(bars.Values, float64(counts[key]))
	}
	return bars
}

// Growth charts how many services and compositions were published in each year,
// or each month or day of a short history. Without two different dates it
// fails with [fault.ErrUnsupported].
func Growth(cat *catalog.Catalog) (chart.Lines, error) {
	var services, compositions []time.Time
	for _, s := range cat.Services() {
		services = append(services, s.Published)
	}
	for _, c := range cat.Compositions() {
		compositions = append(compositions, c.Published)
	}
	services, compositions = slices.DeleteFunc(services, time.Time.IsZero), slices.DeleteFunc(compositions, time.Time.IsZero)
	p := newPeriods(slices.Concat(services, compositions))
	if p.count < 2 {
		return chart.Lines{}, fault.Errorf(fault.ErrUnsupported, "report: growth needs records with different published dates")
	}
	lines := chart.Lines{X: p.axisName(), Y: fmt.Sprintf("published in each %s", p.unit.name)}
	add := func(name string, days []time.Time) {
		series := chart.Series{Name: name, X: p.positions(), Y: make([]float64, p.count)}
		for _, day := range days {
			series.Y[p.index(day)]++
		}
		if len(days) > 0 {
			lines.Series = append(lines.Series, series)
		}
	}
	add("Services", services)
	add("Compositions", compositions)
	return lines, nil
}

func (r *Report) addOverview(_ context.Context, cat *catalog.Catalog, _ Config) (err error) {
	const rows = 12
	r.page.Counts = []count{
		{"Services", len(cat.Services())},
		{"Categories", len(categorySizes(cat))},
		{"Compositions", len(cat.Compositions())},
		{"Services in use", len(uses(cat))},
	}
	r.page.Unknown = len(cat.Warnings())
	r.page.MostUsed, r.page.Categories = r.barList("most-used", MostUsed(cat, rows)), r.barList("categories", Categories(cat, rows))
	growth, lack := Growth(cat)
	r.page.Growth, err = r.dated("growth", growth, lack, "services or compositions")
	return err
}
