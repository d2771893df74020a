package word2vec

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/nearest"
	"github.com/svcmine/svcmine/rank"
)

// Nearest returns the other words with the highest cosine to word.
func (m *Model) Nearest(word string, opt rank.Options) ([]rank.Hit, error) {
	vector, err := m.Vector(word)
	if err != nil {
		return nil, err
	}
	return m.NearestTo(vector, opt.Without(word))
}

// Analogy returns the other words that are to c as b is to a: those nearest to
// b − a + c, with each of the three at unit length.
func (m *Model) Analogy(a, b, c string, opt rank.Options) ([]rank.Hit, error) {
	sum, signs := make([]float64, m.dimensions), [...]float64{-1, 1, 1}
	for n, word := range [...]string{a, b, c} {
		vector, err := m.Vector(word)
		if err != nil {
			return nil, err
		}
		floats.AddScaled(sum, signs[n]*float64(m.cosines.Inverse(m.index[word])), vector)
	}
	return m.NearestTo(sum, opt.Without(a, b, c))
}

// NearestTo returns the words with the highest cosine to a vector. A zero vector has cosine 0 with any other.
func (m *Model) NearestTo(vector []float64, opt rank.Options) ([]rank.Hit, error) {
	length := floats.Norm(vector, 2)
	switch {
	case len(vector) != m.dimensions:
		return nil, fault.Errorf(fault.ErrShape, "word2vec: the vector has %d dimensions; %d expected", len(vector), m.dimensions)
	case length*0 != 0:
		return nil, fault.Errorf(fault.ErrValue, "word2vec: the vector has no finite length")
	}
	unit, allowed := make([]float32, m.vectors.Width), opt.Filter()
	for j, v := range vector {
		unit[j] = float32(v / cmp.Or(length, 1))
	}
	found, err := m.cosines.Search(context.Background(), nearest.Query{
		Count: 1, Unit: func(int) []float32 { return unit }, Top: opt.Limit(), Tie: m.compare,
		Allow: func(_, i int) bool { return allowed(m.words[i]) },
	})
	hits := make([]rank.Hit, len(found[0]))
	for n, item := range found[0] {
		hits[n] = rank.Hit{ID: m.words[item.Index], Score: max(-1, min(item.Score, 1))}
	}
	return hits, err
}

func (m *Model) compare(i, j int) int { return cmp.Compare(m.words[i], m.words[j]) }

// ExpandOptions holds the settings of [Model.Expand]. Its zero value works.
type ExpandOptions struct {
	// Nearest is the number of words to add for each word. Default 3.
	Nearest int
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Expand returns the documents with each word followed by its nearest words.
// A word that is unknown, or whose vector is zero, stays alone.
func (m *Model) Expand(ctx context.Context, docs [][]string, opt ExpandOptions) ([][]string, error) {
	if err := check.Setting("word2vec: Nearest", opt.Nearest); err != nil {
		return nil, err
	}
	place := map[string]int{} // Of each word that has a direction, in distinct.
	var distinct []int
	for _, doc := range docs {
		for _, word := range doc {
			if _, seen := place[word]; seen {
				continue
			}
			if i, known := m.index[word]; known && m.cosines.Inverse(i) > 0 {
				place[word], distinct = len(distinct), append(distinct, i)
			}
		}
	}
	added, err := m.cosines.Search(ctx, nearest.Query{
		Count: len(distinct), Unit: func(q int) []float32 { return m.cosines.Unit(distinct[q]) },
		Top: cmp.Or(opt.Nearest, 3), Tie: m.compare, Workers: opt.Workers,
		Allow: func(q, i int) bool { return i != distinct[q] && m.cosines.Inverse(i) > 0 },
	})
	if err != nil {
		return nil, err
	}
	expanded := make([][]string, len(docs))
	var buffer []string
	for d, doc := range docs {
		buffer = buffer[:0]
		for _, word := range doc {
			buffer = append(buffer, word)
			if q, ok := place[word]; ok {
				for _, item := range added[q] {
					buffer = append(buffer, m.words[item.Index])
				}
			}
		}
		expanded[d] = slices.Clone(buffer)
	}
	return expanded, nil
}
