// Package bm25 ranks documents of several fields by BM25F (Robertson, Zaragoza
// and Taylor 2004).
//
// A term's frequency in a document is summed over the fields f,
//
//	tf = Σ Weight_f · count_f / (1 − B_f + B_f · length_f / meanLength_f),
//
// and a document scores, summed over the query's terms,
//
//	weight · idf · tf · (K1 + 1) / (tf + K1),  idf = ln(1 + (N − n + 0.5) / (n + 0.5)),
//
// for a term in n of N documents. Every match therefore scores above zero.
package bm25

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/rank"
)

// Document holds the terms of each field, in the order of [Config.Fields].
type Document [][]string

// Term is one term of a query. A repeated term counts each time, and one whose
// weight is not above zero is ignored.
type Term struct {
	Text   string
	Weight float64
}

// Query gives each of the terms weight 1.
func Query(terms ...string) []Term {
	query := make([]Term, len(terms))
	for i, term := range terms {
		query[i] = Term{term, 1}
	}
	return query
}

// Model is an index of documents, which it numbers from 0 in the order given.
type Model struct {
	k1        float64
	fields    []field
	documents int
	lists     postings.Index // Weights are the saturated frequencies.
}

type field struct {
	weight, b     float64
	terms, filled int // Over all documents; filled counts those where the field has terms.
}

// Len returns the number of documents.
func (m *Model) Len() int { return m.documents }

// Documents returns the number of documents that hold a term.
func (m *Model) Documents(term string) int { return m.lists.Count(postings.Hash(term)) }

// IDF returns a term's inverse document frequency.
func (m *Model) IDF(term string) float64 {
	n := float64(m.Documents(term))
	return math.Log1p((max(float64(m.documents)-n, 0) + 0.5) / (n + 0.5))
}

var tallies = sync.Pool{New: func() any { return new(rank.Tally) }}

// Search returns the best k documents that hold a term of the query, among
// those that allow accepts. A nil allow accepts all.
func (m *Model) Search(query []Term, k int, allow func(doc int) bool) []rank.Item {
	scores := tallies.Get().(*rank.Tally)
	defer tallies.Put(scores)
	m.Scores(scores, query)
	return scores.Best(k, allow)
}

// Scores resets dst and fills it with every document's score.
func (m *Model) Scores(dst *rank.Tally, query []Term) {
	dst.Reset(m.documents)
	// Sorting brings a term's repeats together, so that its list is read once.
	terms := append(make([]Term, 0, 64), query...)
	slices.SortFunc(terms, func(a, b Term) int { return strings.Compare(a.Text, b.Text) })
	weight := 0.0
	for i, term := range terms {
		if term.Weight > 0 {
			weight += term.Weight
		}
		if i+1 == len(terms) || terms[i+1].Text != term.Text {
			m.lists.Tally(dst, postings.Hash(term.Text), float32(weight*m.IDF(term.Text)))
			weight = 0
		}
	}
}

// Contribution returns what one term of a query adds to a document's score.
func (m *Model) Contribution(term Term, doc int) float64 {
	if !(term.Weight > 0) {
		return 0
	}
	return term.Weight * m.IDF(term.Text) * float64(m.lists.Weight(postings.Hash(term.Text), int32(doc)))
}
