package specindex

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/sparse"
)

// Key returns the number that stands for a term: its 64-bit FNV-1a hash. Among
// ten million terms, the chance that any two share one is 3 in a million.
func Key(term string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(term) { // By hand, since hash/fnv would allocate for each term.
		hash = (hash ^ uint64(term[i])) * 1099511628211
	}
	return hash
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
	v := make(Vector, len(values))
	for i, key := range slices.Sorted(maps.Keys(values)) {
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
}

// NewIndex indexes a vector for each service.
func NewIndex(vectors []Vector) (*Index, error) {
	rows := map[uint64]int{}
	for _, v := range vectors {
		for _, e := range v {
			rows[e.Key] = 0
		}
	}
	x := &Index{keys: slices.Sorted(maps.Keys(rows))}
	for row, key := range x.keys {
		rows[key] = row
	}
	var b sparse.Builder
	for _, v := range vectors {
		for _, e := range v {
			b.Add(rows[e.Key], e.Value)
		}
		b.EndRow()
	}
	byService, err := b.Matrix(len(x.keys))
	if err != nil {
		return nil, err
	}
	x.postings = byService.Transpose()
	return x, nil
}

// Len returns the number of services.
func (x *Index) Len() int { return x.postings.Cols() }

// Postings returns, in ascending order, the services that have a key, and their values.
func (x *Index) Postings(key uint64) (services []int32, values []float64) {
	if row, known := slices.BinarySearch(x.keys, key); known {
		return x.postings.Row(row)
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
}
