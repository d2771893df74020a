package sparse_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/sparse"
)

func TestProduct(t *testing.T) {
	a, err := sparse.From(mat.NewDense(3, 2, []float64{1, 2, 0, 0, 0, 3}))
	require.NoError(t, err)
	b, err := sparse.From(mat.NewDense(2, 3, []float64{0, 2, 5, 4, -1, 0}))
	require.NoError(t, err)
	product := a.Product(b)
	require.Equal(t, mat.NewDense(3, 3, []float64{8, 0, 5, 0, 0, 0, 12, -3, 0}), mat.DenseCopyOf(product))
	require.Equal(t, 4, product.NNZ(), "an entry that cancels is not stored")
	require.Panics(t, func() { a.Product(a) })
}
