package hdp

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
)

// serveTables seats every guest, draws each table's dish and counts the tables.
// It returns the restaurants' evidence on α.
//
// Several hosts work on a small part of the corpus at a time, and their moves
// take effect when all are done. A lone host's take effect at once.
func (f *franchise) serveTables(ctx context.Context) (auxiliary, error) {
	const rounds = 16
	parts := int64(rounds * len(f.hosts))
	firstDoc := func(part int) int {
		d, _ := slices.BinarySearch(f.starts, int32(int64(part)*int64(len(f.positions))/parts))
		return d
	}
	for _, h := range f.hosts {
		h.reset()
	}
	err := parallel.Rounds(ctx, f.cfg.Workers, rounds, len(f.hosts), func(round, i int) {
		part := round*len(f.hosts) + i
		for d, end := firstDoc(part), firstDoc(part+1); d < end; d++ {
			f.hosts[i].visit(f.positions[f.starts[d]:f.starts[d+1]])
		}
	}, func(int) {
		for _, h := range f.hosts {
			h.applyMoves()
		}
	})
	var all auxiliary
	clear(f.tables)
	for _, h := range f.hosts {
		all.logW, all.s = all.logW+h.evidence.logW, all.s+h.evidence.s
		for k, tables := range h.tables {
			f.tables[k] += tables
		}
	}
	return all, err
}

// host runs one restaurant after another.
type host struct {
	f        *franchise
	source   rand.PCG
	rng      *rand.Rand
	tables   []float64 // As in franchise, for this host's restaurants.
	evidence auxiliary
	moves    []move

	tokens  []kernel.Token // This restaurant's.
	diners  [][]guest      // For each dish, its guests in this restaurant.
	dishes  []int32        // The dishes that have any.
	cuts    []int
	seen    []int32 // For each word, its guests so far at this table.
	weights []float64
}

type guest struct{ position, word int32 }

type move struct{ position, dish int32 }

func newHost(f *franchise, source *rand.PCG) *host {
	h := &host{f: f, source: *source, seen: make([]int32, f.chain.Words)}
	h.rng = rand.New(&h.source)
	return h
}

func (h *host) reset() {
	if dishes := len(h.f.tables); dishes != len(h.tables) {
		h.tables, h.weights, h.diners = make([]float64, dishes), make([]float64, dishes), make([][]guest, dishes)
	}
	clear(h.tables)
	h.evidence = auxiliary{}
}

// visit runs the restaurant whose guests are the tokens at these positions.
func (h *host) visit(positions []int32) {
	if len(positions) == 0 {
		return
	}
	h.evidence.add(h.f.alpha, float64(len(positions)), h.rng)
	h.dishes, h.tokens = h.dishes[:0], h.tokens[:0]
	// The tokens lie far apart. In a loop of their own, the waits for them overlap.
	for _, position := range positions {
		h.tokens = append(h.tokens, h.f.chain.Tokens[position])
	}
	for i, t := range h.tokens {
		if len(h.diners[t.Topic]) == 0 {
			h.dishes = append(h.dishes, t.Topic)
		}
		h.diners[t.Topic] = append(h.diners[t.Topic], guest{positions[i], t.Word})
	}
	for _, dish := range h.dishes {
		guests, start := h.diners[dish], 0
		for _, end := range h.seat(guests, h.f.chain.Alpha[dish]) {
			h.serve(guests[start:end], dish)
			start = end
		}
		h.diners[dish] = guests[:0]
	}
}

// seat draws tables for one dish's guests from a Chinese restaurant process. It
// reorders them by table and returns where each table ends. Cutting a shuffled
// row before guest i with chance c/(c+i) has that law (the Feller coupling).
func (h *host) seat(guests []guest, concentration float64) []int {
	h.cuts = h.cuts[:0]
	for i := 1; i < len(guests); i++ {
		if h.uniform()*(concentration+float64(i)) < concentration {
			h.cuts = append(h.cuts, i)
		}
	}
	if len(h.cuts) > 0 {
		h.rng.Shuffle(len(guests), func(i, j int) { guests[i], guests[j] = guests[j], guests[i] })
	}
	h.cuts = append(h.cuts, len(guests))
	return h.cuts
}

// serve draws the dish of one table.
func (h *host) serve(table []guest, old int32) {
	stay, others := h.weigh(table, old)
	dish := old
	for k, u := 0, h.uniform()*(stay+others)-stay; u >= 0 && k < len(h.weights); k++ {
		if h.weights[k] > 0 {
			dish, u = int32(k), u-h.weights[k]
		}
	}
	h.tables[dish]++
	if dish == old {
		return
	}
	for _, g := range table {
		h.moves = append(h.moves, move{g.position, dish})
	}
	if len(h.f.hosts) == 1 {
		h.applyMoves()
	}
}

// weigh gives each dish its global weight times the chance that it emits the
// table's words. The counts of the table's own dish include the table, so that
// one is weighed apart, by counting down; the others are left in h.weights.
func (h *host) weigh(table []guest, own int32) (stay, others float64) {
	chain, words := h.f.chain, h.f.counts.WordCounts()
	beta, allBeta := chain.Beta, chain.Beta*float64(chain.Words)
	copy(h.weights, chain.Alpha)
	stay, h.weights[own] = h.weights[own], 0
	var buffer [kernel.MaxGuests]kernel.Guest
	for lo, divisor := 0, 1.0; lo < len(table); lo, divisor = lo+len(buffer), stay+others {
		guests, bottom := buffer[:min(len(buffer), len(table)-lo)], divisor
		for i := range guests {
			w, earlier := table[lo+i].word, int32(lo+i)
			row := int(w) * len(h.weights)
			guests[i] = kernel.Guest{Row: int64(row), WordPrior: beta + float64(h.seen[w]), TotalPrior: allBeta + float64(earlier)}
			h.seen[w]++
			stay *= beta + float64(words[row+int(own)]-h.seen[w])
			bottom *= allBeta + float64(chain.Totals[own]-earlier-1)
		}
		stay /= bottom
		others = kernel.Table(h.weights, guests, words, chain.Totals, divisor)
	}
	for _, g := range table {
		h.seen[g.word] = 0
	}
	return stay, others
}

func (h *host) applyMoves() {
	for _, m := range h.moves {
		h.f.counts.Move(m.position, m.dish)
	}
	h.moves = h.moves[:0]
}

// uniform is h.rng.Float64 without the call through an interface.
func (h *host) uniform() float64 { return float64(h.source.Uint64()>>11) / (1 << 53) }
