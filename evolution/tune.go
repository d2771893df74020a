package evolution

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

// Grid returns the rules among which to [Tune] the method: λ and μ from −4 to 4,
// ξ from 0.01 to 0.07 and, for TDC, η from 0.001 to 0.01. The first compensates nothing.
func (method Method) Grid() []Rule {
	weights, etas := []float64{0, -0.5, 0.5, -1, 1, -2, 2, -4, 4}, []float64{0}
	if method == TDC {
		etas = []float64{0.001, 0.003, 0.01}
	}
	var grid []Rule
	r := method.Rule()
	for _, r.Threshold = range []float64{0.07, 0.05, 0.03, 0.01} {
		for _, r.Eta = range etas {
			for _, r.Lambda = range weights {
				for _, r.Mu = range weights {
					grid = append(grid, r)
				}
			}
		}
	}
	return grid
}

// Tune returns the rule of the grid that completes compositions best, by NDCG@5
// under five-fold cross-validation within cat. The earlier rule wins a tie. The
// topics are fitted as cfg says; pass the result to [Fit] as cfg.Rule.
func Tune(ctx context.Context, cat *catalog.Catalog, cfg Config, grid []Rule) (Rule, error) {
	const folds = 5
	if len(grid) == 0 {
		return Rule{}, fault.Errorf(fault.ErrConfig, "evolution: the grid has no rule")
	}
	held, err := deal(cat, folds, cfg.Seed)
	if err != nil {
		return Rule{}, err
	}
	cfg.Rule = nil
	scores := make([]float64, len(grid))
	for fold := range folds {
		v, err := newValidation(ctx, cat, cfg.part(fold, folds, random.Seed(cfg.Seed, uint64(fold))), func(c int) bool { return held[c] == fold })
		if err != nil {
			return Rule{}, err
		}
		err = parallel.For(ctx, cfg.Workers, len(grid), func(_, i int) error {
			if err := v.model.accepts(grid[i]); err != nil {
				return err
			}
			scores[i] += v.score(grid[i])
			return nil
		})
		if err != nil {
			return Rule{}, err
		}
	}
	return grid[floats.MaxIdx(scores)], nil
}

// deal gives each composition of two or more services a fold, and the others −1.
func deal(cat *catalog.Catalog, folds int, seed uint64) ([]int, error) {
	if _, err := partners.NewHistory("evolution", cat); err != nil {
		return nil, err
	}
	held, dealt := make([]int, len(cat.Compositions())), 0
	for _, c := range random.New(seed).Perm(len(held)) {
		held[c] = -1
		if services, _ := cat.Usage().Row(c); len(services) > 1 {
			held[c] = dealt % folds
			dealt++
		}
	}
	if dealt < folds {
		return nil, fault.Errorf(fault.ErrEmpty, "evolution: tuning needs %d compositions of two or more services; there are %d", folds, dealt)
	}
	return held, nil
}

const (
	judged    = 5  // The length of list that is judged.
	shortlist = 40 // A rule reorders only so many of the uncompensated model's best.
)

// validation is a model, and held-out compositions arranged to judge rules quickly.
type validation struct {
	model    *Model
	services *mat.Dense // Φ transposed.
	queries  []query
}

// query is one given service, in all the held-out compositions that have it.
type query struct {
	mixture    mat.Vector
	candidates []int
	gains      []float64 // For each candidate; see [gains].
}

func newValidation(ctx context.Context, cat *catalog.Catalog, cfg Config, held func(c int) bool) (*validation, error) {
	var kept, tests []catalog.Composition
	for c, composition := range cat.Compositions() {
		if held(c) {
			tests = append(tests, composition)
		} else {
			kept = append(kept, composition)
		}
	}
	train, err := cat.WithCompositions(kept)
	if err != nil {
		return nil, err
	}
	m, err := fit(ctx, train, cfg)
	if err != nil {
		return nil, err
	}
	v := &validation{model: m, services: mat.DenseCopyOf(m.phi.T())}
	for given, gains := range gains(m.seco.IDs(), tests) {
		if len(gains) == 0 {
			continue
		}
		q := query{mixture: m.theta.RowView(given)}
		top := rank.NewTop(shortlist, nil)
		for s := range v.services.RawMatrix().Rows {
			if s != given {
				top.Push(s, floats.Dot(m.theta.RawRowView(given), v.services.RawRowView(s)))
			}
		}
		for _, item := range top.Items() {
			q.candidates, q.gains = append(q.candidates, item.Index), append(q.gains, gains[item.Index])
		}
		v.queries = append(v.queries, q)
	}
	return v, nil
}

// gains returns, for each given service, what each candidate in first place
// would add to the sum of the compositions' NDCGs.
func gains(ids []string, tests []catalog.Composition) []map[int]float64 {
	gains := make([]map[int]float64, len(ids))
	for _, test := range tests {
		var ideal float64
		for place := range min(len(test.Services)-1, judged) {
			ideal += discount(place)
		}
		var known []int
		for _, id := range test.Services {
			if s, ok := slices.BinarySearch(ids, id); ok {
				known = append(known, s)
			}
		}
		for _, given := range known {
			if gains[given] == nil {
				gains[given] = map[int]float64{}
			}
			for _, s := range known {
				gains[given][s] += 1 / (ideal * float64(len(test.Services)))
			}
		}
	}
	return gains
}

func discount(place int) float64 { return 1 / math.Log2(float64(place+2)) }

// score returns the sum of the held-out compositions' NDCGs under a rule.
func (v *validation) score(r Rule) (sum float64) {
	mixing := v.model.mixing(r).T()
	var weights mat.VecDense
	for _, q := range v.queries {
		weights.MulVec(mixing, q.mixture)
		top := rank.NewTop(judged, nil)
		for i, s := range q.candidates {
			top.Push(i, floats.Dot(weights.RawVector().Data, v.services.RawRowView(s)))
		}
		for place, item := range top.Items() {
			sum += q.gains[item.Index] * discount(place)
		}
	}
	return sum
}
