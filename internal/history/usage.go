package history

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// Usage says how much one service has been used.
type Usage struct {
	Count  float32 // Compositions that use it.
	Alone  float32 // Those that use nothing else.
	Recent float32 // Its share of the compositions, with the newest counting most.
	Last   float32 // The [History.Era] of its latest use.
	Fame   float32 // From 0 to 1: the root of its share, old and recent, discounted when uses are few.
}

// summary is what is derived from the records alone, so files do not hold it.
type summary struct {
	live      int
	dates     []int64   // Evenly spaced quantiles of the compositions' dates.
	freshness []float32 // By slot: 1 for the newest compositions, and less for older ones.
	usage     []Usage   // By service; those never used may lie past its end.
	popular   []int32
	reuse     float32
}

// Usage returns how much a service has been used.
func (h *History) Usage(service int32) Usage {
	if int(service) < len(h.usage) {
		return h.usage[service]
	}
	return Usage{}
}

// Popular returns the services that have been used, by falling fame.
func (h *History) Popular() []int32 { return h.popular }

// Reuse estimates the chance that the next use is of a service used before, as
// Good and Turing do: the share of uses whose service has more than one.
func (h *History) Reuse() float32 { return h.reuse }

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

func (h *History) summarize() {
	const decay = 4 // The oldest composition counts e^-decay as much as the newest.
	living, services := h.Records(), 0
	for _, r := range living {
		if len(r.Uses) > 0 {
			services = max(services, int(slices.Max(r.Uses))+1)
		}
	}
	h.summary = summary{live: len(living), dates: quantiles(living), freshness: make([]float32, len(h.records)), usage: make([]Usage, services)}
	var total float64
	for slot, r := range h.records {
		if r == nil {
			continue
		}
		era := h.Era(r.Published)
		h.freshness[slot] = float32(math.Exp(decay * float64(era-1)))
		total += float64(h.freshness[slot])
		for _, service := range r.Uses {
			u := &h.usage[service]
			if u.Count, u.Recent, u.Last = u.Count+1, u.Recent+h.freshness[slot], max(u.Last, era); len(r.Uses) == 1 {
				u.Alone++
			}
		}
	}
	h.rate(float32(total))
}

// rate derives fame and reuse from the counts, given the sum of all freshness.
func (h *History) rate(freshness float32) {
	const doubt = 10 // Imagined compositions that use nothing known.
	var uses, repeated float64
	for service := range h.usage {
		u := &h.usage[service]
		if u.Count == 0 {
			continue
		}
		if uses += float64(u.Count); u.Count > 1 {
			repeated += float64(u.Count)
		}
		u.Recent /= freshness
		share := (u.Count + u.Recent*float32(h.live)) / 2 / float32(h.live+doubt)
		// One use says little: the discount is most of it.
		u.Fame = float32(math.Sqrt(float64(share))) * (u.Count - 0.75) / u.Count
		h.popular = append(h.popular, int32(service))
	}
	h.reuse = float32(repeated / (uses + 1))
	slices.SortFunc(h.popular, func(a, b int32) int { return cmp.Or(cmp.Compare(h.usage[b].Fame, h.usage[a].Fame), int(a-b)) })
}

func quantiles(records []*Record) []int64 {
	const count = 256
	var dates, chosen []int64
	for _, r := range records {
		if !r.Published.IsZero() {
			dates = append(dates, r.Published.Unix())
		}
	}
	slices.Sort(dates)
	for q := 0; q < count && len(dates) > 0; q++ {
		chosen = append(chosen, dates[q*(len(dates)-1)/(count-1)])
	}
	return chosen
}
