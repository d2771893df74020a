package text

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/sparse"
)

// Config holds the settings of [Fit]. The zero value keeps every term.
type Config struct {
	// Analyzer turns each document into terms.
	Analyzer Analyzer
	// MinDocs drops terms found in fewer documents. Default 1.
	MinDocs int
	// MaxShare drops terms found in a larger share of the documents. Default 1.
	MaxShare float64
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Fit learns the vocabulary of docs.
func Fit(ctx context.Context, docs []string, cfg Config) (*Model, error) {
	m, _, err := FitCounts(ctx, docs, cfg)
	return m, err
}

// FitCounts is [Fit] followed by [Model.Counts] on the same documents, in one pass.
func FitCounts(ctx context.Context, docs []string, cfg Config) (*Model, *sparse.Matrix, error) {
	if err := errors.Join(check.Setting("text: MinDocs", cfg.MinDocs), check.Setting("text: MaxShare", cfg.MaxShare)); err != nil {
		return nil, nil, err
	}
	m := &Model{analyzer: store(cfg.Analyzer), documents: len(docs)}
	tallies := make([]tally, parallel.Workers(cfg.Workers))
	analyzer := cfg.Analyzer.prepare()
	err := parallel.Ranges(ctx, cfg.Workers, len(docs), 128, func(worker, lo, hi int) error {
		for d := lo; d < hi; d++ {
			tallies[worker].read(analyzer, d, docs[d])
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	m.choose(tallies, cfg.MinDocs, cmp.Or(cfg.MaxShare, 1))
	if m.Len() == 0 {
		return nil, nil, fault.Errorf(fault.ErrEmpty, "text: no usable word in %d documents", len(docs))
	}
	counts, err := m.count(ctx, tallies)
	if err != nil {
		return nil, nil, err
	}
	return m, counts, nil
}

// choose keeps the terms whose document counts lie within the bounds.
func (m *Model) choose(tallies []tally, minDocs int, maxShare float64) {
	type total struct {
		docs, uses int    // Uses are those of the word.
		word       string // The commonest.
	}
	totals, uses := make(map[string]*total, len(tallies[0].terms)), make(map[string]int, len(tallies[0].spellings))
	for _, t := range tallies {
		ofTerm := make([]*total, len(t.terms))
		for n, term := range t.terms {
			if ofTerm[n] = totals[term.text]; ofTerm[n] == nil {
				ofTerm[n] = &total{}
				totals[term.text] = ofTerm[n]
			}
			ofTerm[n].docs += term.docs
		}
		for _, s := range t.spellings {
			uses[s.word] += s.uses
			if best, n := ofTerm[s.term], uses[s.word]; cmp.Or(best.uses-n, len(s.word)-len(best.word), cmp.Compare(s.word, best.word)) < 0 {
				best.uses, best.word = n, s.word
			}
		}
	}
	for _, term := range slices.Sorted(maps.Keys(totals)) {
		if t := totals[term]; t.docs >= minDocs && float64(t.docs)/float64(m.documents) <= maxShare {
			m.terms, m.words = append(m.terms, term), append(m.words, t.word)
			m.frequency = append(m.frequency, int32(t.docs))
		}
	}
	m.indexTerms()
}

// count joins the workers' documents into one matrix.
func (m *Model) count(ctx context.Context, tallies []tally) (*sparse.Matrix, error) {
	rows := make([][]cell, m.documents)
	err := parallel.For(ctx, len(tallies), len(tallies), func(_, i int) error {
		tallies[i].renumber(m.columns, rows)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var b sparse.Builder
	for _, row := range rows {
		for _, c := range row {
			b.Add(c.term(), c.count())
		}
		b.EndRow()
	}
	return b.Matrix(m.Len())
}
