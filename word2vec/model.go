package word2vec

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/nearest"
)

// Model is a vector for each word of a vocabulary. Words are compared exactly,
// letter case included. It is safe for concurrent use.
type Model struct {
	words      []string
	dimensions int
	vectors    kernel.Dense

	index   map[string]int
	cosines nearest.Index
}

// New returns the model in which words[i] has row i of vectors, rounded to float32.
func New(words []string, vectors mat.Matrix) (*Model, error) {
	if err := check.Shape("word2vec", vectors, 0); err != nil {
		return nil, err
	}
	rows, cols := vectors.Dims()
	if rows != len(words) {
		return nil, fault.Errorf(fault.ErrShape, "word2vec: %d words have %d vectors", len(words), rows)
	}
	m := &Model{words: slices.Clone(words), dimensions: cols, vectors: kernel.NewDense(rows, cols)}
	for i := range rows {
		for j := range cols {
			m.vectors.Row(i)[j] = float32(vectors.At(i, j))
		}
	}
	if err := m.derive(); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) derive() error {
	m.index, m.cosines = make(map[string]int, len(m.words)), nearest.New(m.vectors)
	for i, word := range m.words {
		switch m.index[word] = i; {
		case len(m.index) <= i:
			return fault.Errorf(fault.ErrValue, "word2vec: the word %.40q is given twice", word)
		case math.IsNaN(float64(m.cosines.Inverse(i))):
			return fault.Errorf(fault.ErrValue, "word2vec: the vector of %.40q has no finite length", word)
		}
	}
	return nil
}

// Len returns the number of words.
func (m *Model) Len() int { return len(m.words) }

// Dimensions returns the length of the vectors.
func (m *Model) Dimensions() int { return m.dimensions }

// Words returns a copy of the vocabulary. [Fit] orders it by falling count.
func (m *Model) Words() []string { return slices.Clone(m.words) }

// Index returns a word's place in [Model.Words], and whether it has one.
func (m *Model) Index(word string) (int, bool) {
	i, known := m.index[word]
	return i, known
}

// Matrix returns a copy of the vectors, a row for each of [Model.Words].
func (m *Model) Matrix() *mat.Dense {
	out := mat.NewDense(m.Len(), m.dimensions, nil)
	for i := range m.words {
		m.addTo(out.RawRowView(i), i)
	}
	return out
}

func (m *Model) addTo(sum []float64, word int) {
	for j, v := range m.vectors.Row(word)[:m.dimensions] {
		sum[j] += float64(v)
	}
}

// Vector returns a word's vector, or the mean of several words' vectors, passing
// over unknown words. If none is known it fails with [fault.ErrUnknown].
func (m *Model) Vector(words ...string) ([]float64, error) {
	mean, count := make([]float64, m.dimensions), 0
	for _, word := range words {
		if i, known := m.index[word]; known {
			m.addTo(mean, i)
			count++
		}
	}
	if count == 0 {
		return nil, fault.Errorf(fault.ErrUnknown, "word2vec: there is no known word in %.40q", words[:min(len(words), 5)])
	}
	floats.Scale(1/float64(count), mean)
	return mean, nil
}

// Similarity returns the cosine of two words. It is 0 for a zero vector, and 0
// with [fault.ErrUnknown] for an unknown word.
func (m *Model) Similarity(a, b string) (float64, error) {
	return m.TextSimilarity([]string{a}, []string{b})
}

// TextSimilarity is [Model.Similarity] for the mean vectors of two lists of words.
func (m *Model) TextSimilarity(a, b []string) (float64, error) {
	u, err := m.Vector(a...)
	if err != nil {
		return 0, err
	}
	v, err := m.Vector(b...)
	if err != nil {
		return 0, err
	}
	lengths := floats.Norm(u, 2) * floats.Norm(v, 2)
	if lengths == 0 {
		return 0, nil
	}
	return max(-1, min(floats.Dot(u, v)/lengths, 1)), nil
}
