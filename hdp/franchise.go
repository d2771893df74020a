package hdp

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/gibbs"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/topic"
)

// The bounds on the number of unused dishes on offer.
const leastSpare, mostSpare = 8, 32

// franchise is the sampler's state. A document is a restaurant, a token a guest
// and a topic a dish. The chain's Alpha is α times each dish's global weight.
type franchise struct {
	cfg          Config
	chain        *gibbs.Chain
	counts       *gibbs.Dense[int32]
	alpha, gamma float64
	tables       []float64 // The number of tables that serve each dish.
	rng          *rand.Rand

	starts, positions []int32 // The tokens of each document.
	hosts             []*host
}

func newFranchise(counts mat.Matrix, cfg Config) (*franchise, error) {
	chain, err := gibbs.New("hdp", counts, cfg.InitialTopics, cfg.Seed)
	if err != nil {
		return nil, err
	}
	chain.Beta = cfg.Beta
	f := &franchise{
		cfg: cfg, chain: chain, counts: gibbs.UseDense[int32](chain),
		alpha: cmp.Or(cfg.Alpha, 1), gamma: cmp.Or(cfg.Gamma, 1), rng: random.New(cfg.Seed, 0),
	}
	f.starts, f.positions = f.counts.ByDoc()
	for i := range chain.Blocks() {
		f.hosts = append(f.hosts, newHost(f, random.Source(cfg.Seed, uint64(1+i))))
	}
	for _, tokens := range chain.Totals {
		f.tables = append(f.tables, float64(tokens)) // At first, a table for each guest.
	}
	f.relabel(f.served(), leastSpare)
	f.drawWeights()
	return f, nil
}

func (f *franchise) sweep(ctx context.Context) error {
	if err := f.chain.Sweep(ctx, f.cfg.Workers, 1, func() {}); err != nil {
		return err
	}
	evidence, err := f.serveTables(ctx)
	if err != nil {
		return err
	}
	served, tables := f.served(), floats.Sum(f.tables)
	if f.cfg.Alpha == 0 {
		f.alpha = evidence.draw(tables, 1, f.rng)
	}
	if f.cfg.Gamma == 0 {
		var top auxiliary // The tables are the guests of one restaurant, whose tables are the dishes.
		top.add(f.gamma, tables, f.rng)
		f.gamma = top.draw(float64(len(served)), 0.1, f.rng)
	}
	if spare := len(f.tables) - len(served); spare < leastSpare || spare > mostSpare {
		if err := check.Memory("hdp: the count tables", f.chain.Docs+f.chain.Words, len(served)+mostSpare, 4); err != nil {
			return err
		}
		f.relabel(served, 2*leastSpare)
	}
	f.drawWeights()
	return nil
}

// served returns the dishes that some table serves, with the most eaten first.
func (f *franchise) served() []int {
	var dishes []int
	for k, tables := range f.tables {
		if tables > 0 {
			dishes = append(dishes, k)
		}
	}
	slices.SortStableFunc(dishes, func(a, b int) int { return cmp.Compare(f.chain.Totals[b], f.chain.Totals[a]) })
	return dishes
}

// relabel numbers the given dishes from 0. Unless spare is 0, at least so many
// unused ones follow, up to a whole vector.
func (f *franchise) relabel(dishes []int, spare int) {
	width := len(dishes)
	if spare > 0 {
		width = kernel.Stride(width + spare)
	}
	labels, tables := make([]int32, len(f.tables)), make([]float64, width)
	for label, k := range dishes {
		labels[k], tables[label] = int32(label), f.tables[k]
	}
	f.tables = tables
	f.counts.Relabel(labels, width)
}

// drawWeights draws the global weights from Dirichlet(tables, γ), and shares the
// last part among the unused dishes by breaking sticks.
func (f *franchise) drawWeights() {
	weights := f.chain.Alpha
	rest, last := gamma(f.gamma, f.rng), 0
	for k, tables := range f.tables {
		if tables > 0 {
			weights[k] = gamma(tables, f.rng)
			continue
		}
		weights[k] = rest * (1 - math.Pow(f.rng.Float64(), 1/f.gamma))
		rest, last = rest-weights[k], k
	}
	weights[last] += rest
	scale := f.alpha / floats.Sum(weights)
	for k, weight := range weights {
		weights[k] = max(weight*scale, check.MinPrior*min(f.alpha, 1))
	}
}

func (f *franchise) model() (*Model, error) {
	f.relabel(f.served(), 0)
	priors, all := f.chain.Alpha, floats.Sum(f.tables)+f.gamma
	for k, tables := range f.tables {
		priors[k] = max(f.alpha*tables/all, check.MinPrior)
	}
	last := f.chain.Counts()
	model, err := topic.New(last.Docs, last.Words, priors, f.chain.Beta)
	if err != nil {
		return nil, err
	}
	return &Model{model, f.alpha, f.gamma}, nil
}

// auxiliary sums the variables w and s that make a concentration's posterior a
// Gamma distribution (Teh et al. 2006, appendix A).
type auxiliary struct{ logW, s float64 }

// add draws the variables of a restaurant with so many guests.
func (a *auxiliary) add(concentration, guests float64, rng *rand.Rand) {
	a.logW += math.Log(distuv.Beta{Alpha: concentration + 1, Beta: guests, Src: rng}.Rand())
	if rng.Float64()*(guests+concentration) < guests {
		a.s++
	}
}

// draw returns a new concentration, under a Gamma prior of shape 1 and this rate.
func (a *auxiliary) draw(tables, rate float64, rng *rand.Rand) float64 {
	return max(gamma(1+tables-a.s, rng)/(rate-a.logW), check.MinPrior)
}

func gamma(shape float64, rng *rand.Rand) float64 {
	return distuv.Gamma{Alpha: shape, Beta: 1, Src: rng}.Rand()
}
