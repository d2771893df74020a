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
	require.Regexp(t, `(?s)degree\n.*before +after.*most typical.*uncorrected +0\.\d`, out.String())
	require.FileExists(t, filepath.Join(plots, "degrees.svg"))
}

func TestOnAFileWithoutCategories(t *testing.T) {
	var out strings.Builder
	file := filepath.Join(t.TempDir(), "services.csv")
	require.NoError(t, os.WriteFile(file, []byte("id,description\na,\nb,rain forecast\nc,rain forecast\nd,card payment\ne,card payment\n"), 0o600))
	require.NoError(t, run(t.Context(), notebook.New(&out, "-services", file, "-k", "2", "-plots", t.TempDir())))
	require.Regexp(t, `(?s)forecast, rain +2.*no categories`, out.String())
}

func TestStops(t *testing.T) { notebooktest.Stops(t, run, "-k", "3") }
