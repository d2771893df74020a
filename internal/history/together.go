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
	Share    rank.Tally // The same as a share of Evidence, with large compositions counting less.
	Fresh    rank.Tally // The same, with the newest compositions counting most.
	Evidence float32    // The compositions in which a chosen service has company.

	chosen rank.Tally // For each composition, how many of the chosen it uses.
}

// Together fills t for the chosen services, over services numbered below services.
func (h *History) Together(t *Together, chosen []int32, services int) {
	for _, tally := range []*rank.Tally{&t.Count, &t.Share, &t.Fresh} {
		tally.Reset(services)
	}
	t.chosen.Reset(len(h.records))
	for _, service := range chosen {
		// Each chosen service has a like say, however popular it is.
		h.links.Tally(&t.chosen, postings.Key(service), float32(1/math.Sqrt(float64(h.Usage(service).Count+1))))
	}
	weights := func(slot int32) (r *Record, plain, fresh float32) {
		if r = h.records[slot]; r == nil || len(r.Uses) < 2 {
			return nil, 0, 0
		}
		overlap := t.chosen.At(slot)
		plain = overlap * overlap / float32(len(r.Uses)-1)
		return r, plain, plain * h.freshness[slot]
	}
	var plainSum, freshSum float32
	t.Evidence = 0
	for _, slot := range t.chosen.Touched() {
		if r, plain, fresh := weights(slot); r != nil {
			t.Evidence, plainSum, freshSum = t.Evidence+1, plainSum+plain, freshSum+fresh
		}
	}
	for _, slot := range t.chosen.Touched() {
		if r, plain, fresh := weights(slot); r != nil {
			for _, service := range r.Uses {
				t.Count.Add(service, 1)
				t.Share.Add(service, plain/plainSum)
				t.Fresh.Add(service, fresh/freshSum)
			}
		}
	}
}

// Shared returns the ids of up to n compositions that use a service beside a chosen one.
func (h *History) Shared(t *Together, service int32, n int) []string {
	return h.using(&t.chosen, service, n)
}
