package text

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/sparse"
)

// Model is a vocabulary: the terms of a corpus in ascending order, one for each
// column of its matrices.
type Model struct {
	analyzer  stored
	documents int
	terms     []string
	words     []string
	frequency []int32 // The number of documents that hold each term.
	columns   map[string]int
}

// Len returns the number of terms.
func (m *Model) Len() int { return len(m.terms) }

// Term returns the term of column i.
func (m *Model) Term(i int) string { return m.terms[i] }

// Word returns the commonest word that gave the term of column i: "payments"
// or "messaging" where the term is "payment" or "messag".
func (m *Model) Word(i int) string { return m.words[i] }

// Index returns the column of a term, and whether the vocabulary has it.
func (m *Model) Index(term string) (int, bool) {
	i, ok := m.columns[term]
	return i, ok
}

// Documents returns the number of training documents that hold the term of column i.
func (m *Model) Documents(i int) int { return int(m.frequency[i]) }

// IDF returns 1 + ln((1 + N) / (1 + n)) for a term in n of N training
// documents. It is at least 1, so a term that is everywhere still counts.
func (m *Model) IDF(i int) float64 {
	return 1 + math.Log((1+float64(m.documents))/(1+float64(m.frequency[i])))
}

// Analyzer returns the analyzer that the model was fitted with.
func (m *Model) Analyzer() Analyzer { return store(m.analyzer.Analyzer).Analyzer }

// WithTokenizer returns a loaded model with the tokenizer that it was fitted with.
func (m *Model) WithTokenizer(t Tokenizer) *Model {
	with := *m
	with.analyzer.Tokenizer, with.analyzer.custom = t, m.analyzer.custom || t != nil
	return &with
}

// Counts returns a row of term counts for each document. Unknown terms are left
// out, so a document with no known term has an empty row. It fails only on a
// loaded model that still lacks its tokenizer.
func (m *Model) Counts(docs []string) (*sparse.Matrix, error) {
	if err := m.analyzer.ready(); err != nil {
		return nil, err
	}
	var b sparse.Builder
	analyzer := m.analyzer.prepare()
	for _, doc := range docs {
		analyzer.each(doc, func(_ *form, term string) {
			if j, ok := m.columns[term]; ok {
				b.Add(j, 1)
			}
		})
		b.EndRow()
	}
	return b.Matrix(m.Len())
}

// TFIDF multiplies each count by its term's [Model.IDF] and scales each row to
// length 1, so that the dot product of two rows is their cosine. An empty row
// stays empty, and so has cosine 0 with every row.
func (m *Model) TFIDF(counts mat.Matrix) (*sparse.Matrix, error) {
	rows, err := check.Sparse("text: counts", counts, m.Len())
	if err != nil {
		return nil, err
	}
	return rows.Map(func(_, j int, count float64) float64 { return count * m.IDF(j) }).Normalize(), nil
}

func (m *Model) indexTerms() {
	m.columns = make(map[string]int, len(m.terms))
	for j, term := range m.terms {
		m.columns[term] = j
	}
}
