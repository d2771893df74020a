// Package postings is an inverted index that grows by snapshots: for each key,
// the documents that hold it and a weight for each.
//
// New documents form a segment of their own, so a snapshot shares the older
// ones. Segments of similar size are merged, which keeps their number logarithmic.
package postings

import (
	"iter"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/rank"
)

// Key is a 64-bit FNV-1a hash. Storing hashes rather than strings lets an index
// load without building a table, and lets a phrase be keyed without joining it.
type Key = uint64

// Hash returns the key of s.
func Hash(s string) Key { return Extend(14695981039346656037, s) }

// Extend returns the key of the string that key stands for, followed by s.
func Extend(key Key, s string) Key {
	for i := range len(s) {
		key = (key ^ Key(s[i])) * 1099511628211
	}
	return key
}

// Index is an immutable set of lists. The zero value is empty.
type Index struct{ segments []*Segment }

// With returns the index with a segment of later documents added.
func (x Index) With(s *Segment) Index {
	kept := x.segments
	for len(kept) > 0 && len(kept[len(kept)-1].docs) <= 2*len(s.docs) {
		kept, s = kept[:len(kept)-1], merge(kept[len(kept)-1], s)
	}
	if len(s.docs) == 0 {
		return Index{kept}
	}
	return Index{append(slices.Clip(kept), s)}
}

// Count returns the number of documents that hold key.
func (x Index) Count(key Key) int {
	count := 0
	for _, s := range x.segments {
		docs, _ := s.find(key)
		count += len(docs)
	}
	return count
}

// Docs yields the documents that hold key, in ascending order.
func (x Index) Docs(key Key) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, s := range x.segments {
			docs, _ := s.find(key)
			for _, doc := range docs {
				if !yield(doc) {
					return
				}
			}
		}
	}
}

// Latest yields the documents that hold key, in descending order, and at most so many.
func (x Index) Latest(key Key, most int) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		left := most
		for _, s := range slices.Backward(x.segments) {
			docs, _ := s.find(key)
			for _, doc := range slices.Backward(docs) {
				if left--; left < 0 || !yield(doc) {
					return
				}
			}
		}
	}
}

// Weight returns the weight of key in a document, or 0.
func (x Index) Weight(key Key, doc int32) float32 {
	for _, s := range x.segments {
		docs, weights := s.find(key)
		if n, found := slices.BinarySearch(docs, doc); found {
			return weights[n]
		}
	}
	return 0
}

// Tally adds to each document that holds key its weight times scale.
func (x Index) Tally(t *rank.Tally, key Key, scale float32) {
	for _, s := range x.segments {
		docs, weights := s.find(key)
		t.AddAll(docs, weights, scale)
	}
}

// Affordable returns the length of the longest list that one query should read,
// given the lengths of all its lists. The longest say the least, and are left
// out where they would take more than a few milliseconds, which needs hundreds
// of thousands of documents.
func Affordable(lengths []int) int {
	const budget, always = 1_500_000, 50_000
	longest, total := always, 0
	for _, length := range slices.Sorted(slices.Values(lengths)) {
		if total += length; total > budget && total > length {
			break
		}
		longest = max(longest, length)
	}
	return longest
}

// Layout stores the index in a model file, and checks one just read against
// the number of documents.
func (x *Index) Layout(c *modelfile.Codec, documents int) {
	modelfile.Slice(c, &x.segments, func(s **Segment) {
		if c.Loading() {
			*s = &Segment{}
		}
		(*s).layout(c, documents)
	})
}

func (s *Segment) layout(c *modelfile.Codec, documents int) {
	modelfile.Numbers(c, &s.keys)
	modelfile.Numbers(c, &s.starts)
	modelfile.Numbers(c, &s.docs)
	modelfile.Numbers(c, &s.weights)
	outside := func(doc int32) bool { return doc < 0 || int(doc) >= documents }
	if c.Loading() && (len(s.docs) == 0 || len(s.weights) != len(s.docs) || len(s.starts) != len(s.keys)+1 ||
		s.starts[0] != 0 || int(s.starts[len(s.keys)]) != len(s.docs) || !slices.IsSorted(s.starts) ||
		slices.ContainsFunc(s.docs, outside)) {
		c.Fail(modelfile.Damaged("an inverted list is out of range"))
	}
}
