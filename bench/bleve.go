package main

import (
	"context"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/lang/en"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
)

const bleveField = "text"

type bleveIndex struct{ index bleve.Index }

// fitBleve gives bleve its quickest set-up: in memory, one batch, one field,
// and nothing stored but the postings.
func fitBleve(_ *trial, cat *catalog.Catalog) (eval.Searcher, error) {
	field := bleve.NewTextFieldMapping()
	field.Analyzer = en.AnalyzerName
	field.Store, field.IncludeTermVectors, field.IncludeInAll, field.DocValues = false, false, false, false
	mapping := bleve.NewIndexMapping()
	mapping.ScoringModel = "bm25"
	mapping.DefaultMapping = bleve.NewDocumentStaticMapping()
	mapping.DefaultMapping.AddFieldMappingsAt(bleveField, field)
	index, err := bleve.NewUsing("", mapping, scorch.Name, scorch.Name, nil)
	if err != nil {
		return nil, err
	}
	batch := index.NewBatch()
	for _, s := range cat.Services() {
		if err := batch.Index(s.ID, map[string]string{bleveField: s.Text() + "\n" + s.Category}); err != nil {
			return nil, err
		}
	}
	return bleveIndex{index}, index.Batch(batch)
}

// Search runs bleve's plain match query.
func (b bleveIndex) Search(ctx context.Context, text string, opt rank.Options) ([]rank.Hit, error) {
	query := bleve.NewMatchQuery(text)
	query.SetField(bleveField)
	result, err := b.index.SearchInContext(ctx, bleve.NewSearchRequestOptions(query, opt.Limit(), 0, false))
	if err != nil {
		return nil, err
	}
	hits := make([]rank.Hit, len(result.Hits))
	for i, hit := range result.Hits {
		hits[i] = rank.Hit{ID: hit.ID, Score: hit.Score}
	}
	return hits, nil
}
