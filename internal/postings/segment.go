package postings

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/internal/parallel"
)

// Segment holds the lists of a run of documents. Its weights may be changed
// through [Segment.Each] until it joins an [Index].
type Segment struct {
	keys    []Key   // Ascending.
	starts  []int32 // The list of keys[i] is starts[i] to starts[i+1].
	docs    []int32 // Ascending within a list.
	weights []float32
}

// Build indexes the documents numbered from first up to end. For each it calls
// read, from several goroutines. The weights of a repeated key are summed.
func Build(ctx context.Context, workers, first, end int, read func(doc int, add func(Key, float32))) (*Segment, error) {
	const blockSize = 2048 // Small enough that a block's table stays in cache.
	blocks := make([]*Segment, (end-first+blockSize-1)/blockSize)
	inverters := make([]*inverter, parallel.Workers(workers))
	err := parallel.Ranges(ctx, workers, end-first, blockSize, func(worker, lo, hi int) error {
		if inverters[worker] == nil {
			inverters[worker] = &inverter{table: make([]int32, 64)}
		}
		blocks[lo/blockSize] = inverters[worker].invert(first+lo, first+hi, read)
		return nil
	})
	for err == nil && len(blocks) > 1 {
		merged := make([]*Segment, (len(blocks)+1)/2)
		err = parallel.Ranges(ctx, workers, len(blocks), 2, func(_, lo, hi int) error {
			if merged[lo/2] = blocks[lo]; hi-lo == 2 {
				merged[lo/2] = merge(blocks[lo], blocks[lo+1])
			}
			clear(blocks[lo:hi])
			return nil
		})
		blocks = merged
	}
	if err != nil || len(blocks) == 0 {
		return &Segment{starts: []int32{0}}, err
	}
	return blocks[0], nil
}

// merge joins two segments, of which a has the earlier documents.
func merge(a, b *Segment) *Segment {
	keys, entries := len(a.keys)+len(b.keys), len(a.docs)+len(b.docs)
	s := &Segment{
		keys:    make([]Key, 0, keys),
		starts:  make([]int32, 1, keys+1),
		docs:    make([]int32, 0, entries),
		weights: make([]float32, 0, entries),
	}
	take := func(from *Segment, i int) {
		docs, weights := from.list(i)
		s.docs, s.weights = append(s.docs, docs...), append(s.weights, weights...)
	}
	for i, j := 0, 0; i < len(a.keys) || j < len(b.keys); {
		var key Key
		if j == len(b.keys) || i < len(a.keys) && a.keys[i] <= b.keys[j] {
			key = a.keys[i]
			take(a, i)
			i++
		} else {
			key = b.keys[j]
		}
		if j < len(b.keys) && b.keys[j] == key {
			take(b, j)
			j++
		}
		s.keys, s.starts = append(s.keys, key), append(s.starts, int32(len(s.docs)))
	}
	return s
}

// Each calls fn with every list, by ascending key.
func (s *Segment) Each(fn func(key Key, docs []int32, weights []float32)) {
	for i, key := range s.keys {
		docs, weights := s.list(i)
		fn(key, docs, weights)
	}
}

func (s *Segment) list(i int) ([]int32, []float32) {
	lo, hi := s.starts[i], s.starts[i+1]
	return s.docs[lo:hi], s.weights[lo:hi]
}

func (s *Segment) find(key Key) ([]int32, []float32) {
	if i, found := slices.BinarySearch(s.keys, key); found {
		return s.list(i)
	}
	return nil, nil
}
