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
	require.Regexp(t, `(?s)Songkick.*signal +share.*may not see.*1\. +zeppelin-hire.*discovery +0\.\d\d.*BM25 +0\.\d\d`, out.String())
	require.FileExists(t, filepath.Join(plots, "why.svg"))
}

func TestOnServicesAlone(t *testing.T) {
	var out strings.Builder
	file := filepath.Join(t.TempDir(), "services.csv")
	require.NoError(t, os.WriteFile(file, []byte("name,description\nRainy,Forecasts the weather\nTill,Takes card payments\n"), 0o600))
	require.NoError(t, run(t.Context(), notebook.New(&out, "-services", file, "-plots", t.TempDir())))
	require.Regexp(t, `(?s)1\. +Rainy.*cannot be measured`, out.String())
	require.ErrorContains(t, run(t.Context(), notebook.New(&out, "-services", file, "-need", "zzqxw")), "give another -need")
}

func TestStops(t *testing.T) { notebooktest.Stops(t, run) }
