package completion_test

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/completion"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
)

func history() []string {
	return slices.Repeat([]string{"maps geo", "maps geo", "pay cart", "pay"}, 10)
}

func twoTrades(tb testing.TB, lines []string) *catalog.Catalog {
	return planted.Catalog(tb, []catalog.Service{
		{ID: "maps", Description: "street map street map route", Tags: []string{"Map"}},
		{ID: "geo", Description: "street map route route", Tags: []string{"map", "address"}},
		{ID: "pay", Description: "card bank card bank", Tags: []string{"money"}},
		{ID: "cart", Description: "card bank card", Tags: []string{"shop"}},
		{ID: "blank"},
	}, lines...)
}

func suite(tb testing.TB, method completion.Method) contract.Suite[[]string, *completion.Model, []rank.Hit] {
	return contract.Suite[[]string, *completion.Model, []rank.Hit]{
		Name: string(method),
		Data: history,
		Fit: func(ctx context.Context, lines []string, workers int) (*completion.Model, error) {
			return completion.Fit(ctx, twoTrades(tb, lines), completion.Config{Method: method, Topics: 2, Sweeps: 200, Alpha: 0.05, Seed: 7, Workers: workers})
		},
		Read: completion.Read,
		Load: completion.Load,
		Answer: func(ctx context.Context, m *completion.Model) ([]rank.Hit, error) {
			return m.Complete(ctx, []string{"cart"}, rank.Options{Explain: true})
		},
	}
}

func TestEveryMethod(t *testing.T) {
	for _, method := range completion.Methods() {
		s := suite(t, method)
		t.Run(s.Name, s.Run)
		m, err := s.Fit(t.Context(), s.Data(), 1)
		require.NoError(t, err)
		require.Equal(t, "pay", complete(t, m, "cart")[0].ID, method)
		_, err = m.Complete(t.Context(), []string{"blank"}, rank.Options{})
		require.ErrorIs(t, err, fault.ErrUnknown, method)
	}
}

func complete(t *testing.T, m *completion.Model, given string) []rank.Hit {
	t.Helper()
	hits, err := m.Complete(t.Context(), []string{given}, rank.Options{})
	require.NoError(t, err)
	return hits
}

func scores(t *testing.T, cat *catalog.Catalog, cfg completion.Config, given string) map[string]float64 {
	t.Helper()
	m, err := completion.Fit(t.Context(), cat, cfg)
	require.NoError(t, err)
	scores := map[string]float64{}
	for _, hit := range complete(t, m, given) {
		scores[hit.ID] = hit.Score
	}
	return scores
}

func TestCooccurrence(t *testing.T) {
	cat := planted.Catalog(t, nil, "a b", "a b c", "c d", "d")
	require.InDeltaMapValues(t, map[string]float64{"b": 2.4, "c": 1.4, "d": .4}, scores(t, cat, completion.Config{}, "a"), 1e-12)
}

// The baskets are xyz, xy, xz and x. From {x}, the rules to {y}, {z} and {y z}
// have support and confidence of 1/2, 1/2 and 1/4.
func TestEquation16(t *testing.T) {
	cat := planted.Catalog(t, []catalog.Service{
		{ID: "x", Tags: []string{"x"}}, {ID: "y", Tags: []string{"y"}}, {ID: "z", Tags: []string{"z"}}, {ID: "yz", Tags: []string{"Y", "z"}},
	}, "x yz", "x y", "x z", "x")
	cfg := completion.Config{Method: completion.Apriori, SupportWeight: new(0.2)}
	require.InDeltaMapValues(t, map[string]float64{"y": .5, "z": .5, "yz": 1.25}, scores(t, cat, cfg, "x"), 1e-12)
	// From {y}: to {x} with support 1/2 and confidence 1; to {z} with 1/4 and 1/2.
	require.InDeltaMapValues(t, map[string]float64{"x": .9, "z": .45, "yz": .45}, scores(t, cat, cfg, "y"), 1e-12)
	cfg.Confidence = new(0.6)
	require.InDeltaMapValues(t, map[string]float64{"x": .9}, scores(t, cat, cfg, "y"), 1e-12)
	cfg.Confidence, cfg.Support = nil, new(0.5)
	require.InDeltaMapValues(t, map[string]float64{"y": .5, "z": .5, "yz": 1}, scores(t, cat, cfg, "x"), 1e-12)
}

// With one topic, p(w | z) is the smoothed share of w among all the tokens.
func TestEquations17And18(t *testing.T) {
	cfg := completion.Config{Method: completion.CMSD, Topics: 1, Sweeps: 1, Beta: 1}
	const all = 16 + 5 // Tokens, and β for each word.
	require.InDeltaMapValues(t, map[string]float64{"geo": 16. / all, "pay": 18. / all, "cart": 14. / all}, scores(t, twoTrades(t, history()), cfg, "maps"), 1e-12)
	cfg.Method = completion.MURLDA
	require.InDeltaMapValues(t, map[string]float64{"geo": 21. / 74, "pay": 21. / 74, "cart": 11. / 74}, scores(t, twoTrades(t, history()), cfg, "maps"), 1e-12)
}

// These 500 tags make 20 million frequent triples.
func TestAprioriStaysBoundedOnAHundredServices(t *testing.T) {
	var services []catalog.Service
	var line string
	for s := range 100 {
		service := catalog.Service{ID: fmt.Sprint(s)}
		for tag := range 5 {
			service.Tags = append(service.Tags, fmt.Sprint(s, "/", tag))
		}
		services, line = append(services, service), line+" "+service.ID
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := scores(t, planted.Catalog(t, services, line, line), completion.Config{Method: completion.Apriori}, "0")
	runtime.ReadMemStats(&after)
	require.Len(t, got, rank.DefaultTop)
	require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(100<<20))
}

func TestRefusals(t *testing.T) {
	for _, method := range completion.Methods() {
		for _, cat := range []*catalog.Catalog{nil, planted.Catalog(t, nil, "a", "b")} {
			_, err := completion.Fit(t.Context(), cat, completion.Config{Method: method})
			require.ErrorIs(t, err, fault.ErrEmpty, method)
		}
	}
	for _, cfg := range []completion.Config{{Method: "magic"}, {Method: completion.Apriori, Support: new(2.0)}, {Method: completion.MURLDA, Topics: -1}} {
		_, err := completion.Fit(t.Context(), twoTrades(t, history()), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := completion.Fit(t.Context(), planted.Catalog(t, nil, "a b"), completion.Config{Method: completion.Apriori})
	require.ErrorContains(t, err, "tags yield no rule")
}
