package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestReport(t *testing.T) {
	calls := tempFile(t, "calls.csv", "app,service\nx,the\nx,of\n")
	page, plots := filepath.Join(t.TempDir(), "report.html"), filepath.Join(t.TempDir(), "plots")
	require.Contains(t, succeed(t, "report", "--compositions", calls, "-o", page), "Saved "+page)
	require.FileExists(t, page)

	type saved struct{ Plots []string }
	got := jsonLines[saved](t, succeed(t, "report", "--compositions", calls, "-o", page, "--plots", plots, "--plot-format", "png", "--json"))
	require.Equal(t, []saved{{[]string{filepath.Join(plots, "most-used.png")}}}, got)
	require.FileExists(t, got[0].Plots[0])

	fail(t, exitWrongCall, "is an input", "report", "--compositions", calls, "-o", calls)
	fail(t, exitWrongCall, "up to 500", "report", "--compositions", calls, "-k", "501", "-o", page)
}
