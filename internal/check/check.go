// Package check holds the tests of input that every model applies, so that all
// of them refuse the same things in the same words.
package check

import (
	"math"
	"reflect"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sparse"
)

// MaxBytes is the most memory that a fit may ask for.
const MaxBytes = 1 << 38

// Memory refuses a table whose size in bytes, the product of the factors, is
// past [MaxBytes]. Call it before allocating by a caller's setting.
func Memory(what string, factors ...int) error {
	bytes := 1.0
	for _, factor := range factors {
		bytes *= float64(factor)
	}
	if bytes > min(MaxBytes, math.MaxInt) {
		return fault.Errorf(fault.ErrLimit, "%s would need %.3g GiB of memory; the limit is %d GiB", what, bytes/(1<<30), MaxBytes>>30)
	}
	return nil
}

// Setting refuses a setting that is negative or not finite. Name it as the
// caller would: "lda: Alpha".
func Setting[T int | float64](name string, value T) error {
	if value < 0 || value*0 != 0 {
		return fault.Errorf(fault.ErrConfig, "%s is %v; it must be finite and not negative", name, value)
	}
	return nil
}

// Range refuses a setting that is not from low to high.
func Range[T int | float64](name string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fault.Errorf(fault.ErrConfig, "%s is %v; it must be from %v to %v", name, value, low, high)
}

// Shape refuses a matrix with no rows or no columns, and, if columns is above
// zero, one of another width.
func Shape(what string, m mat.Matrix, columns int) error {
	var rows, cols int
	if v := reflect.ValueOf(m); m != nil && (v.Kind() != reflect.Pointer || !v.IsNil()) {
		rows, cols = m.Dims()
	}
	switch {
	case rows == 0 || cols == 0:
		return fault.Errorf(fault.ErrEmpty, "%s: the matrix is empty (%d rows, %d columns)", what, rows, cols)
	case columns > 0 && cols != columns:
		return fault.Errorf(fault.ErrShape, "%s: the matrix has %d columns; %d expected", what, cols, columns)
	}
	return nil
}

// Sparse checks m's [Shape] and that it is finite, and returns it by rows.
func Sparse(what string, m mat.Matrix, columns int) (*sparse.Matrix, error) {
	return entries(what, m, columns, "finite", func(v float64) bool { return v*0 == 0 })
}

// Counts is [Sparse] for a matrix of whole numbers that are not negative.
func Counts(what string, m mat.Matrix, columns int) (*sparse.Matrix, error) {
	return entries(what, m, columns, "a count: a whole number from 0 to 2^31-1", func(v float64) bool {
		return v >= 0 && v <= math.MaxInt32 && v == math.Trunc(v)
	})
}

func entries(what string, m mat.Matrix, columns int, want string, ok func(float64) bool) (*sparse.Matrix, error) {
	if err := Shape(what, m, columns); err != nil {
		return nil, err
	}
	rows, err := sparse.From(m)
	if err != nil {
		return nil, err
	}
	for i := range rows.Rows() {
		cols, values := rows.Row(i)
		for n, v := range values {
			if !ok(v) {
				return nil, fault.Errorf(fault.ErrValue, "%s: row %d, column %d holds %v, which is not %s", what, i, cols[n], v, want)
			}
		}
	}
	return rows, nil
}
