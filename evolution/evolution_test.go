package evolution_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

// history has families of eight services each. Families a and b merge into m, and
// p branches into x and y: a new family is at times composed with its parents.
func history(each int) []string {
	rng := random.New(1)
	var lines []string
	add := func(times int, date, families string) {
		for range times {
			var line strings.Builder
			for i, member := range rng.Perm(8)[:len(families)] {
				fmt.Fprintf(&line, "%c%d ", families[i], member)
			}
			lines = append(lines, line.String()+"@"+date)
		}
	}
	for _, old := range []string{"aaaa", "bbbb", "pppp"} {
		add(4*each, "2006-06-01", old)
	}
	for _, young := range []string{"mmmm", "mmmma", "mmmmb", "xxxx", "xxxxp", "yyyy", "yyyyp"} {
		add(each, "2012-06-01", young)
	}
	return lines
}

type answer struct {
	Hits     []rank.Hit
	Edges    []evolution.Edge
	Patterns []evolution.Pattern
	Trends   evolution.Trends
}

func suite(tb testing.TB) contract.Suite[[]string, *evolution.Model, answer] {
	return contract.Suite[[]string, *evolution.Model, answer]{
		Name: "evolution",
		Data: func() []string { return history(2) },
		Fit: func(ctx context.Context, lines []string, workers int) (*evolution.Model, error) {
			return evolution.Fit(ctx, planted.Catalog(tb, nil, lines...), evolution.Config{Topics: 4, Sweeps: 30, Alpha: 1, Rule: new(evolution.TDC.Rule()), Reruns: 2, Seed: 7, Workers: workers})
		},
		Read: evolution.Read,
		Load: evolution.Load,
		Answer: func(ctx context.Context, m *evolution.Model) (a answer, err error) {
			a.Edges, a.Patterns = m.Draw(1).Edges, m.Patterns()
			if a.Hits, err = m.Complete(ctx, []string{"m0"}, rank.Options{Top: 2}); err == nil {
				a.Trends, err = m.Trends(time.Time{})
				a.Trends.Services = nil // Their order among equals depends on rounding.
			}
			return a, err
		},
		Bad: []contract.Bad[[]string]{
			{Name: "no dates", Data: []string{"a b"}, Kind: evolution.ErrUndated},
		},
	}
}

func TestContract(t *testing.T) { suite(t).Run(t) }

func TestRecoversAPlantedHistory(t *testing.T) {
	m, err := evolution.Fit(t.Context(), planted.Catalog(t, nil, history(30)...), evolution.Config{Topics: 6, Sweeps: 200, Alpha: 1, Reruns: 3, Seed: 1})
	require.NoError(t, err)
	families := func(topics []int) string {
		var letters []byte
		for _, k := range topics {
			letters = append(letters, m.Topics()[k].Name[0])
		}
		slices.Sort(letters)
		return string(letters)
	}
	var got []string
	for _, p := range m.Patterns() {
		got = append(got, fmt.Sprintf("%s %s>%s", p.Kind, families(p.From), families(p.To)))
	}
	require.ElementsMatch(t, []string{"merge ab>m", "branch p>xy", "arise >a", "arise >b", "arise >p"}, got)
	groups := m.Groups()
	require.ElementsMatch(t, []string{"abm", "pxy"}, []string{families(groups[0]), families(groups[1])})
	for _, e := range m.Edges() {
		require.GreaterOrEqual(t, *e.Recurrence, 0.5)
	}

	d := m.Draw(1)
	require.Equal(t, d, m.Draw(1))
	require.NotEqual(t, d, m.Draw(2))
	apart := func(a, b int) float64 { return math.Hypot(d.Nodes[a].X-d.Nodes[b].X, d.Nodes[a].Y-d.Nodes[b].Y) }
	for _, e := range d.Edges {
		for _, a := range groups[0] {
			for _, b := range groups[1] {
				require.Less(t, apart(e.From, e.To), apart(a, b), "linked topics lie closer than unrelated ones")
			}
		}
	}
	for _, n := range d.Nodes {
		require.True(t, min(n.X, n.Y) >= 0 && max(n.X, n.Y) <= 1)
	}
}

func TestNoiseRecursLess(t *testing.T) {
	rule := evolution.IDC.Rule()
	rule.Threshold = 0.048 // After one sweep every dependency is near 1/20.
	m, err := evolution.Fit(t.Context(), planted.Catalog(t, nil, history(5)...), evolution.Config{Topics: 20, Sweeps: 1, Rule: &rule, Reruns: 4})
	require.NoError(t, err)
	var mean float64
	for _, e := range m.Edges() {
		mean += *e.Recurrence / float64(len(m.Edges()))
	}
	require.InDelta(t, 0.5, mean, 0.3)
}

func TestTunePrefersWhatPredicts(t *testing.T) {
	cat, cfg := planted.Catalog(t, nil, history(10)...), evolution.Config{Topics: 6, Sweeps: 40, Alpha: 1}
	plain := evolution.Rule{Method: evolution.BDC, Tolerance: 1e4}
	harmful := plain
	harmful.Lambda = -50
	for _, grid := range [][]evolution.Rule{{plain, harmful}, {harmful, plain}} {
		best, err := evolution.Tune(t.Context(), cat, cfg, grid)
		require.NoError(t, err)
		require.Equal(t, plain, best)
	}
	require.Len(t, evolution.TDC.Grid(), 3*len(evolution.IDC.Grid()))

	for kind, grid := range map[error][]evolution.Rule{fault.ErrConfig: nil, evolution.ErrUndated: evolution.TDC.Grid()} {
		_, err := evolution.Tune(t.Context(), planted.Catalog(t, nil, slices.Repeat([]string{"a b"}, 5)...), cfg, grid)
		require.ErrorIs(t, err, kind)
	}
	_, err := evolution.Tune(t.Context(), planted.Catalog(t, nil, "a b"), cfg, evolution.BDC.Grid())
	require.ErrorIs(t, err, fault.ErrEmpty)
}

func TestBadSettings(t *testing.T) {
	cat := planted.Catalog(t, nil, "a b")
	for _, cfg := range []evolution.Config{
		{Reruns: -1}, {Topics: -1}, {Rule: &evolution.Rule{}},
		{Rule: &evolution.Rule{Method: evolution.BDC, Mu: math.NaN()}}, {Rule: &evolution.Rule{Method: evolution.BDC, Threshold: -1}},
	} {
		_, err := evolution.Fit(t.Context(), cat, cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := evolution.Fit(t.Context(), cat, evolution.Config{Topics: evolution.MaxTopics + 1})
	require.ErrorIs(t, err, fault.ErrLimit)
}

func TestFloorsOnProgrammableWeb(t *testing.T) {
	cat, err := catalog.Load(dataset.Path(t, "programmableweb", "services.jsonl"), dataset.Path(t, "programmableweb", "train.jsonl"))
	require.NoError(t, err)
	test, err := catalog.ReadCompositions(catalog.Source{Path: dataset.Path(t, "programmableweb", "test.jsonl")})
	require.NoError(t, err)
	split, err := eval.WithTest(cat, test)
	require.NoError(t, err)
	ndcg := func(method eval.Completer) float64 {
		result, err := eval.Complete(t.Context(), method, split, eval.Config{})
		require.NoError(t, err)
		summary, err := result.Summary()
		require.NoError(t, err)
		return summary.NDCG.Mean
	}
	m, err := evolution.Fit(t.Context(), cat, evolution.Config{})
	require.NoError(t, err)
	require.GreaterOrEqual(t, ndcg(m.SeCo()), 0.32)
	for _, method := range evolution.Methods() {
		compensated, err := m.With(method.Rule())
		require.NoError(t, err)
		require.GreaterOrEqual(t, ndcg(compensated), 0.30, method)
	}
}
