package wms

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/text/wordnet"
)

// corpus is documents, none empty, as numbers into a list of their words.
type corpus struct {
	words []string
	docs  [][]int32
}

// gather makes a corpus of the given documents, or of as many of the first as
// keep within mostWords, but at least so many.
func gather(docs [][]string, rows []int, least int) corpus {
	var c corpus
	numbers := map[string]int32{}
	for _, i := range rows {
		if len(c.words) >= mostWords && len(c.docs) >= least {
			break
		}
		doc := make([]int32, len(docs[i]))
		for n, word := range docs[i] {
			if _, seen := numbers[word]; !seen {
				numbers[word], c.words = int32(len(c.words)), append(c.words, word)
			}
			doc[n] = numbers[word]
		}
		c.docs = append(c.docs, doc)
	}
	return c
}

// table is a matrix of float32, by rows.
type table [][]float32

func newTable(rows, cols int) (table, error) {
	if err := check.Memory("wms: the similarities", rows, cols, 4); err != nil {
		return nil, err
	}
	t := make(table, rows)
	for i := range t {
		t[i] = make([]float32, cols)
	}
	return t, nil
}

// compare returns a function for the similarity of a[i] and b[j].
func (m *Model) compare(a, b []string) func(i, j int) float64 {
	if m.similarity != nil {
		return func(i, j int) float64 { return m.similarity(a[i], b[j]) }
	}
	lookup := func(words []string) []wordnet.Word {
		found := make([]wordnet.Word, len(words))
		for i, word := range words {
			found[i] = wordnet.Lookup(word)
		}
		return found
	}
	left, right := lookup(a), lookup(b)
	return func(i, j int) float64 { return left[i].Path(right[j]) }
}

// wordTables returns the similarities of the words a to the words b, and their
// transpose. When the lists are the same, so are the tables.
func (m *Model) wordTables(ctx context.Context, a, b []string, same bool) (ab, ba table, err error) {
	if ab, err = newTable(len(a), len(b)); err != nil {
		return nil, nil, err
	}
	if ba = ab; !same {
		ba, _ = newTable(len(b), len(a)) // It is of the size just checked.
	}
	similarity := m.compare(a, b)
	const rows = 16 // A cache line of the transpose.
	return ab, ba, parallel.Ranges(ctx, m.workers, len(a), rows, func(_, lo, hi int) error {
		for j := range b {
			for i := lo; i < hi; i++ {
				if same && j > i {
					continue
				}
				s := similarity(i, j)
				if !(s >= 0 && s <= 1) {
					return fault.Errorf(fault.ErrValue, "wms: the similarity of %q and %q is %v; it must be from 0 to 1", a[i], b[j], s)
				}
				ab[i][j], ba[j][i] = float32(s), float32(s)
			}
		}
		return nil
	})
}

// cover computes half of Algorithm 2 for every pair: entry (i, j) sums, over the
// words of document j of b, their greatest similarities to document i of a.
func (m *Model) cover(ctx context.Context, a, b corpus, words table) (table, error) {
	sums, err := newTable(len(a.docs), len(b.docs))
	if err != nil {
		return nil, err
	}
	return sums, parallel.Ranges(ctx, m.workers, len(a.docs), 16, func(_, lo, hi int) error {
		best := make([]float32, len(b.words))
		for i := lo; i < hi; i++ {
			clear(best)
			for _, word := range a.docs[i] {
				for w, s := range words[word] {
					if s > best[w] {
						best[w] = s
					}
				}
			}
			for j, doc := range b.docs {
				var sum float32
				for _, w := range doc {
					sum += best[w]
				}
				sums[i][j] = sum
			}
		}
		return nil
	})
}

// distances is the matrix from some documents to the landmarks, computed on demand.
type distances struct {
	model    *Model
	docs     corpus
	to, back table // The two halves of Algorithm 2.
}

func (d *distances) Dims() (rows, cols int) { return len(d.to), len(d.back) }
func (d *distances) T() mat.Matrix          { return mat.Transpose{Matrix: d} }

func (d *distances) At(i, j int) float64 {
	m := d.model
	s := (float64(d.to[i][j]) + float64(d.back[j][i])) / float64(len(d.docs.docs[i])+len(m.landmarks.docs[j]))
	if m.classical {
		return Classical(s)
	}
	return Sigmoid(s, m.steepness, m.midpoint)
}

// from returns the distances from a batch of documents to the landmarks.
func (m *Model) from(ctx context.Context, batch corpus) (mat.Matrix, error) {
	d := &distances{model: m, docs: batch}
	to, back, err := m.wordTables(ctx, batch.words, m.landmarks.words, false)
	if err == nil {
		d.to, err = m.cover(ctx, batch, m.landmarks, to)
	}
	if err == nil {
		d.back, err = m.cover(ctx, m.landmarks, batch, back)
	}
	return d, err
}

// symmetric is the matrix of distances among the landmarks.
type symmetric struct{ *distances }

func (s symmetric) SymmetricDim() int { return len(s.to) }

func (s symmetric) At(i, j int) float64 {
	if i == j {
		return 0
	}
	return s.distances.At(i, j)
}

func (m *Model) among(ctx context.Context) (mat.Symmetric, error) {
	words, _, err := m.wordTables(ctx, m.landmarks.words, m.landmarks.words, true)
	if err != nil {
		return nil, err
	}
	sums, err := m.cover(ctx, m.landmarks, m.landmarks, words)
	return symmetric{&distances{m, m.landmarks, sums, sums}}, err
}
