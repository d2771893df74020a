package check_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
)

func Example() {
	_, err := check.Counts("lda: counts", mat.NewDense(1, 2, []float64{3, 0.5}), 0)
	fmt.Println(err)
	fmt.Println(check.Range("boost: Depth", 9, 1, 6))
	fmt.Println(check.Memory("lda: the topics", 1<<20, 1<<20, 4))
	// Output:
	// lda: counts: row 0, column 1 holds 0.5, which is not a count: a whole number from 0 to 2^31-1
	// boost: Depth is 9; it must be from 1 to 6
	// lda: the topics would need 4.1e+03 GiB of memory; the limit is 256 GiB
}

func TestBounds(t *testing.T) {
	one := func(v float64) mat.Matrix { return mat.NewDense(1, 1, []float64{v}) }
	failure := func(_ mat.Matrix, err error) error { return err }
	for kind, errs := range map[error][]error{
		nil: {
			check.Setting("", 0), check.Range("", 1, 0, 1), check.Prior("", check.MinPrior), check.Memory("", 1<<15, 1<<15),
			check.Query(strings.Repeat("a", check.MaxQuery)), check.Shape("", one(0), 1),
			failure(check.Sparse("", one(-0.5), 0)), failure(check.Counts("", one(math.MaxInt32), 1)),
		},
		fault.ErrConfig: {
			check.Setting("", -1), check.Setting("", math.NaN()), check.Setting("", math.Inf(1)),
			check.Range("", math.NaN(), 0, 1), check.Prior("", 0), check.Prior("", 1e11),
		},
		fault.ErrLimit: {check.Memory("", math.MaxInt, math.MaxInt, 4), check.Query(strings.Repeat("a", check.MaxQuery+1))},
		fault.ErrEmpty: {check.Shape("", nil, 0), check.Shape("", (*mat.SymDense)(nil), 0), failure(check.Sparse("", &mat.Dense{}, 0))},
		fault.ErrShape: {check.Shape("", one(0), 2)},
		fault.ErrValue: {
			failure(check.Sparse("", one(math.NaN()), 0)), failure(check.Sparse("", one(math.Inf(-1)), 0)),
			failure(check.Counts("", one(-1), 0)), failure(check.Counts("", one(math.MaxInt32+1), 0)),
		},
	} {
		for i, err := range errs {
			assert.ErrorIs(t, err, kind, "case %d", i)
		}
	}
}

func TestSparseKeepsTheEntries(t *testing.T) {
	dense := mat.NewDense(2, 2, []float64{0, 1, -2, 0})
	rows, err := check.Sparse("", dense, 2)
	require.NoError(t, err)
	require.True(t, mat.Equal(dense, rows))
}
