package metrics

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/fault"
)

// MAE returns the mean absolute difference between predicted and actual values.
func MAE(predicted, actual []float64) (float64, error) {
	errs, err := differences(predicted, actual)
	if err != nil {
		return 0, err
	}
	return floats.Norm(errs, 1) / float64(len(errs)), nil
}

// RMSE returns the root of the mean squared difference between predicted and actual values.
func RMSE(predicted, actual []float64) (float64, error) {
	errs, err := differences(predicted, actual)
	if err != nil {
		return 0, err
	}
	return floats.Norm(errs, 2) / math.Sqrt(float64(len(errs))), nil
}

// differences returns a - b, for equally many finite values.
func differences(a, b []float64) ([]float64, error) {
	if len(a) != len(b) {
		return nil, fault.Errorf(fault.ErrShape, "metrics: %d values cannot be paired with %d", len(a), len(b))
	}
	d := floats.SubTo(make([]float64, len(a)), a, b)
	return d, requireValues(d)
}

func requireValues(values []float64) error {
	if len(values) == 0 {
		return fault.Errorf(fault.ErrEmpty, "metrics: there are no values")
	}
	for i, v := range values {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return fault.Errorf(fault.ErrValue, "metrics: the value at index %d is not finite", i)
		}
	}
	return nil
}
