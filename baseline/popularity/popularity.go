// Package popularity is the baseline that ignores the question, and answers with
// the services that the most compositions use.
package popularity

import (
	"context"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
)

// Config holds the settings of [Fit], of which there are none.
type Config struct{}

// Model counts the compositions of each service that has any.
type Model struct {
	ids  []string
	uses []float64
}

// Fit counts the compositions that use each service.
func Fit(ctx context.Context, cat *catalog.Catalog, _ Config) (*Model, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if cat == nil || cat.Usage().NNZ() == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "popularity: no composition uses a service")
	}
	m, byService := &Model{}, cat.Usage().Transpose()
	for s, id := range cat.IDs() {
		if compositions, _ := byService.Row(s); len(compositions) > 0 {
			m.ids, m.uses = append(m.ids, id), append(m.uses, float64(len(compositions)))
		}
	}
	return m, nil
}

// Search returns the most used services, each scored by its number of compositions.
func (m *Model) Search(ctx context.Context, _ string, opt rank.Options) ([]rank.Hit, error) {
	return m.Complete(ctx, nil, opt)
}

// Complete is [Model.Search] without the given services.
func (m *Model) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	hits := rank.Best(m.ids, m.uses, opt.Without(given...))
	if opt.Explain {
		for i := range hits {
			hits[i].Reasons = []rank.Reason{{Signal: "popularity", Share: 1}}
		}
	}
	return hits, nil
}
