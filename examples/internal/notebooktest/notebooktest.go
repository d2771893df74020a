// Package notebooktest holds the checks that every example must pass.
package notebooktest

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/examples/internal/notebook"
)

// Stops checks that an example ends with an error on a missing file, on a plot
// that cannot be saved, and on Ctrl-C during any step. It gets args each time.
func Stops(t *testing.T, example func(context.Context, *notebook.Notebook) error, args ...string) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "file")
	require.ErrorIs(t, example(t.Context(), notebook.New(io.Discard, "-services", file)), os.ErrNotExist)
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	require.ErrorContains(t, example(t.Context(), notebook.New(io.Discard, append(args, "-plots", file)...)), file)

	for step := 1; ; step++ {
		ctx, cancel := context.WithCancel(t.Context())
		out := &interrupter{step, cancel}
		err := example(ctx, notebook.New(out, append(args, "-plots", t.TempDir())...))
		if cancel(); out.steps > 0 { // There are no more steps.
			require.NoError(t, err)
			return
		}
		assert.ErrorIs(t, err, context.Canceled, "in step %d", step)
	}
}

// interrupter cancels a run once it has printed some steps' headings.
type interrupter struct {
	steps  int
	cancel func()
}

func (i *interrupter) Write(text []byte) (int, error) {
	if i.steps -= bytes.Count(text, []byte("\n== ")); i.steps == 0 {
		i.cancel()
	}
	return len(text), nil
}
