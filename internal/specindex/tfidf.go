package specindex

import (
	"context"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/spec"
)

// NewTFIDF indexes the [Lexicon.Document] of each service in the vector space model:
// counts times [Index.IDF], scaled to length 1.
func NewTFIDF(ctx context.Context, corpus *catalog.Catalog, workers int) (*Index, error) {
	services := corpus.Services()
	vectors := make([]Vector, len(services))
	err := Each(ctx, workers, len(services), func(l Lexicon, i int) { vectors[i] = l.counts(services[i].Spec) })
	if err != nil {
		return nil, err
	}
	holders := map[uint64]int{}
	for _, v := range vectors {
		for _, e := range v {
			holders[e.Key]++
		}
	}
	for _, v := range vectors {
		weigh(v, func(key uint64) float64 { return idf(holders[key], len(vectors)) })
	}
	return NewIndex(vectors)
}

// TFIDF returns the vector of s in the space of an index that [NewTFIDF] made.
func (x *Index) TFIDF(l Lexicon, s *spec.Service) Vector { return weigh(l.counts(s), x.IDF) }

func (l Lexicon) counts(s *spec.Service) Vector {
	counts := map[uint64]float64{}
	l.Document(s, func(term Term) { counts[term.Key]++ })
	return NewVector(counts)
}

func weigh(v Vector, idf func(key uint64) float64) Vector {
	for i := range v {
		v[i].Value *= idf(v[i].Key)
	}
	return v.Normalize()
}
