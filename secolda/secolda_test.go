package secolda_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/hdp"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/secolda"
	"github.com/svcmine/svcmine/topic"
)

func twoTrades() []string {
	return slices.Repeat([]string{"maps geo", "maps photos", "geo photos", "pay cart", "pay ship", "cart ship", "alone"}, 10)
}

func suite(tb testing.TB) contract.Suite[[]string, *secolda.Model, []rank.Hit] {
	return contract.Suite[[]string, *secolda.Model, []rank.Hit]{
		Name: "secolda",
		Data: twoTrades,
		Fit: func(ctx context.Context, lines []string, workers int) (*secolda.Model, error) {
			return secolda.Fit(ctx, planted.Catalog(tb, nil, lines...), secolda.Config{Topics: 2, Sweeps: 50, Alpha: 0.5, Seed: 7, Workers: workers})
		},
		Read: secolda.Read,
		Load: secolda.Load,
		Answer: func(ctx context.Context, m *secolda.Model) ([]rank.Hit, error) {
			hits, err := m.Complete(ctx, []string{"maps"}, rank.Options{Top: 2, Explain: true})
			return slices.Concat(hits, m.Representatives(0, 2), []rank.Hit{{ID: m.Name(0)}}), err
		},
		Bad: []contract.Bad[[]string]{
			{Name: "lone services", Data: []string{"a", "b"}, Kind: fault.ErrEmpty},
		},
	}
}

func TestContract(t *testing.T) { suite(t).Run(t) }

// fixed is a sampler whose topics are (.5 .4 .1) and (.1 .2 .7), in mixtures of
// (.8 .2), (.5 .5) and (.1 .9).
type fixed struct{}

func (fixed) Sample(context.Context, mat.Matrix) (*topic.Model, error) {
	return topic.New(mat.NewDense(3, 2, []float64{7, 1, 4, 4, 0, 8}), mat.NewDense(3, 2, []float64{4, 0, 3, 1, 0, 6}), []float64{1, 1}, 1)
}

func TestEquation6(t *testing.T) {
	services := []catalog.Service{{ID: "a", Name: "Maps"}, {ID: "b"}, {ID: "c"}, {ID: "new"}}
	m, err := secolda.Fit(t.Context(), planted.Catalog(t, services, "a b c"), secolda.Config{Sampler: fixed{}})
	require.NoError(t, err)
	require.Equal(t, []string{"a", "b", "c"}, m.IDs())
	require.Equal(t, "Maps", m.Label(0))
	require.Equal(t, "Maps, b", m.Name(0))
	require.Equal(t, []string{"c", "b"}, rank.IDs(m.Representatives(1, 5)))

	hits, err := m.Complete(t.Context(), []string{"a"}, rank.Options{})
	require.NoError(t, err)
	require.Equal(t, []string{"b", "c"}, rank.IDs(hits))
	require.InDeltaSlice(t, []float64{.8*.4 + .2*.2, .8*.1 + .2*.7}, []float64{hits[0].Score, hits[1].Score}, 1e-12)

	hits, err = m.Complete(t.Context(), []string{"a", "c"}, rank.Options{})
	require.NoError(t, err)
	require.Len(t, hits, 1)
	require.InDelta(t, .45*.4+.55*.2, hits[0].Score, 1e-12)

	_, err = m.Complete(t.Context(), []string{"new"}, rank.Options{})
	require.ErrorIs(t, err, fault.ErrUnknown)
	_, err = secolda.Fit(t.Context(), planted.Catalog(t, nil, twoTrades()...), secolda.Config{Sampler: fixed{}})
	require.ErrorIs(t, err, fault.ErrShape)
}

func TestEitherSamplerFindsTheTrades(t *testing.T) {
	for _, cfg := range []secolda.Config{{Topics: 2, Alpha: 0.5}, {Sampler: hdp.Config{}}} {
		m, err := secolda.Fit(t.Context(), planted.Catalog(t, nil, twoTrades()...), cfg)
		require.NoError(t, err)
		hits, err := m.Complete(t.Context(), []string{"pay"}, rank.Options{Top: 2})
		require.NoError(t, err)
		require.ElementsMatch(t, []string{"cart", "ship"}, rank.IDs(hits))
	}
}

func TestDefaultsAreThePapers(t *testing.T) {
	sweeps := 0
	m, err := secolda.Fit(t.Context(), planted.Catalog(t, nil, twoTrades()...), secolda.Config{Progress: func(_, total int) { sweeps = total }})
	require.NoError(t, err)
	require.Equal(t, slices.Repeat([]float64{50. / 35}, 35), m.Topics().Alpha())
	require.Equal(t, 0.01, m.Topics().Beta())
	require.Equal(t, 1000, sweeps)
}
