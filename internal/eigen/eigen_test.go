package eigen_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/eigen"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/random"
)

func problem(a *mat.Dense, want int) eigen.Problem {
	size, _ := a.Dims()
	return eigen.Problem{Size: size, Want: want, Tolerance: 1e-9, Mul: func(y, x kernel.Matrix) error {
		y.Clear()
		kernel.MulAdd(y, points.View(a), x)
		return nil
	}}
}

func ExampleLargest() {
	a := mat.NewDense(3, 3, []float64{2, 1, 0, 1, 2, 0, 0, 0, -4})
	s, _ := eigen.Largest(context.Background(), problem(a, 3))
	fmt.Printf("%.1f, negative %.1f\n", s.Values, s.Negative)
	// Output: [3.0 1.0], negative 4.0
}

// planted returns a full matrix with the given eigenvalues: a diagonal one
// between two copies of a random reflection.
func planted(values []float64) *mat.Dense {
	n, rng := len(values), random.New(1)
	u := mat.NewVecDense(n, nil)
	for i := range n {
		u.SetVec(i, rng.NormFloat64())
	}
	var h, a mat.Dense
	h.Outer(-2/mat.Dot(u, u), u, u)
	for i := range n {
		h.Set(i, i, h.At(i, i)+1)
	}
	a.Product(&h, mat.NewDiagDense(n, values), &h)
	return &a
}

func TestPlantedSpectra(t *testing.T) {
	spectra := map[string]func(i float64) float64{
		"decaying":    func(i float64) float64 { return 1 / (1 + i) },
		"flat":        func(i float64) float64 { return 1000 - i },
		"all equal":   func(float64) float64 { return 3 },
		"zero":        func(float64) float64 { return 0 },
		"rank three":  func(i float64) float64 { return max(0, 3-i) * 1e50 },
		"alternating": func(i float64) float64 { return math.Cos(math.Pi*i) / (1 + i) * 1e-50 },
		"repeated":    func(i float64) float64 { return 1 / (1 + max(0, i-17)) },
		"two values":  func(i float64) float64 { return 2 - min(1, math.Floor(i/19)) },
	}
	for name, spectrum := range spectra {
		for _, n := range []int{1, 2, 7, 8, 9, 61, 250} {
			t.Run(fmt.Sprint(name, n), func(t *testing.T) {
				values := make([]float64, n)
				for i := range values {
					values[i] = spectrum(float64(i))
				}
				a, want := planted(values), min(n, 21)
				s, err := eigen.Largest(t.Context(), problem(a, want))
				require.NoError(t, err)
				slices.Sort(values)
				slices.Reverse(values)
				values = slices.DeleteFunc(values[:want], func(v float64) bool { return v <= 0 })
				require.Len(t, s.Values, len(values))
				if len(values) == 0 {
					return
				}
				require.InEpsilonSlice(t, values, s.Values, 1e-9)
				v := points.Export(s.Vectors.ColRange(0, len(values)))
				var seen mat.Dense
				seen.Product(v.T(), a, v)
				seen.Sub(&seen, mat.NewDiagDense(len(values), values))
				require.Less(t, mat.Norm(&seen, 2), 1e-8*values[0])
			})
		}
	}
}

func TestNegativeMassIsEstimated(t *testing.T) {
	values, negative := make([]float64, 400), 0.0
	for i := range values {
		if values[i] = 50 / float64(1+i); i%3 == 1 {
			negative += values[i]
			values[i] *= -1
		}
	}
	s, err := eigen.Largest(t.Context(), problem(planted(values), 10))
	require.NoError(t, err)
	require.InEpsilon(t, negative, s.Negative, 0.05)
}
