// Package specindex holds what the matchers of specs share: the services that
// they rank, the words of identifiers, inverted indexes, and training by
// Ranking-SVM.
package specindex

import (
	"context"
	"math"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
)

// Corpus returns the services of cat that have a spec, as a catalogue. Name the
// caller's package for the error that there is none.
func Corpus(name string, cat *catalog.Catalog) (*catalog.Catalog, error) {
	var services []catalog.Service
	if cat != nil {
		services = slices.DeleteFunc(slices.Clone(cat.Services()), func(s catalog.Service) bool { return s.Spec == nil })
	}
	if len(services) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "%s: no service has a spec; load WSDL, OpenAPI or MCP files", name)
	}
	return catalog.New(services, nil)
}

// Whole reports whether a corpus just loaded has n services, each with a spec.
func Whole(corpus *catalog.Catalog, n int) bool {
	return n > 0 && len(corpus.Services()) == n &&
		!slices.ContainsFunc(corpus.Services(), func(s catalog.Service) bool { return s.Spec == nil })
}

// Service returns the service with exactly this id.
func Service(corpus *catalog.Catalog, id string) (catalog.Service, bool) {
	i, known := corpus.Index(id)
	if !known {
		return catalog.Service{}, false
	}
	return corpus.Services()[i], true
}

// Check refuses a query that is nil, or whose context is done.
func Check(ctx context.Context, name string, query *spec.Service) error {
	if query == nil {
		return fault.Errorf(fault.ErrEmpty, "%s: the query has no spec", name)
	}
	return ctx.Err()
}

// Best returns the best hits, where scores[i] is that of service i and is
// overwritten. A service that scores 0 is no hit, nor is one whose spec is the
// query itself.
func Best(corpus *catalog.Catalog, query *spec.Service, scores []float64, opt rank.Options) []rank.Hit {
	for i, s := range corpus.Services() {
		if !(scores[i] > 0) || s.Spec == query {
			scores[i] = math.Inf(-1)
		}
	}
	return rank.Best(corpus.IDs(), scores, opt)
}
