package check

// The range of a Dirichlet prior. Within it, a sampler's products fit in a float32.
const (
	MinPrior = 1e-10
	MaxPrior = 1e10
)

// Prior refuses a Dirichlet prior outside [MinPrior] to [MaxPrior].
func Prior(name string, value float64) error { return Range(name, value, MinPrior, MaxPrior) }
