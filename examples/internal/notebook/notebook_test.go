package notebook_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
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
	// 1.  Google Maps  2.00
	// 2.  Flickr       1.00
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

func TestALongReasonIsWrapped(t *testing.T) {
	var out strings.Builder
	line := strings.Repeat("word ", 19) + "word"
	notebook.New(&out).Step("Title", "Short.\n"+line+" last")
	assert.Equal(t, "\n== 1. Title ==\nShort.\n"+line+"\nlast\n\n", out.String())
}

func TestGroupsAreShownAndScored(t *testing.T) {
	services := []catalog.Service{
		{ID: "a", Name: "Rainy", Description: "rain forecast"}, {ID: "b", Description: "rain forecast"},
		{ID: "c", Description: "card payment"}, {ID: "d", Description: "card payment"},
	}
	show := func() string {
		cat, err := catalog.New(services, nil)
		require.NoError(t, err)
		model, err := discovery.Cluster(t.Context(), cat, discovery.ClusterConfig{K: 2})
		require.NoError(t, err)
		var out strings.Builder
		nb := notebook.New(&out)
		nb.Groups(cat, model.Groups())
		require.NoError(t, nb.Compare(t.Context(), cat, notebook.Rival{Name: "ours", Clustering: model}))
		return out.String()
	}
	assert.Regexp(t, `(?s)card, payment +2 +c\n.*no categories`, show())
	for i := range services {
		services[i].Category = services[i].Description
	}
	assert.Regexp(t, `ours +1\.00 +1\.00`, show())
}

func TestWarningsAreShown(t *testing.T) {
	file := filepath.Join(t.TempDir(), "services.csv")
	require.NoError(t, os.WriteFile(file, []byte("id\nflickr\n"), 0o600))
	var out strings.Builder
	nb := notebook.New(&out, "-services", file, "-compositions", "../../../sample/compositions.tsv", "-plots", file)
	_, err := nb.Start()
	require.NoError(t, err)
	assert.Regexp(t, `\d+ warnings; the first: .*"google-maps"`, out.String())
	assert.ErrorContains(t, nb.Plot("bars.svg", chart.Bars{}), file)
}
