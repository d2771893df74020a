package directory

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/text"
)

// The fields of a service's document.
const (
	nameField = iota
	labelField
	bodyField
	inputField
	contextField
	fieldCount
)

var fields = []bm25.Field{
	nameField:    {Weight: 3},
	labelField:   {Weight: 1.5},
	bodyField:    {Weight: 1, B: new(0.6)},
	inputField:   {Weight: 0.5},
	contextField: {Weight: 0.2},
}

func fieldsOf(s *catalog.Service) [fieldCount][]string {
	spec := s.Spec.Text()
	f := [fieldCount][]string{
		nameField:    {label(s)},
		labelField:   append([]string{s.Category}, s.Tags...),
		bodyField:    {s.Description},
		inputField:   {spec.Inputs},
		contextField: {spec.InputNotes},
	}
	switch {
	case s.Spec == nil:
	case s.Spec.Excerpt: // The record already has the operation's name, text and tags.
		for _, op := range s.Spec.Operations {
			f[labelField] = append(f[labelField], op.Alias, op.Summary)
		}
		f[contextField] = append(f[contextField], spec.Context)
	default:
		f[labelField] = append(f[labelField], spec.Tags)
		f[bodyField] = append(f[bodyField], spec.Names, spec.Summaries)
		f[contextField] = append(f[contextField], spec.Descriptions)
		if !strings.Contains(s.Description, s.Spec.Description) {
			f[bodyField] = append(f[bodyField], s.Spec.Description)
		}
	}
	return f
}

func label(s *catalog.Service) string { return cmp.Or(s.Name, s.ID) }

// index adds the documents from first on to the text indexes.
func (d *Directory) index(ctx context.Context, first int, analyzer text.Analyzer, workers int) error {
	const batch = 1 << 16 // Terms take far more room than their index, so not all are held at once.
	for lo := first; lo < len(d.owners) || d.text == nil; lo += batch {
		if err := d.indexText(ctx, d.owners[lo:min(lo+batch, len(d.owners))], analyzer, workers); err != nil {
			return err
		}
	}
	names, err := postings.Build(ctx, workers, first, len(d.owners), func(doc int, add func(postings.Key, float32)) {
		d.nameKeys(label(d.services[d.owners[doc]]), analyzer, add)
	})
	if err != nil {
		return err
	}
	d.names = d.names.With(names)
	return nil
}

func (d *Directory) indexText(ctx context.Context, numbers []int32, analyzer text.Analyzer, workers int) error {
	docs := make([]bm25.Document, len(numbers))
	words := make([]map[string]struct{}, parallel.Workers(workers))
	err := parallel.Ranges(ctx, workers, len(docs), 256, func(worker, lo, hi int) error {
		if words[worker] == nil {
			words[worker] = map[string]struct{}{}
		}
		for i := lo; i < hi; i++ {
			docs[i] = document(d.services[numbers[i]], analyzer, words[worker])
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, set := range words {
		d.words = d.words.With(slices.Collect(maps.Keys(set)))
	}
	if d.text == nil {
		d.text, err = bm25.Fit(ctx, docs, bm25.Config{Fields: fields, Workers: workers})
	} else {
		d.text, err = d.text.With(ctx, docs)
	}
	return err
}

// document analyses a service, and adds its words to a set.
func document(s *catalog.Service, analyzer text.Analyzer, words map[string]struct{}) bm25.Document {
	terms := make([]string, 0, 16+len(s.Description)/8)
	keep := func(word, term string) {
		if terms = append(terms, term); len(word) >= shortestSlip {
			words[word] = struct{}{}
		}
	}
	var ends [fieldCount + 1]int
	for f, parts := range fieldsOf(s) {
		for _, part := range parts {
			analyzer.Each(part, keep)
		}
		ends[f+1] = len(terms)
	}
	doc := make(bm25.Document, fieldCount)
	for f := range doc {
		doc[f] = terms[ends[f]:ends[f+1]]
	}
	return doc
}
