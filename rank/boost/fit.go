package boost

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
)

const maxDepth = 6

// Data is a set of graded rows.
type Data struct {
	// Features has one row for each item of each query. It is read densely.
	Features mat.Matrix
	// Grades has each row's gain in NDCG: 0 for an irrelevant row, and more for a better one.
	Grades []float64
	// Queries has the number of each row's query. Nil makes all rows one query.
	Queries []int
	// Offsets, unless nil, has each row's score from another model, which the trees then correct.
	Offsets []float64
}

// Config holds the settings of [Fit]. Its zero value works.
type Config struct {
	// Trees is the most trees to grow. Default 500.
	Trees int
	// Depth is the number of levels in a tree, at most 6. Default 5.
	Depth int
	// Rate scales each tree. Default 0.1.
	Rate float64
	// L2 shrinks leaves that have little evidence. Default 5.
	L2 float64
	// Validation is the share of the queries held out to choose the number of
	// trees. With 0, all trees are kept. Default 0.2.
	Validation *float64
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called after each tree.
	Progress func(done, total int)
}

func (cfg Config) resolve() (Config, error) {
	cfg.Trees, cfg.Depth = cmp.Or(cfg.Trees, 500), cmp.Or(cfg.Depth, 5)
	cfg.Rate, cfg.L2, cfg.Validation = cmp.Or(cfg.Rate, 0.1), cmp.Or(cfg.L2, 5), cmp.Or(cfg.Validation, new(0.2))
	if share := *cfg.Validation; !(share >= 0 && share < 1) {
		return cfg, fault.Errorf(fault.ErrConfig, "boost: Validation is %v; it must be from 0 to below 1", share)
	}
	return cfg, errors.Join(check.Setting("boost: Trees", cfg.Trees), check.Range("boost: Depth", cfg.Depth, 1, maxDepth),
		check.Setting("boost: Rate", cfg.Rate), check.Setting("boost: L2", cfg.L2))
}

func (d Data) check() error {
	if err := check.Shape("boost: features", d.Features, 0); err != nil {
		return err
	}
	rows, cols := d.Features.Dims()
	switch {
	case len(d.Grades) != rows || d.Queries != nil && len(d.Queries) != rows || d.Offsets != nil && len(d.Offsets) != rows:
		return fault.Errorf(fault.ErrShape, "boost: %d rows have %d grades, %d query numbers and %d offsets", rows, len(d.Grades), len(d.Queries), len(d.Offsets))
	case cols > math.MaxUint16:
		return fault.Errorf(fault.ErrLimit, "boost: there are %d features; the limit is %d", cols, math.MaxUint16)
	case slices.ContainsFunc(d.Grades, func(g float64) bool { return g < 0 || g*0 != 0 }),
		slices.ContainsFunc(d.Offsets, func(o float64) bool { return o*0 != 0 }):
		return fault.Errorf(fault.ErrValue, "boost: grades and offsets must be finite, and grades not negative")
	}
	return check.Memory("boost: the features", rows, cols, 8)
}

// Fit grows the trees. It fails with [fault.ErrEmpty] if no query has two different grades.
func Fit(ctx context.Context, data Data, cfg Config) (*Model, error) {
	cfg, err := cfg.resolve()
	if err = errors.Join(err, data.check()); err != nil {
		return nil, err
	}
	rows := dense(data.Features)
	m := &Model{cuts: chooseCuts(rows, data.Grades)}
	columns, err := binned(rows, m.cuts)
	if err != nil {
		return nil, err
	}
	queries := groupQueries(data.Queries, data.Grades, random.New(cfg.Seed))
	if len(queries) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "boost: no query has rows of two different grades")
	}
	t := trainer{
		grower: grower{cfg: cfg, columns: columns, cuts: m.cuts},
		grades: data.Grades,
		scores: make([]float64, len(columns[0])),
		slopes: make([]slope, len(data.Grades)),
	}
	copy(t.scores, data.Offsets)
	// The held-out queries are evenly spaced, so they span whatever order the data has.
	for i, q := range queries {
		if share := *cfg.Validation; int(float64(i+1)*share) > int(float64(i)*share) {
			t.held = append(t.held, q)
		} else {
			t.train = append(t.train, q)
		}
	}
	if m.trees, err = t.run(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

type trainer struct {
	grower
	train, held    []query
	grades, scores []float64
	slopes         []slope
}

func (t *trainer) run(ctx context.Context) ([]tree, error) {
	const patience = 100 // Trees without a gain before giving up.
	var trees []tree
	keep, best := 0, t.heldOutNDCG()
	for len(trees) < min(t.cfg.Trees, keep+patience) {
		next, err := t.step(ctx, uint64(len(trees)))
		if err != nil {
			return nil, err
		}
		trees = append(trees, next)
		if ndcg := t.heldOutNDCG(); ndcg > best || len(t.held) == 0 {
			keep, best = len(trees), ndcg
		}
		progress.Func(t.cfg.Progress).Report(len(trees), t.cfg.Trees)
	}
	if len(trees) < t.cfg.Trees {
		progress.Func(t.cfg.Progress).Report(t.cfg.Trees, t.cfg.Trees)
	}
	return trees[:keep], nil
}

func (t *trainer) step(ctx context.Context, round uint64) (tree, error) {
	err := parallel.Ranges(ctx, t.cfg.Workers, len(t.train), 256, func(_, lo, hi int) error {
		var odds []float64
		for _, q := range t.train[lo:hi] {
			odds = slices.Grow(odds[:0], len(q.rows))[:len(q.rows)]
			q.slopes(t.slopes, t.scores, t.grades, odds)
		}
		return nil
	})
	if err != nil {
		return tree{}, err
	}
	next, err := t.grow(ctx, t.slopes, random.New(t.cfg.Seed, round))
	if err != nil {
		return tree{}, err
	}
	if slices.ContainsFunc(next.leaves, func(v float64) bool { return !(math.Abs(v) < 1e100) }) {
		return tree{}, fault.Errorf(fault.ErrDiverged, "boost: training diverged; lower Rate or raise L2")
	}
	return next, parallel.Ranges(ctx, t.cfg.Workers, len(t.scores), 1<<15, func(_, lo, hi int) error {
		next.add(t.scores[lo:hi], t.columns, lo)
		return nil
	})
}

func (t *trainer) heldOutNDCG() float64 {
	sum := 0.0
	for _, q := range t.held {
		q.order(t.scores)
		sum += q.gain(t.grades) / q.ideal
	}
	return sum
}
