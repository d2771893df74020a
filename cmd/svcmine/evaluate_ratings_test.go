package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// themedFlags names a file of compositions, each with one of three themes and that theme's two services.
func themedFlags(t *testing.T) []string {
	var lines strings.Builder
	for c := range 45 {
		words := [][2]string{{"rain", "wind"}, {"card", "bank"}, {"song", "radio"}}[c%3]
		fmt.Fprintf(&lines, `{"id":"%d","description":"%s %s","services":["%[2]s","%[3]s"]}`+"\n", c, words[0], words[1])
	}
	return []string{"--compositions", tempFile(t, "mashups.jsonl", lines.String())}
}

func TestEvaluateRatings(t *testing.T) {
	args := append([]string{"evaluate", "ratings", "--folds", "2", "--density", "1", "--given", "3"}, themedFlags(t)...)
	results := jsonLines[rated](t, succeed(t, append(args, "--json")...))
	require.Len(t, results, 6)
	for _, r := range results {
		require.Less(t, r.RMSE, r.ZeroRMSE, r.Method)
	}
	require.Regexp(t, `zero +1 +3 +0\.3\d+ +0\.5\d+\npmf `, succeed(t, append(args, "--method", "pmf")...))
	fail(t, exitWrongCall, `no method "bm25"`, append(args, "--method", "bm25")...)
	fail(t, exitWrongCall, "Given is 6", append(args, "--given", "6")...)
	fail(t, exitWrongCall, "give --compositions", "evaluate", "ratings")
}

func TestBuildWithVectors(t *testing.T) {
	model := filepath.Join(t.TempDir(), "model")
	args := append([]string{"build", "--method", "ehdpfm", "--expansion", "1", "-o", model}, themedFlags(t)...)
	succeed(t, append(args, "--vectors", tempFile(t, "glove.txt", "loan 1 0\nbank 1 0.1\nrain 0 1\nwind 0.1 1\n"))...)
	require.Regexp(t, `"id":"(bank|card)"`, succeed(t, "search", model, "a loan", "--top", "1", "--json"))
	fail(t, exitBadInput, "short.txt: the header gives", append(args, "--vectors", tempFile(t, "short.txt", "2 1\nloan 1\n"))...)
}
