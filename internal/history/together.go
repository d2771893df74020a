package history

import (
	"math"

	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/rank"
)

// Together is what past compositions say about some chosen services. The
// tallies are by service. It can be reused, and the zero value is ready.
type Together struct {
	Count    rank.Tally // How often a service stands beside a chosen one.
	Evidence float32    // The compositions in which a chosen service has company.
	Weight   float32    // The same, each by its chosen services' say, with large ones counting less.

	plain, fresh rank.Tally
	freshSum     float32
	own, chosen  rank.Tally // The weight of each chosen service, and their sum in each composition.
}

// Together fills t for some services, over services numbered below services.
// The square of an item's score is its say, however popular the service is.
func (h *History) Together(t *Together, chosen []rank.Item, services int) {
	for _, tally := range []*rank.Tally{&t.Count, &t.plain, &t.fresh} {
		tally.Reset(services)
	}
	t.own.Reset(services)
	t.chosen.Reset(len(h.records))
	for _, c := range chosen {
		each := min(sample, 8*sample/len(chosen)+64)
		weight := float32(c.Score / math.Sqrt(min(float64(h.Usage(int32(c.Index)).Count), float64(each))+1))
		t.own.Add(int32(c.Index), weight)
		for slot := range h.links.Latest(postings.Key(c.Index), each) {
			t.chosen.Add(slot, weight)
		}
	}
	var plainSum, freshSum float32
	t.Evidence = 0
	for _, slot := range t.chosen.Touched() {
		r := h.records[slot]
		if r == nil || len(r.Uses) < 2 {
			continue
		}
		all, size := t.chosen.At(slot), float32(len(r.Uses)-1)
		t.Evidence, plainSum, freshSum = t.Evidence+1, plainSum+all*all/size, freshSum+all*all/size*h.freshness[slot]
		for _, service := range r.Uses {
			if others := all - t.own.At(service); others > 0 { // No service is its own partner.
				t.Count.Add(service, 1)
				t.plain.Add(service, others*others/size)
				t.fresh.Add(service, others*others/size*h.freshness[slot])
			}
		}
	}
	t.Weight, t.freshSum = plainSum, freshSum
}

// Shares returns the share of the chosen services' compositions that use a
// service, with large ones counting less; and the same with the newest counting most.
func (t *Together) Shares(service int32) (plain, fresh float32) {
	if t.Count.At(service) == 0 {
		return 0, 0
	}
	return t.plain.At(service) / t.Weight, t.fresh.At(service) / t.freshSum
}

// Shared returns the ids of up to n compositions that use a service beside a chosen one.
func (h *History) Shared(t *Together, service int32, n int) []string {
	return h.using(&t.chosen, service, n)
}
