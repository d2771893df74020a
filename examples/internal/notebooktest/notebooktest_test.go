package notebooktest_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/examples/internal/notebooktest"
	"github.com/svcmine/svcmine/report/chart"
)

func TestEachStepIsInterrupted(t *testing.T) {
	var interrupted []string
	notebooktest.Stops(t, func(ctx context.Context, nb *notebook.Notebook) error {
		if _, err := nb.Start(); err != nil {
			return err
		}
		for _, step := range []string{"load", "fit"} {
			if ctx.Err() != nil {
				interrupted = append(interrupted, step)
				return ctx.Err()
			} else if step == "load" {
				nb.Step("Fit", "")
			}
		}
		return nb.Plot("bars.svg", chart.Bars{Labels: []string{"a"}, Values: []float64{1}})
	})
	assert.Equal(t, []string{"load", "fit"}, interrupted)
}
