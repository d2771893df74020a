package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/evolution"
)

// trendingFile holds compositions in which photo services follow maps.
func trendingFile(t *testing.T, dated bool) string {
	t.Helper()
	var lines strings.Builder
	for i := range 60 {
		year, services := 2006, `"maps","geocoder","routes","places"`
		if i%3 == 0 {
			year, services = 2012, `"photos","albums","filters","prints"`
		}
		if i%6 == 0 {
			services += `,"maps","places"`
		}
		published := ""
		if dated {
			published = fmt.Sprintf(`"published":"%d-01-01",`, year)
		}
		fmt.Fprintf(&lines, `{"id":"c%d",%s"services":[%s]}`+"\n", i, published, services)
	}
	return tempFile(t, "compositions.jsonl", lines.String())
}

func TestEvolution(t *testing.T) {
	file, dot := trendingFile(t, true), filepath.Join(t.TempDir(), "graph.dot")
	args := []string{"evolution", "--compositions", file, "--topics", "2", "--sweeps", "50", "--alpha", "1"}
	output := succeed(t, append(args, "--dot", dot)...)
	require.Regexp(t, `(?s)LEADING SERVICES.*RECURS.*100%.*arise.*since 2012-01-01.*rising.*photos.*fading.*routes`, output)
	graph, err := os.ReadFile(dot)
	require.NoError(t, err)
	require.Equal(t, 1, strings.Count(string(graph), "->"))

	got := jsonLines[evolved](t, succeed(t, append(args, "--json")...))[0]
	require.Len(t, got.Edges, 1)
	require.True(t, got.Nodes[got.Edges[0].From].Time.Before(got.Nodes[got.Edges[0].To].Time))

	require.Contains(t, succeed(t, append(args, "--threshold", "0.9")...), "No dependency reaches")
	fail(t, 0, "two periods", append(args, "--since", "2020-01-01")...)
	fail(t, 0, "dates are missing", "evolution", "--compositions", trendingFile(t, false), "--sweeps", "5")
	fail(t, exitWrongCall, "is an input", append(args, "--dot", file)...)
	fail(t, exitWrongCall, "give --compositions", "evolution")
}

func TestBuildTakesARule(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	args := []string{"build", "--compositions", trendingFile(t, true), "--method", "ridc", "--topics", "2", "--sweeps", "20", "--lambda=-3", "--mu", "0", "-o", path}
	for _, extra := range [][]string{nil, {"--tune"}} {
		succeed(t, append(args, extra...)...)
		model, err := evolution.Load(path)
		require.NoError(t, err)
		rule := model.Rule()
		require.Equal(t, []any{evolution.RIDC, -3.0, 0.0}, []any{rule.Method, rule.Lambda, rule.Mu})
	}
	require.Contains(t, succeed(t, "complete", path, "--queries", tempFile(t, "q.jsonl", `{"id":"q","services":["photos"]}`)), "albums")
	fail(t, exitBadInput, "dates are missing", "build", "--compositions", trendingFile(t, false), "--method", "tdc", "--sweeps", "5", "-o", path)
}

func TestEvaluateCompensation(t *testing.T) {
	args := []string{"evaluate", "compensation", "--compositions", trendingFile(t, false), "--topics", "2", "--sweeps", "20", "--alpha", "1", "--seeds", "2"}
	got := call(t, args...)
	require.Zero(t, got.status, got.stderr)
	require.Regexp(t, `(?s)secolda.*2gdc.*murlda.*cooccurrence`, got.stdout)
	require.Regexp(t, `(?s)tdc is left out.*apriori is left out.*cmsd is left out`, got.stderr)

	rows := jsonLines[seededMethod](t, succeed(t, append(args, "--json", "--tune", "--method", "popularity,idc")...))
	require.Len(t, rows, 3)
	require.True(t, rows[2].Tuned)
	require.Positive(t, rows[2].Gain.Mean)
	fail(t, exitWrongCall, `no method "bm25"`, append(args, "--method", "bm25")...)
}
