package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUsersTextNeverSteersTheTerminal(t *testing.T) {
	const codes, text = "\x1b\a\u009b\x7f\u202e\r", "x\x1b[31m\a\u009b2J\x7f\u202ey"
	quoted, err := json.Marshal(text)
	require.NoError(t, err)
	services := tempFile(t, "services.jsonl", fmt.Sprintf(`{"id":%[1]s,"name":%[1]s,"description":"rain wind","tags":[%[1]s],"category":%[1]s}
{"id":"b","description":"rain wind"}`, quoted))
	apps := tempFile(t, "apps.jsonl", fmt.Sprintf(`{"id":%[1]s,"description":"rain","published":"2020-01-01","services":[%[1]s,"b","absent\u001b"]}`, quoted))
	queries := tempFile(t, "q.jsonl", fmt.Sprintf(`{"id":%[1]s,"description":"rain","services":["b",%[1]s]}`, quoted))
	model := built(t, "--services", services, "--compositions", apps)

	for _, args := range [][]string{
		{"inspect", "--services", services, "--compositions", apps},
		{"search", model, "--queries", queries, "--explain"},
		{"complete", model, "b", "--explain"},
		{"complete", model, text + "z"},
		{"cluster", "--services", services, "-k", "1"},
		{"evolution", "--services", services, "--compositions", apps, "--topics", "2", "--sweeps", "5"},
		{"inspect", "--services", text},
		{text},
	} {
		for _, got := range []outcome{call(t, args...), call(t, append(args, "--json")...)} {
			assert.False(t, strings.ContainsAny(got.stdout+got.stderr, codes), "%q: %+v", args, got)
		}
		got := call(t, args...)
		assert.Contains(t, got.stdout+got.stderr, "[31m", "the call must show the text: %q", args)
	}
	assert.Contains(t, found(t, "search", model, "rain"), text, "JSON keeps it whole")
}

func TestTablesAlignWideLettersAndKeepRowsWhole(t *testing.T) {
	var out strings.Builder
	con := newConsole(&out, nil, false)
	con.table([]string{"A", "B"}, [][]string{{"天气", "1"}, {"a\tb\nc", "2"}, {"é", ""}})
	require.NoError(t, con.close())
	assert.Equal(t, "A      B\n天气   1\na b c  2\né\n", out.String())
}
