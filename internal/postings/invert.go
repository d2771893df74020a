package postings

import (
	"cmp"
	"math/bits"
	"slices"
)

// inverter turns blocks of documents into segments, and reuses its memory.
type inverter struct {
	doc     int32
	entries []entry
	lists   []list
	table   []int32 // Open addressing, from a key to its list's number plus 1; twice as quick as a map.
}

type entry struct {
	list, doc int32
	weight    float32
}

type list struct {
	key                Key
	number, size       int32
	lastEntry, lastDoc int32
}

func (v *inverter) invert(first, end int, read func(doc int, add func(Key, float32))) *Segment {
	v.entries, v.lists = v.entries[:0], v.lists[:0]
	clear(v.table)
	add := v.add
	for v.doc = int32(first); v.doc < int32(end); v.doc++ {
		read(int(v.doc), add)
	}

	slices.SortFunc(v.lists, func(a, b list) int { return cmp.Compare(a.key, b.key) })
	s := &Segment{
		keys:    make([]Key, len(v.lists)),
		starts:  make([]int32, len(v.lists)+1),
		docs:    make([]int32, len(v.entries)),
		weights: make([]float32, len(v.entries)),
	}
	next := make([]int32, len(v.lists))
	for i, l := range v.lists {
		s.keys[i], s.starts[i+1], next[l.number] = l.key, s.starts[i]+l.size, s.starts[i]
	}
	for _, e := range v.entries {
		s.docs[next[e.list]], s.weights[next[e.list]] = e.doc, e.weight
		next[e.list]++
	}
	return s
}

func (v *inverter) add(key Key, weight float32) {
	if 4*len(v.lists) > len(v.table) {
		v.table = make([]int32, 2*len(v.table))
		for _, l := range v.lists {
			*v.slot(l.key) = l.number + 1
		}
	}
	slot := v.slot(key)
	if *slot == 0 {
		v.lists = append(v.lists, list{key: key, number: int32(len(v.lists)), lastDoc: -1})
		*slot = int32(len(v.lists))
	}
	l := &v.lists[*slot-1]
	if l.lastDoc == v.doc {
		v.entries[l.lastEntry].weight += weight
		return
	}
	l.size, l.lastEntry, l.lastDoc = l.size+1, int32(len(v.entries)), v.doc
	v.entries = append(v.entries, entry{l.number, v.doc, weight})
}

// slot returns the place in the table that holds a key, or the empty one for it.
func (v *inverter) slot(key Key) *int32 {
	const golden = 0x9e3779b97f4a7c15 // Spreads keys that are small numbers.
	at, _ := bits.Mul64(key*golden, uint64(len(v.table)))
	for v.table[at] != 0 && v.lists[v.table[at]-1].key != key {
		at = (at + 1) & uint64(len(v.table)-1)
	}
	return &v.table[at]
}
