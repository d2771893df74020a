package methods

import (
	"context"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
)

// Default names the method that is used when none is given.
const Default = "default"

func searchMethods() []Method {
	return []Method{
		row("bm25", "keyword", keyword.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*keyword.Model, error) {
			return keyword.Fit(ctx, cat, keyword.Config{Workers: s.Workers})
		}),
	}
}
