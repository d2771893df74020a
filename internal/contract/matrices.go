package contract

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
)

// BadMatrices returns the matrices that every model refuses, made from a good one.
func BadMatrices(good mat.Matrix) []Bad[mat.Matrix] {
	return []Bad[mat.Matrix]{
		{"nil", nil, fault.ErrEmpty},
		{"an empty matrix", &mat.Dense{}, fault.ErrEmpty},
		{"NaN", spoil(good, math.NaN()), fault.ErrValue},
		{"infinity", spoil(good, math.Inf(1)), fault.ErrValue},
	}
}

// BadCounts is [BadMatrices] for counts and distances, which cannot be negative.
func BadCounts(good mat.Matrix) []Bad[mat.Matrix] {
	return append(BadMatrices(good), Bad[mat.Matrix]{"a negative entry", spoil(good, -1), fault.ErrValue})
}

func spoil(good mat.Matrix, v float64) mat.Matrix {
	bad := mat.DenseCopyOf(good)
	_, cols := bad.Dims()
	bad.Set(0, cols-1, v)
	return bad
}
