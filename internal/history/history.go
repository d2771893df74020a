// Package history indexes past compositions, to say which services were used
// for requests like a new one, and which were used together.
//
// Services are known by number. A [History] never changes; [History.With]
// returns a snapshot that shares its memory.
package history

import (
	"context"
	"math"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/text"
)

// Record is a composition with the numbers of its services.
type Record struct {
	*catalog.Composition
	Uses []int32
}

// History is an index of compositions. The zero value is empty.
type History struct {
	records []*Record // By slot; nil once removed.
	indexed int       // The number of slots when the index was last built whole.

	words postings.Index // Terms and pairs of terms, weighted so that sums are cosines.
	links postings.Index // A service's number, or the hash of a composition's id.

	summary
	classifiers
}

// sample is how many of a service's compositions speak for it, the latest added.
// Shares are precise enough by then, and queries stay quick however long the history.
const sample = 2048

// Len returns the number of compositions.
func (h *History) Len() int { return h.live }

// Records returns the compositions, oldest addition first.
func (h *History) Records() []*Record {
	return slices.DeleteFunc(slices.Clone(h.records), func(r *Record) bool { return r == nil })
}

// Find returns the composition with the given id, or nil.
func (h *History) Find(id string) *Record {
	if slot := h.slot(id); slot >= 0 {
		return h.records[slot]
	}
	return nil
}

func (h *History) slot(id string) int32 {
	for slot := range h.links.Docs(postings.Hash(id)) {
		if r := h.records[slot]; r != nil && r.ID == id {
			return slot
		}
	}
	return -1
}

// With returns a snapshot without the compositions that have the removed ids,
// and with the added ones, which replace any of the same id. The classifiers
// stay as they were trained.
func (h *History) With(ctx context.Context, added []*Record, removed []string, analyzer text.Analyzer, workers int) (*History, error) {
	if len(added)+len(removed) == 0 {
		return h, nil
	}
	next := *h
	next.records = slices.Concat(h.records, added)
	drop := func(id string) {
		if slot := h.slot(id); slot >= 0 {
			next.records[slot] = nil
		}
	}
	for _, id := range removed {
		drop(id)
	}
	for _, r := range added {
		drop(r.ID)
	}
	first, living := len(h.records), next.Records()
	// Weights depend on the statistics of their time, and removed slots linger,
	// so the index is rebuilt once enough has changed to pay for it.
	if changed := 2*len(next.records) - len(living) - h.indexed; 2*changed > h.indexed {
		next.records, next.indexed, first = living, len(living), 0
		next.words, next.links = postings.Index{}, postings.Index{}
	}
	next.summarize()
	return &next, next.index(ctx, first, analyzer, workers)
}

// Only returns the history of some of its records, given in their order. A short
// one is indexed afresh, so that not even its statistics know the others. In a long
// one those hardly differ, and sharing the index saves much time and memory.
func (h *History) Only(ctx context.Context, kept []*Record, analyzer text.Analyzer, workers int) (*History, error) {
	if len(kept) <= mostExamples {
		return new(History).With(ctx, kept, nil, analyzer, workers)
	}
	next := *h
	next.records = make([]*Record, len(h.records))
	for slot, r := range h.records {
		if len(kept) > 0 && r == kept[0] {
			next.records[slot], kept = r, kept[1:]
		}
	}
	next.summarize()
	return &next, nil
}

func (h *History) index(ctx context.Context, first int, analyzer text.Analyzer, workers int) error {
	links, err := postings.Build(ctx, workers, first, len(h.records), func(slot int, add func(postings.Key, float32)) {
		add(postings.Hash(h.records[slot].ID), 1)
		for _, service := range h.records[slot].Uses {
			add(postings.Key(service), 1)
		}
	})
	if err != nil {
		return err
	}
	words, err := postings.Build(ctx, workers, first, len(h.records), func(slot int, add func(postings.Key, float32)) {
		h.records[slot].keys(analyzer, add)
	})
	if err != nil {
		return err
	}
	squares := make([]float32, len(h.records)-first)
	words.Each(func(key postings.Key, slots []int32, weights []float32) {
		idf := h.idf(len(slots) + h.words.Count(key))
		for n, slot := range slots {
			weights[n] = damp(weights[n]) * idf
			squares[int(slot)-first] += weights[n] * weights[n]
		}
	})
	words.Each(func(_ postings.Key, slots []int32, weights []float32) {
		for n, slot := range slots {
			weights[n] /= float32(math.Sqrt(float64(squares[int(slot)-first])))
		}
	})
	h.links, h.words = h.links.With(links), h.words.With(words)
	return nil
}

// What these count for, beside 1 for a term of the description.
const (
	pairWeight  = 0.3 // Two neighbouring terms.
	labelWeight = 0.5 // A term of the name, category or tags.
)

func (r *Record) keys(analyzer text.Analyzer, add func(postings.Key, float32)) {
	eachKey(analyzer.Terms(r.Description), add)
	addLabel := func(key postings.Key, weight float32) { add(key, weight*labelWeight) }
	for _, label := range append([]string{r.Name, r.Category}, r.Tags...) {
		if label != "" {
			eachKey(analyzer.Terms(label), addLabel)
		}
	}
}

func eachKey(terms []string, add func(postings.Key, float32)) {
	var before postings.Key
	for i, term := range terms {
		if i > 0 {
			add(postings.Extend(postings.Extend(before, " "), term), pairWeight)
		}
		before = postings.Hash(term)
		add(before, 1)
	}
}

func (h *History) idf(holders int) float32 {
	return float32(1 + math.Log(float64(len(h.records)+1)/float64(holders+1)))
}

// damp makes repeats count for less.
func damp(count float32) float32 {
	if count <= 1 {
		return count
	}
	return 1 + float32(math.Log(float64(count)))
}
