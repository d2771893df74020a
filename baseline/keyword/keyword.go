// Package keyword is the baseline for search: BM25 on the services' own text,
// with no use of past compositions.
package keyword

import (
	"context"
	"errors"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/text"
)

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Model is an index of services by their words.
type Model struct {
	ids   []string // Ascending, so that the index breaks ties by id.
	index *bm25.Model
}

// Fit indexes each service's name, and its text with its category, as two fields.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	if cat == nil || len(cat.Services()) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "keyword: the catalogue has no services")
	}
	m := &Model{ids: slices.Sorted(slices.Values(cat.IDs()))}
	docs := make([]bm25.Document, len(m.ids))
	err := parallel.Ranges(ctx, cfg.Workers, len(docs), 256, func(_, lo, hi int) error {
		var found []string // Reused, so that each document takes only the room that it needs.
		keep := func(_, term string) { found = append(found, term) }
		for doc := lo; doc < hi; doc++ {
			i, _ := cat.Index(m.ids[doc])
			found = found[:0]
			text.Analyzer{}.Each(cat.Label(i), keep)
			name := len(found)
			text.Analyzer{}.Each(cat.Services()[i].Text(), keep)
			text.Analyzer{}.Each(cat.Services()[i].Category, keep)
			all := slices.Clone(found)
			docs[doc] = bm25.Document{all[:name], all[name:]}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if m.index, err = bm25.Fit(ctx, docs, bm25.Config{Fields: make([]bm25.Field, 2), Workers: cfg.Workers}); err != nil {
		return nil, err
	}
	return m, nil
}

// Search returns the services that best match the words of a request.
func (m *Model) Search(ctx context.Context, request string, opt rank.Options) ([]rank.Hit, error) {
	if err := errors.Join(ctx.Err(), check.Query(request)); err != nil {
		return nil, err
	}
	allowed := opt.Filter()
	var hits []rank.Hit
	for _, item := range m.index.Search(bm25.Query(terms(request)...), opt.Limit(), func(doc int) bool { return allowed(m.ids[doc]) }) {
		hit := rank.Hit{ID: m.ids[item.Index], Score: item.Score}
		if opt.Explain {
			hit.Reasons = []rank.Reason{{Signal: "words", Share: 1, Evidence: m.matching(request, item.Index)}}
		}
		hits = append(hits, hit)
	}
	return hits, nil
}

func (m *Model) matching(request string, doc int) []string {
	var words []string
	text.Analyzer{}.Each(request, func(word, term string) {
		if m.index.Contribution(bm25.Term{Text: term, Weight: 1}, doc) > 0 && !slices.Contains(words, word) {
			words = append(words, word)
		}
	})
	return words
}

func terms(s string) []string { return text.Analyzer{}.Terms(s) }
