package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestQueriesAreReadHoweverSaved(t *testing.T) {
	for _, text := range []string{
		`{"id":"1","description":"Café","services":["a","7"]}`,
		"\ufeff[{\"ID\":1.0,\"Description\":\" Cafe\u0301\",\"services\":[\"a\",7],\"published\":\"soon\"}]\r\n",
		"id;description;services\r\n1;Café;a, 7\r\n",
	} {
		got, err := readQueries(tempFile(t, "queries", text), "", "services")
		require.NoError(t, err, text)
		require.Len(t, got, 1)
		got[0].line = 0
		require.Equal(t, query{ID: "1", Description: "Café", Services: []string{"a", "7"}}, got[0], text)
	}
	for text, want := range map[string]string{
		`{"id":"q","text":"maps"}`:                   `no query has "description"; the keys found are "id", "text"`,
		"{\"id\":\"q\"}\n{\"description\":\"maps\"}": `queries:2: the query has no "id"`,
		"{\"id\":\"q\"}\n{\"id\":q}":                 "queries:2: bad JSON",
	} {
		_, err := readQueries(tempFile(t, "queries", text), "", "description")
		require.ErrorContains(t, err, want)
	}
}

func TestQueriesInAnotherEncoding(t *testing.T) {
	args := []string{"search", built(t, tripFlags(t)...), "--queries", tempFile(t, "q.csv", "id,description\nm\xe9t\xe9o,weather\n")}
	fail(t, exitBadInput, "--encoding", args...)
	require.Contains(t, succeed(t, append(args, "--encoding", "windows-1252")...), "météo")
}

func TestUpdateKeepsCompositionsThatHaveNoIDs(t *testing.T) {
	type saved struct{ Compositions int }
	model := filepath.Join(t.TempDir(), "apis.model")
	succeed(t, "build", "--compositions", tempFile(t, "old.csv", "services\nmaps|sms\nmaps|pay\n"), "-o", model)
	week := tempFile(t, "week.csv", "services\nmaps|sms\n")
	require.Equal(t, []saved{{3}}, jsonLines[saved](t, succeed(t, "update", model, "--compositions", week, "--json")))

	again := call(t, "update", model, "--compositions", week, "--json")
	require.Equal(t, []saved{{3}}, jsonLines[saved](t, again.stdout), "the same file counts once")
	require.Contains(t, again.stdout, `"added":0,"replaced":1`)
}
