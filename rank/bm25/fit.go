package bm25

import (
	"cmp"
	"context"
	"slices"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/postings"
)

// Config holds the settings of [Fit]. The zero value is plain BM25 on one field.
type Config struct {
	// Fields describes each field of a document. Default: one field.
	Fields []Field
	// K1, at most a million, sets how slowly repeats of a term saturate. Default 1.2.
	K1 *float64
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Field holds the settings of one field.
type Field struct {
	// Weight, from a millionth to a million, multiplies the field's term counts. Default 1.
	Weight float64
	// B, from 0 to 1, sets how much a long field is discounted. Default 0.75.
	B *float64
}

// Fit indexes docs. There may be none, since [Model.With] can add more.
func Fit(ctx context.Context, docs []Document, cfg Config) (*Model, error) {
	m := &Model{k1: *cmp.Or(cfg.K1, new(1.2))}
	if len(cfg.Fields) == 0 {
		cfg.Fields = []Field{{}}
	}
	const most = 1e6 // Keeps every score within a float32.
	err := check.Range("bm25: K1", m.k1, 0, most)
	for _, f := range cfg.Fields {
		weight, b := cmp.Or(f.Weight, 1), *cmp.Or(f.B, new(0.75))
		err = cmp.Or(err, check.Range("bm25: Weight", weight, 1/most, most), check.Range("bm25: B", b, 0, 1))
		m.fields = append(m.fields, field{weight: weight, b: b})
	}
	if err != nil {
		return nil, err
	}
	return m.with(ctx, docs, cfg.Workers)
}

// With returns a snapshot that also holds docs, numbered on from [Model.Len].
// It shares the memory of m, whose documents keep the mean field lengths that
// they were indexed with. To remove a document, refuse it in [Model.Search].
func (m *Model) With(ctx context.Context, docs []Document) (*Model, error) {
	return m.with(ctx, docs, 0)
}

func (m *Model) with(ctx context.Context, docs []Document, workers int) (*Model, error) {
	next := &Model{k1: m.k1, fields: slices.Clone(m.fields), documents: m.documents + len(docs)}
	for i, doc := range docs {
		if len(doc) > len(m.fields) {
			return nil, fault.Errorf(fault.ErrShape, "bm25: document %d has %d fields; Config.Fields has %d", i, len(doc), len(m.fields))
		}
		for f, terms := range doc {
			next.fields[f].terms += len(terms)
			next.fields[f].filled += min(len(terms), 1)
		}
	}
	segment, err := postings.Build(ctx, workers, m.documents, next.documents, func(doc int, add func(postings.Key, float32)) {
		for f, terms := range docs[doc-m.documents] {
			share := next.fields[f].share(len(terms))
			for _, term := range terms {
				add(postings.Hash(term), share)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	k1 := float32(m.k1)
	segment.Each(func(_ postings.Key, _ []int32, weights []float32) {
		for n, tf := range weights {
			weights[n] = tf * (k1 + 1) / (tf + k1)
		}
	})
	next.lists = m.lists.With(segment)
	return next, nil
}

// share returns what each term adds to tf in a field of the given length. The
// mean leaves out empty fields, or a field that few documents have would
// always look far too long.
func (f field) share(length int) float32 {
	mean := float64(f.terms) / float64(f.filled)
	return float32(f.weight / (1 - f.b + f.b*float64(length)/mean))
}
