// Package completion holds the baselines that recommend partners for given
// services: co-occurrence counts, and the three with which the EDC-SeCo-LDA
// paper compares (see package evolution). Equation numbers are that paper's.
package completion

import (
	"context"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// Method is one of the baselines.
type Method string

// The baselines.
const (
	// Cooccurrence counts the compositions that have both services. Popularity breaks ties.
	Cooccurrence Method = "cooccurrence"
	// Apriori sums the association rules that lead from one service's tags to the other's (Eq. 16).
	Apriori Method = "apriori"
	// CMSD matches topics of the services' descriptions, and needs no compositions (Eq. 17).
	CMSD Method = "cmsd"
	// MURLDA finds topics with compositions as documents and services as words (Eq. 18).
	MURLDA Method = "murlda"
)

// Methods returns the baselines.
func Methods() []Method { return []Method{Cooccurrence, Apriori, CMSD, MURLDA} }

// Config holds the settings of [Fit]. The zero value works.
type Config struct {
	// Method is the baseline. Default Cooccurrence.
	Method Method

	// Topics is the number of topics of CMSD and MURLDA. Default 35.
	Topics int
	// Sweeps is their number of Gibbs sweeps. Default 1000.
	Sweeps int
	// Alpha is their prior of each topic in a document. Default 50 / Topics.
	Alpha float64
	// Beta is their prior of each word in a topic. Default 0.01.
	Beta float64

	// Support is the least share of the compositions in which the tags of an
	// Apriori rule must occur. Default 0.005.
	Support *float64
	// Confidence is the least confidence of a rule. Default 0.1.
	Confidence *float64
	// SupportWeight is β in Eq. 16; confidence has the rest. Default 0.5.
	SupportWeight *float64

	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called after each Gibbs sweep.
	Progress func(done, total int)
}

// Model is a fitted baseline.
type Model struct{ table partners.Table }

// Fit fits the baseline that cfg names. A composition may have up to 2,000 services.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	fit := map[Method]func(context.Context, *catalog.Catalog, Config) (partners.Table, error){
		"": fitCooccurrence, Cooccurrence: fitCooccurrence, Apriori: fitApriori, CMSD: fitCMSD, MURLDA: fitMURLDA,
	}[cfg.Method]
	if fit == nil {
		return nil, fault.Errorf(fault.ErrConfig, "completion: there is no method %q; the methods are %v", cfg.Method, Methods())
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	table, err := fit(ctx, cat, cfg)
	if err != nil {
		return nil, err
	}
	return &Model{table}, nil
}

// Complete ranks services by their mean score as partners of the given ones.
// Given services about which the method knows nothing are passed over; if all
// are, the error is a [fault.ErrUnknown].
func (m *Model) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	return m.table.Complete(ctx, given, opt)
}

// fitCooccurrence has a factor for each service, and one more that adds each
// candidate's share of the compositions, which is less than one count.
func fitCooccurrence(_ context.Context, cat *catalog.Catalog, _ Config) (partners.Table, error) {
	history, err := partners.NewHistory("cooccurrence", cat)
	if err != nil {
		return partners.Table{}, err
	}
	n, counts := len(history.IDs), history.Cooccurrence()
	var given, candidates sparse.Builder
	for s := range n {
		given.Add(s, 1)
		given.Add(n, 1)
		given.EndRow()
		counts.DoRowNonZero(s, func(_, j int, count float64) { candidates.Add(j, count) })
		candidates.EndRow()
	}
	shares := make([]float64, n)
	history.Usage.DoNonZero(func(_, s int, _ float64) { shares[s]++ })
	for s, uses := range shares {
		candidates.Add(s, uses/float64(history.Usage.Rows()+1))
	}
	candidates.EndRow()
	return partners.NewTable("co-occurrence", history.IDs, finish(&given, n+1), finish(&candidates, n))
}

// finish returns the matrix of a builder whose entries are known to lie within cols.
func finish(b *sparse.Builder, cols int) *sparse.Matrix {
	m, _ := b.Matrix(cols)
	return m
}
