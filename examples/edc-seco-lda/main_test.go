package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/examples/internal/notebooktest"
)

func TestOnTheSample(t *testing.T) {
	var out strings.Builder
	plots := t.TempDir()
	require.NoError(t, run(t.Context(), notebook.New(&out, "-plots", plots)))
	require.Regexp(t, `(?s)leading services.*recurs.*\d%.*After importance-based compensation`, out.String())
	require.FileExists(t, filepath.Join(plots, "evolution.svg"))
}

func TestOnUndatedFiles(t *testing.T) {
	var out strings.Builder
	file := filepath.Join(t.TempDir(), "apps.jsonl")
	require.NoError(t, os.WriteFile(file, []byte(`{"id":"trip","services":["maps","photos"]}`), 0o600))
	require.NoError(t, run(t.Context(), notebook.New(&out, "-compositions", file, "-given", "Maps")))
	require.Regexp(t, `(?s)no dates.*With maps.*photos`, out.String())
}

func TestStops(t *testing.T) { notebooktest.Stops(t, run, "-topics", "3") }
