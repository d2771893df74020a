// Package collaborative holds the collaborative filters with which the EHDP-FM
// paper compares (see package ehdpfm). They read no text: they predict a
// composition's other services from those that it is known to use.
//
// They work on the matrix of compositions by services, with 1 for a use and 0 elsewhere.
package collaborative

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// Method is one of the filters.
type Method string

// The filters.
const (
	// SPCC predicts from the services whose columns have the highest Pearson correlation.
	SPCC Method = "spcc"
	// MPCC predicts from the compositions (mashups) whose rows have it.
	MPCC Method = "mpcc"
	// PMF is probabilistic matrix factorization: the product of two thin matrices with normal priors.
	PMF Method = "pmf"
)

// Methods returns the filters.
func Methods() []Method { return []Method{SPCC, MPCC, PMF} }

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// Method is the filter. Default SPCC.
	Method Method
	// Neighbors is the number of similar services or compositions. Default 50.
	Neighbors int
	// Factors is PMF's rank. Default 10.
	Factors int
	// Lambda is the weight of PMF's priors against the sum of squared errors. Default 1.
	Lambda float64
	// Epochs is the number of PMF's rounds of alternating least squares. Default 30.
	Epochs int
	// Seed selects PMF's starting point.
	Seed uint64
}

// Model is a fitted filter. It is safe for concurrent use.
type Model struct {
	method                 Method
	neighbors              int
	services, compositions []string       // Their ids.
	usage                  *sparse.Matrix // Compositions by services.
	weights                *sparse.Matrix // SPCC: row j has j's weight in the prediction of each service.
	factors, projection    *mat.Dense     // PMF: each service's vector, and what its use adds to a composition's.

	users    *sparse.Matrix // The transpose of usage.
	service  map[string]int
	position map[string]int // Of each composition.
}

// Fit fits the filter that cfg names. For SPCC a composition may have up to 2,000 services.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	if cat == nil || cat.Usage().NNZ() == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "collaborative: the method needs compositions that use the catalogue's services")
	}
	err := cmp.Or(
		ctx.Err(), check.Setting("collaborative: Neighbors", cfg.Neighbors), check.Setting("collaborative: Factors", cfg.Factors),
		check.Setting("collaborative: Lambda", cfg.Lambda), check.Setting("collaborative: Epochs", cfg.Epochs),
	)
	if err != nil {
		return nil, err
	}
	m := &Model{method: cmp.Or(cfg.Method, SPCC), neighbors: cmp.Or(cfg.Neighbors, 50), services: cat.IDs(), usage: cat.Usage()}
	for _, c := range cat.Compositions() {
		m.compositions = append(m.compositions, c.ID)
	}
	switch m.derive(); m.method {
	case SPCC:
		err = m.fitSPCC()
	case PMF:
		err = m.fitPMF(ctx, cfg)
	case MPCC:
	default:
		err = fault.Errorf(fault.ErrConfig, "collaborative: there is no method %q; the methods are %v", cfg.Method, Methods())
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) derive() {
	m.users, m.service, m.position = m.usage.Transpose(), positions(m.services), positions(m.compositions)
}

func positions(ids []string) map[string]int {
	found := make(map[string]int, len(ids))
	for i, id := range ids {
		found[id] = i
	}
	return found
}

// known returns the positions of those of the services that some composition uses.
func (m *Model) known(ids []string) []int {
	var found []int
	for _, id := range ids {
		if s, ok := m.service[id]; ok && size(m.users, s) > 0 {
			found = append(found, s)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// size returns the number of ones in a row.
func size(m *sparse.Matrix, row int) float64 {
	columns, _ := m.Row(row)
	return float64(len(columns))
}

// predict returns the row of a composition that uses the given services. It is not the neighbour of composition own.
func (m *Model) predict(given []int, own int) []float64 {
	switch {
	case len(given) == 0:
		return m.serviceMeans()
	case m.method == SPCC:
		return m.predictSPCC(given)
	case m.method == MPCC:
		return m.predictMPCC(given, own)
	}
	return m.predictPMF(given)
}

// Complete ranks the other used services by their predicted value. If no
// composition uses any given one, the error is a [fault.ErrUnknown].
func (m *Model) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	known := m.known(given)
	if len(known) == 0 {
		return nil, fault.Errorf(fault.ErrUnknown, "collaborative: no past composition uses any of the given services")
	}
	scores := m.predict(known, -1)
	for s := range scores {
		if size(m.users, s) == 0 {
			scores[s] = math.Inf(-1)
		}
	}
	hits := rank.Best(m.services, scores, opt.Without(given...))
	for n := 0; opt.Explain && n < len(hits); n++ {
		hits[n].Reasons = []rank.Reason{{Signal: "past compositions", Share: 1}}
	}
	return hits, nil
}

// Rate returns the predicted value, from 0 to 1, of each of the catalogue's
// services for a composition, going by the services that it lists. With none
// to go by, each value is the service's mean.
func (m *Model) Rate(ctx context.Context, c catalog.Composition) ([]float64, error) {
	own, fitted := m.position[c.ID]
	if !fitted {
		own = -1
	}
	values := m.predict(m.known(c.Services), own)
	for s, v := range values {
		values[s] = max(0, min(v, 1))
	}
	return values, ctx.Err()
}
