// Package matchtest puts a matcher of specs under the contract of all models.
package matchtest

import (
	"context"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/loader"
)

// Matcher is a model that matches specs.
type Matcher interface {
	contract.Model
	Match(ctx context.Context, query *spec.Service, opt rank.Options) ([]rank.Hit, error)
	Service(id string) (catalog.Service, bool)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // The sample is compiled in.
	}
	return value
}

// Sample reads the sample specs afresh: those with the given ids, or else all.
func Sample(ids ...string) *catalog.Catalog {
	services := must(loader.LoadFS(context.Background(), sample.Specs(), loader.Config{})).Services
	return must(catalog.New(slices.DeleteFunc(services, func(s catalog.Service) bool { return ids != nil && !slices.Contains(ids, s.ID) }), nil))
}

// Spec reads one sample spec afresh.
func Spec(id string) *spec.Service { return Sample(id).Services()[0].Spec }

// Judgments returns the judgments of the sample specs.
func Judgments() []judgment.Query {
	file := must(sample.Specs().Open("qrels.txt"))
	defer file.Close()
	return must(judgment.Read(file, "qrels.txt"))
}

// Suite returns the contract of a matcher.
func Suite[M Matcher](name string, fit func(context.Context, *catalog.Catalog, int) (M, error),
	read func(io.Reader) (M, error), load func(string) (M, error),
) contract.Suite[[]catalog.Service, M, []rank.Hit] {
	query := Spec("sms/textwire.yaml")
	return contract.Suite[[]catalog.Service, M, []rank.Hit]{
		Name: name, Read: read, Load: load,
		Fit: func(ctx context.Context, services []catalog.Service, workers int) (M, error) {
			if services == nil {
				return fit(ctx, nil, workers)
			}
			return fit(ctx, must(catalog.New(services, nil)), workers)
		},
		Data: func() []catalog.Service {
			return Sample("sms/gateway.wsdl", "sms/tools.json", "currency/converter.wsdl").Services()
		},
		Answer: func(ctx context.Context, m M) ([]rank.Hit, error) {
			return m.Match(ctx, query, rank.Options{Explain: true})
		},
		Bad: []contract.Bad[[]catalog.Service]{
			{Name: "no catalogue", Kind: fault.ErrEmpty},
			{Name: "no spec", Data: []catalog.Service{{ID: "a"}}, Kind: fault.ErrEmpty},
		},
	}
}

// Queries checks how a matcher of the whole [Sample] treats its queries.
func Queries(t *testing.T, m Matcher) {
	t.Helper()
	const id, twin = "sms/gateway.wsdl", "sms/textwire.yaml"
	first := func(query *spec.Service, opt rank.Options) string {
		hits, err := m.Match(t.Context(), query, opt)
		require.NoError(t, err)
		return hits[0].ID
	}
	indexed, _ := m.Service(id)
	require.Equal(t, id, first(Spec(id), rank.Options{}), "a copy matches")
	require.NotEqual(t, id, first(indexed.Spec, rank.Options{}), "an indexed service never matches itself")
	require.Equal(t, twin, first(Spec(id), rank.Options{Only: []string{twin}}))
	_, known := m.Service("nothing")
	require.False(t, known)

	_, err := m.Match(t.Context(), nil, rank.Options{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = m.Match(ctx, indexed.Spec, rank.Options{})
	require.ErrorIs(t, err, context.Canceled)
}
