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
	require.Regexp(t, `(?s)top words.*silhouette 0\.\d\d\nNMI 0\.\d\d.*belongs to`, out.String())
	require.FileExists(t, filepath.Join(plots, "clusters.svg"))
}

func TestOnTwoPlantedThemes(t *testing.T) {
	file := filepath.Join(t.TempDir(), "services.csv")
	require.NoError(t, os.WriteFile(file, []byte(`id,description,category
1,rain wind rain wind,Weather
2,wind rain wind rain,Weather
3,card bank card bank,Money
4,bank card bank card,Money
`), 0o600))
	for text, want := range map[string]string{"wind and rain": `belongs to "(rain|wind), `, "zzqx": "has no word"} {
		var out strings.Builder
		require.NoError(t, run(t.Context(), notebook.New(&out, "-services", file, "-k", "2", "-new", text, "-plots", t.TempDir())))
		require.Contains(t, out.String(), "NMI 1.00, purity 1.00")
		require.Regexp(t, want, out.String())
	}
}

func TestStops(t *testing.T) { notebooktest.Stops(t, run) }
