package main

import (
	"context"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
)

// searchRows times indexing and search on ProgrammableWeb.
func searchRows() []row {
	const ndcg = "NDCG@5"
	rows := []row{
		{name: "search/bm25/build", quality: ndcg, ours: timeIndexing(fitKeywords), peers: []peer{{"bleve", timeIndexing(fitBleve)}}},
		{name: "search/default/build", ours: timeIndexing(fitDiscovery)},
	}
	for _, ours := range []struct {
		name string
		fit  indexer
	}{{"bm25", fitKeywords}, {"default", fitSavedDiscovery}} {
		for _, asked := range []struct {
			name  string
			query func(catalog.Composition) string
		}{{"descriptions", description}, {"keywords", firstTags}} {
			r := row{
				name: "search/" + ours.name + "/" + asked.name, quality: ndcg, serial: true,
				ours: timeQueries(ours.fit, asked.query), peers: []peer{{"bleve", timeQueries(fitBleve, asked.query)}},
			}
			if ours.name == "default" {
				r.prepare = saveDiscovery
			}
			rows = append(rows, r)
		}
	}
	return slices.Concat(rows, liveRows(), millionRows())
}

type indexer func(*trial, *catalog.Catalog) (eval.Searcher, error)

func fitKeywords(t *trial, cat *catalog.Catalog) (eval.Searcher, error) {
	return keyword.Fit(t.ctx, cat, keyword.Config{Workers: t.threads})
}

func fitDiscovery(t *trial, cat *catalog.Catalog) (eval.Searcher, error) {
	return discovery.Build(t.ctx, cat, discovery.Config{Workers: t.threads})
}

func fitSavedDiscovery(t *trial, _ *catalog.Catalog) (eval.Searcher, error) {
	return discovery.Load(t.file("index"))
}

func saveDiscovery(t *trial) error {
	cat, err := t.programmableWeb("train.jsonl")
	if err != nil {
		return err
	}
	return saveIndex(t, cat)
}

func saveIndex(t *trial, cat *catalog.Catalog) error {
	index, err := discovery.Build(t.ctx, cat, discovery.Config{})
	if err != nil {
		return err
	}
	return index.Save(t.file("index"))
}

func description(c catalog.Composition) string { return c.Description }

// firstTags stands for what people type into a search box.
func firstTags(c catalog.Composition) string { return strings.Join(c.Tags[:min(len(c.Tags), 3)], " ") }

// searchSplit returns the training catalogue, and the test compositions with a query as their description.
func (t *trial) searchSplit(query func(catalog.Composition) string) (eval.Split, error) {
	cat, err := t.programmableWeb("train.jsonl")
	if err != nil {
		return eval.Split{}, err
	}
	held, err := catalog.ReadCompositions(catalog.Source{Path: t.data("programmableweb", "test.jsonl")})
	if err != nil {
		return eval.Split{}, err
	}
	for i := range held {
		held[i].Description = query(held[i])
	}
	return eval.WithTest(cat, held)
}

func timeIndexing(fit indexer) func(*trial) error {
	return func(t *trial) error {
		split, err := t.searchSplit(description)
		if err != nil {
			return err
		}
		var index eval.Searcher
		if err := t.time(func() (err error) { index, err = fit(t, split.Train); return err }); err != nil {
			return err
		}
		return t.judge(index, split)
	}
}

func timeQueries(fit indexer, query func(catalog.Composition) string) func(*trial) error {
	return func(t *trial) error {
		split, err := t.searchSplit(query)
		if err != nil {
			return err
		}
		index, err := fit(t, split.Train)
		if err != nil {
			return err
		}
		if err := t.fastest(2, func() error { return searchAll(t.ctx, index, split.Test) }); err != nil {
			return err
		}
		return t.judge(index, split)
	}
}

func searchAll(ctx context.Context, index eval.Searcher, requests []catalog.Composition) error {
	for _, c := range requests {
		if _, err := index.Search(ctx, c.Description, rank.Options{}); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) judge(index eval.Searcher, split eval.Split) error {
	result, err := eval.Search(t.ctx, index, split, eval.Config{})
	if err != nil {
		return err
	}
	summary, err := result.Summary()
	t.Quality = summary.NDCG.Mean
	return err
}
