package specindex

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/sparse"
)

// Key returns the number that stands for a term: its 64-bit FNV-1a hash, mixed.
// Among ten million terms, the chance that any two share one is 3 in a million.
func Key(term string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(term) { // By hand, since hash/fnv would allocate for each term.
		hash = (hash ^ uint64(term[i])) * 1099511628211
	}
	return random.Seed(hash)
}

// Entry is one dimension of a [Vector].
type Entry struct {
	Key   uint64
	Value float64
}

// Vector is a sparse vector, in ascending order of key.
type Vector []Entry

// NewVector returns the vector with the given values.
func NewVector(values map[uint64]float64) Vector {
	keys := slices.AppendSeq(make([]uint64, 0, len(values)), maps.Keys(values))
	slices.Sort(keys)
	v := make(Vector, len(keys))
	for i, key := range keys {
		v[i] = Entry{key, values[key]}
	}
	return v
}

// Sum returns the sum of the values.
func (v Vector) Sum() (sum float64) {
	for _, e := range v {
		sum += e.Value
	}
	return sum
}

// Dot returns the inner product of two vectors.
func (v Vector) Dot(w Vector) (dot float64) {
	for len(v) > 0 && len(w) > 0 {
		order := cmp.Compare(v[0].Key, w[0].Key)
		if order == 0 {
			dot += v[0].Value * w[0].Value
		}
		if order <= 0 {
			v = v[1:]
		}
		if order >= 0 {
			w = w[1:]
		}
	}
	return dot
}

// Normalize scales v to length 1, unless it has none, and returns it.
func (v Vector) Normalize() Vector {
	if length := math.Sqrt(v.Dot(v)); length > 0 {
		for i := range v {
			v[i].Value /= length
		}
	}
	return v
}

// Index lists, for each key, the services that have it.
type Index struct {
	keys     []uint64       // In ascending order.
	postings *sparse.Matrix // Keys by services.
	piles    piles          // Where the keys with the same first bits start.
}

// piles cuts a sorted list of keys by their first bits. Keys are evenly spread,
// so that leaves a few in each pile to search or to sort.
type piles struct {
	shift  int
	starts []int // One more than there are piles.
}

func newPiles(keys iter.Seq[uint64], n int) piles {
	width := bits.Len(uint(n / 4))
	p := piles{64 - width, make([]int, 1<<width+1)}
	for key := range keys {
		p.starts[key>>p.shift+1]++
	}
	for pile := 1; pile < len(p.starts); pile++ {
		p.starts[pile] += p.starts[pile-1]
	}
	return p
}

// NewIndex indexes a vector for each service.
func NewIndex(vectors []Vector) (*Index, error) {
	x := &Index{}
	var b sparse.Builder
	all := sortedPostings(vectors)
	b.Grow(len(all))
	for n, p := range all {
		if b.Add(p.service, p.Value); n+1 == len(all) || all[n+1].Key != p.Key {
			x.keys = append(x.keys, p.Key)
			b.EndRow()
		}
	}
	x.piles = newPiles(slices.Values(x.keys), len(x.keys))
	var err error
	x.postings, err = b.Matrix(len(vectors))
	return x, err
}

type posting struct {
	Entry
	service int
}

// sortedPostings returns all entries by key, and then by service.
func sortedPostings(vectors []Vector) []posting {
	total := 0
	for _, v := range vectors {
		total += len(v)
	}
	p := newPiles(func(yield func(uint64) bool) {
		for _, v := range vectors {
			for _, e := range v {
				if !yield(e.Key) {
					return
				}
			}
		}
	}, total)
	all, next := make([]posting, total), p.starts // Where the next entry of each pile goes.
	for service, v := range vectors {
		for _, e := range v {
			all[next[e.Key>>p.shift]] = posting{e, service}
			next[e.Key>>p.shift]++
		}
	}
	start := 0
	for _, end := range next {
		slices.SortFunc(all[start:end], func(a, b posting) int { return cmp.Or(cmp.Compare(a.Key, b.Key), a.service-b.service) })
		start = end
	}
	return all
}

// Len returns the number of services.
func (x *Index) Len() int { return x.postings.Cols() }

// Postings returns, in ascending order, the services that have a key, and their values.
func (x *Index) Postings(key uint64) (services []int32, values []float64) {
	pile := x.piles.starts[key>>x.piles.shift:]
	if at, known := slices.BinarySearch(x.keys[pile[0]:pile[1]], key); known {
		return x.postings.Row(pile[0] + at)
	}
	return nil, nil
}

// IDF returns ln(1 + (N − n + 0.5) / (n + 0.5)) for a key in n of N services.
func (x *Index) IDF(key uint64) float64 {
	services, _ := x.Postings(key)
	return idf(len(services), x.Len())
}

func idf(holders, total int) float64 {
	return math.Log(1 + (float64(total-holders)+0.5)/(float64(holders)+0.5))
}

// Totals returns for each service the sum over its keys of IDF · f(value).
func (x *Index) Totals(f func(value float64) float64) []float64 {
	totals := make([]float64, x.Len())
	for row := range x.keys {
		services, values := x.postings.Row(row)
		weight := idf(len(services), x.Len())
		for n, i := range services {
			totals[i] += weight * f(values[n])
		}
	}
	return totals
}

// Dots returns the inner product of v with the vector of each service.
func (x *Index) Dots(v Vector) []float64 {
	dots := make([]float64, x.Len())
	for _, e := range v {
		services, values := x.Postings(e.Key)
		for n, i := range services {
			dots[i] += e.Value * values[n]
		}
	}
	return dots
}

// Code stores or loads an index. After loading, check its [Index.Len].
func Code(c *modelfile.Codec, x **Index) {
	if c.Loading() {
		*x = &Index{}
	}
	modelfile.Numbers(c, &(*x).keys)
	modelfile.Nested(c, &(*x).postings, sparse.Read)
	if rows, _ := (*x).postings.Dims(); rows != len((*x).keys) {
		c.Fail(modelfile.Damaged("an index of specs has a wrong shape"))
	}
	if c.Loading() {
		(*x).piles = newPiles(slices.Values((*x).keys), len((*x).keys))
	}
}
