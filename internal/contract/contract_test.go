package contract_test

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/modelfile"
)

// flaw names the one thing that is wrong with the model, in a child process.
var flaw = os.Getenv("SVCMINE_TEST_FLAW")

// sums is a model of each row's sum, and which is the last.
type sums struct {
	values []float64
	last   int
}

var format = modelfile.Format[sums]{
	Kind: "sums", Version: 1,
	Layout: func(m *sums, c *modelfile.Codec) {
		modelfile.Numbers(c, &m.values)
		c.Int(&m.last)
	},
	Restore: func(m *sums) error {
		if flaw != "trusting" && m.last != len(m.values)-1 || len(m.values) == 0 {
			return modelfile.Damaged("the last sum is out of range")
		}
		return nil
	},
}

func (m *sums) Save(path string) error             { return format.Save(path, m) }
func (m *sums) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

func fit(ctx context.Context, data mat.Matrix, workers int) (*sums, error) {
	rows, err := check.Counts("sums", data, 0)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	m := &sums{values: make([]float64, rows.Rows()), last: rows.Rows() - 1}
	rows.DoNonZero(func(i, _ int, v float64) {
		if ctx.Err() == nil {
			m.values[i] += v
		}
	})
	switch flaw {
	case "hasty":
		return m, nil
	case "racy":
		m.values[0] += float64(workers - 1)
	case "greedy":
		data.(*mat.Dense).Zero()
	}
	return m, ctx.Err()
}

func TestSuite(t *testing.T) {
	data := func() mat.Matrix { return mat.NewDense(2, 2, []float64{1, 2, 3, 4}) }
	contract.Suite[mat.Matrix, *sums, float64]{
		Name: "sums", Data: data, Fit: fit, Read: format.Read, Load: format.Load, Bad: contract.BadCounts(data()),
		Answer: func(_ context.Context, m *sums) (float64, error) {
			if flaw == "local" {
				return float64(os.Getpid()), nil
			}
			return m.values[m.last], nil
		},
	}.Run(t)
}

func TestSuiteCatchesFlaws(t *testing.T) {
	for flaw, failed := range map[string]string{
		"greedy": "input_is_untouched", "racy": "repeats_across_workers", "hasty": "is_whole_or_absent",
		"local": "survives_saving", "trusting": "survives_crafted_files",
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSuite$")
		child.Env = append(os.Environ(), "SVCMINE_TEST_FLAW="+flaw)
		output, err := child.CombinedOutput()
		require.Error(t, err, flaw)
		require.Contains(t, string(output), "FAIL: TestSuite/"+failed)
	}
}
