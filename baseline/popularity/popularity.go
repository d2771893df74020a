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
	best []rank.Hit // The same, in order.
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
	m.sort()
	return m, nil
}

func (m *Model) sort() { m.best = rank.Best(m.ids, m.uses, rank.Options{Top: len(m.ids)}) }

// Search returns the most used services, each scored by its number of compositions.
func (m *Model) Search(ctx context.Context, _ string, opt rank.Options) ([]rank.Hit, error) {
	return m.Complete(ctx, nil, opt)
}

// Complete is [Model.Search] without the given services.
func (m *Model) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	hits := make([]rank.Hit, 0, min(opt.Limit(), len(m.best)))
	allow := opt.Without(given...).Filter()
	for _, hit := range m.best {
		if !allow(hit.ID) {
			continue
		}
		if opt.Explain {
			hit.Reasons = []rank.Reason{{Signal: "popularity", Share: 1}}
		}
		if hits = append(hits, hit); len(hits) == opt.Limit() {
			break
		}
	}
	return hits, nil
}
