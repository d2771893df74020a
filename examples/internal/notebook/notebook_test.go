package notebook_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/sample"
)

func Example() {
	nb := notebook.New(os.Stdout)
	nb.Step("Rank", "The best comes first.")
	nb.Hits(sample.Catalog(), []rank.Hit{{ID: "google-maps", Score: 2}, {ID: "flickr", Score: 1}})
	// Output:
	// == 1. Rank ==
	// The best comes first.
	//
	// 1.  Google Maps  2
	// 2.  Flickr       1
}

func TestTheSampleSaysWhatItIs(t *testing.T) {
	var out strings.Builder
	_, err := notebook.New(&out).Start()
	require.NoError(t, err)
	assert.Contains(t, out.String(), sample.Notice)
}

func TestOwnFilesAndPlots(t *testing.T) {
	dir := t.TempDir()
	calls := filepath.Join(dir, "calls.csv")
	require.NoError(t, os.WriteFile(calls, []byte("app,service\nx,a\x1b[2J\nx,b\n"), 0o600))
	var out strings.Builder
	nb := notebook.New(&out, "-compositions", calls, "-plots", filepath.Join(dir, "new"))
	cat, err := nb.Start()
	require.NoError(t, err)
	nb.Table([][]string{cat.IDs()})
	require.NoError(t, nb.Plot("bars.svg", chart.Bars{Labels: cat.IDs(), Values: []float64{1, 2}}))
	assert.FileExists(t, filepath.Join(dir, "new", "bars.svg"))
	assert.Contains(t, out.String(), "2 services, 1 compositions\na [2J  b\n")

	_, err = notebook.New(&out, "-services", filepath.Join(dir, "none.csv")).Start()
	require.ErrorIs(t, err, os.ErrNotExist)
}
