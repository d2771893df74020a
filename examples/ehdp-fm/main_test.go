package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/examples/internal/notebook"
)

func TestOnTheSample(t *testing.T) {
	var out strings.Builder
	plots := t.TempDir()
	require.NoError(t, run(t.Context(), notebook.New(&out, "-plots", plots)))
	require.Regexp(t, `(?s)nearest words.*photos +\w+, \w+, \w+.*\d topics.*5\. .*LDA-FM +0\.\d`, out.String())
	require.FileExists(t, filepath.Join(plots, "topics.svg"))
}

func TestOnOwnFiles(t *testing.T) {
	var apps strings.Builder
	for n := range 20 {
		fmt.Fprintf(&apps, `{"id":"%d","description":"%s","services":["%[2]s"]}`+"\n", n, []string{"rain", "card"}[n%2])
	}
	dir := t.TempDir()
	file, vectors := filepath.Join(dir, "apps.jsonl"), filepath.Join(dir, "glove.txt")
	require.NoError(t, os.WriteFile(file, []byte(apps.String()), 0o600))
	require.NoError(t, os.WriteFile(vectors, []byte("rain 1 0\ndrizzle 1 0.1\n"), 0o600))
	for need, want := range map[string]string{"drizzle": `(?s)drizzle +rain.*1\. +rain`, "zzqx": "no known word"} {
		var out strings.Builder
		require.NoError(t, run(t.Context(), notebook.New(&out, "-compositions", file, "-vectors", vectors, "-need", need, "-plots", dir)))
		require.Regexp(t, want, out.String())
	}
}
