package metrics

import (
	"cmp"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/random"
)

// BootstrapConfig sets up a bootstrap. Its zero value works.
type BootstrapConfig struct {
	// Resamples is the number of times that the queries are drawn again. Default 2,000.
	Resamples int
	// Confidence is the interval's level, between 0 and 1. Default 0.95.
	Confidence float64
	// Seed selects the random numbers.
	Seed uint64
}

// Interval is a mean with its confidence interval.
type Interval struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Bootstrap returns the mean of values, one a query, with its percentile
// bootstrap interval.
func Bootstrap(values []float64, cfg BootstrapConfig) (Interval, error) {
	resamples, confidence := cmp.Or(cfg.Resamples, 2000), cmp.Or(cfg.Confidence, 0.95)
	if !(confidence > 0 && confidence < 1) {
		return Interval{}, fault.Errorf(fault.ErrConfig, "metrics: Confidence is %v; it must be between 0 and 1", confidence)
	}
	if err := cmp.Or(check.Setting("metrics: Resamples", resamples), check.Memory("metrics: Resamples", resamples, 8), requireValues(values)); err != nil {
		return Interval{}, err
	}
	source := random.Source(cfg.Seed)
	means := make([]float64, resamples)
	for r := range means {
		var sum float64
		for range values {
			i, _ := bits.Mul64(source.Uint64(), uint64(len(values)))
			sum += values[i]
		}
		means[r] = sum / float64(len(values))
	}
	slices.Sort(means)
	tail := (1 - confidence) / 2
	return Interval{
		Mean: stat.Mean(values, nil),
		Low:  stat.Quantile(tail, stat.Empirical, means, nil),
		High: stat.Quantile(1-tail, stat.Empirical, means, nil),
	}, nil
}

// PairedBootstrap returns the interval of the mean of a - b, where a[i] and b[i]
// are two methods' values on the same query. If Low is above zero, a is the higher.
func PairedBootstrap(a, b []float64, cfg BootstrapConfig) (Interval, error) {
	d, err := differences(a, b)
	if err != nil {
		return Interval{}, err
	}
	return Bootstrap(d, cfg)
}
