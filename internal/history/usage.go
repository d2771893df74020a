package history

import (
	"math"
	"slices"
	"time"

	"github.com/svcmine/svcmine/rank"
)

// Usage says how much one service has been used.
type Usage struct {
	Count  float32 // Compositions that use it.
	Fame   float32 // From 0 to 1: the root of its share of the compositions, recent and all, discounted when they are few.
	Recent float32 // Its share of the compositions, with the newest counting most.
	Last   float32 // The [History.Era] of its latest use.
	Alone  float32 // Compositions that use nothing else.
}

// summary is what is derived from the records alone, so files do not hold it.
type summary struct {
	live    int
	usage   []Usage // By service; those never used may lie past its end.
	popular []int32 // The most famous services.
	dates   []int64 // Evenly spaced quantiles of the compositions' dates.
}

// Usage returns how much a service has been used.
func (h *History) Usage(service int32) Usage {
	if int(service) < len(h.usage) {
		return h.usage[service]
	}
	return Usage{}
}

// Era places a date among those of the compositions: 0 is before the first, and
// 1 after the last. Counting compositions rather than days suits a history of any
// pace. An unknown date, and any date in a history without dates, is 0.5.
func (h *History) Era(date time.Time) float32 {
	if date.IsZero() || len(h.dates) == 0 {
		return 0.5
	}
	earlier, _ := slices.BinarySearch(h.dates, date.Unix())
	return float32(earlier) / float32(len(h.dates))
}

var decay = float64(6)

// freshness weighs a composition by its era: the newest counts 1.
func freshness(era float32) float32 { return float32(math.Exp(decay * float64(era-1))) }

func (h *History) summarize() {
	const quantiles = 256
	h.summary = summary{}
	var dates []int64
	services := 0
	for _, r := range h.records {
		if r == nil {
			continue
		}
		if h.live++; !r.Published.IsZero() {
			dates = append(dates, r.Published.Unix())
		}
		for _, service := range r.Uses {
			services = max(services, int(service)+1)
		}
	}
	slices.Sort(dates)
	for q := 0; q < quantiles && len(dates) > 0; q++ {
		h.dates = append(h.dates, dates[q*(len(dates)-1)/(quantiles-1)])
	}
	h.usage = make([]Usage, services)
	var total float32
	for _, r := range h.records {
		if r == nil {
			continue
		}
		era := h.Era(r.Published)
		fresh := freshness(era)
		total += fresh
		for _, service := range r.Uses {
			u := &h.usage[service]
			if u.Count, u.Recent, u.Last = u.Count+1, u.Recent+fresh, max(u.Last, era); len(r.Uses) == 1 {
				u.Alone++
			}
		}
	}
	popular := rank.NewTop(mostPopular, nil)
	for i := range h.usage {
		if u := &h.usage[i]; u.Count > 0 {
			u.Recent /= total
			share := (u.Count + u.Recent*float32(h.live)) / 2 / (float32(h.live) + fameDoubt)
			u.Fame = float32(math.Sqrt(float64(share)))
			popular.Push(i, float64(u.Fame))
		}
	}
	for _, item := range popular.Items() {
		h.popular = append(h.popular, int32(item.Index))
	}
}

const mostPopular = 200

var fameDoubt = float32(float64(20))

// Popular returns the most famous services, best first.
func (h *History) Popular() []int32 { return h.popular }
