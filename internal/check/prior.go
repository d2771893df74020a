package check

import "github.com/svcmine/svcmine/fault"

// The range of a Dirichlet prior. Within it, a sampler's products fit in a float32.
const (
	MinPrior = 1e-10
	MaxPrior = 1e10
)

// Prior refuses a Dirichlet prior outside [MinPrior] to [MaxPrior].
func Prior(name string, value float64) error {
	if value >= MinPrior && value <= MaxPrior {
		return nil
	}
	return fault.Errorf(fault.ErrConfig, "%s is %v; it must lie between %v and %v", name, value, MinPrior, MaxPrior)
}
