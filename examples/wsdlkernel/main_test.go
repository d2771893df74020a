package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sample"
)

func TestOnTheSample(t *testing.T) {
	var out strings.Builder
	plots := t.TempDir()
	require.NoError(t, run(t.Context(), notebook.New(&out, "-plots", plots)))
	require.Regexp(t, `made of\nweather/skyward.yaml .*2-spectrum`, out.String())
	require.Regexp(t, `kernel +≥2 +1.00`, out.String())
	require.FileExists(t, filepath.Join(plots, "gram.svg"))
}

func TestOnOwnFiles(t *testing.T) {
	var out strings.Builder
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, sample.Specs()))
	require.NoError(t, run(t.Context(), notebook.New(&out, "-plots", dir, "-specs", dir, "-query", "sms/gateway.wsdl")))
	require.Contains(t, out.String(), "made of\nsms/textwire.yaml")
	require.Contains(t, out.String(), "Give -qrels")
	require.ErrorIs(t, run(t.Context(), notebook.New(&out, "-query", "nothing")), fault.ErrUnknown)
}
