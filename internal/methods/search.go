package methods

import (
	"context"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
)

func searchMethods() Methods {
	return Methods{
		row(Default, "discovery", discovery.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*discovery.Index, error) {
			matching, err := s.matching()
			if err != nil {
				return nil, err
			}
			return discovery.Build(ctx, cat, discovery.Config{Matching: matching, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress})
		}).taking("ontology", "match-weights"),
		row("bm25", "keyword", keyword.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*keyword.Model, error) {
			return keyword.Fit(ctx, cat, keyword.Config{Workers: s.Workers})
		}),
	}
}
