package eval

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
)

// Matcher ranks the services that could replace one. An error of kind
// [fault.ErrUnknown] counts as an empty answer.
type Matcher interface {
	Match(ctx context.Context, query *spec.Service, opt rank.Options) ([]rank.Hit, error)
}

// MatchSummary holds the measures of the WSDL kernel's paper, and nDCG, at one
// level of relevance. Each is a mean over the queries with a relevant service.
type MatchSummary struct {
	Grade   float64 `json:"grade"`   // The lowest grade that counts as relevant.
	Queries int     `json:"queries"` // How many have a relevant service.
	Top     int     `json:"top"`     // The cut-off of Precision.

	MAP        metrics.Interval `json:"map"`
	RPrecision metrics.Interval `json:"r_precision"`
	Precision  metrics.Interval `json:"precision"`
	// ErrorRate is the share of pairs of a relevant service and another that are
	// in the wrong order.
	ErrorRate metrics.Interval `json:"error_rate"`
	NDCG      metrics.Interval `json:"ndcg"` // With the relevant grades as gains.
}

// Match ranks all the services of cat, on which the method was fitted, for each
// query. The service with the query's id is left out, and those that the method
// does not return come last. Grades of services that cat lacks are ignored.
//
// As in the paper there are two levels: first every grade above zero is relevant,
// and then only the highest. If those are the same, there is one summary.
func Match(ctx context.Context, method Matcher, cat *catalog.Catalog, queries []judgment.Query, cfg Config) ([]MatchSummary, error) {
	return CrossMatch(ctx, func([]judgment.Query) (Matcher, error) { return method, nil }, 0, cat, queries, cfg)
}

// CrossMatch is [Match] for a method that learns from judgments. The queries are
// dealt in turn into folds, and those of each fold are put to a method that train
// has made from the others. With fewer than two folds, train is given no query.
func CrossMatch(ctx context.Context, train func([]judgment.Query) (Matcher, error), folds int, cat *catalog.Catalog, queries []judgment.Query, cfg Config) ([]MatchSummary, error) {
	if err := check.Setting("eval: Top", cfg.Top); err != nil {
		return nil, err
	}
	queries, err := answerable(cat, queries)
	if err != nil {
		return nil, err
	}
	levels := levelsOf(queries)
	values := make([][]matchValues, len(queries))
	folds = max(min(folds, len(queries)), 1)
	for fold := range folds {
		var others []judgment.Query
		for i, q := range queries {
			if i%folds != fold {
				others = append(others, q)
			}
		}
		method, err := train(others)
		if err != nil {
			return nil, err
		}
		err = parallel.For(ctx, cfg.Workers, len(queries)-len(others), func(_, n int) (err error) {
			i := n*folds + fold
			values[i], err = judgeMatches(ctx, method, cat, queries[i], levels, cmp.Or(cfg.Top, 5))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return summarizeMatches(values, levels, cfg)
}

// answerable returns the queries that have a relevant service, each with a spec
// and with only the grades above zero that other services of cat have.
func answerable(cat *catalog.Catalog, queries []judgment.Query) ([]judgment.Query, error) {
	var kept []judgment.Query
	for i := 0; cat != nil && i < len(queries); i++ {
		q := queries[i]
		q.Grades = maps.Clone(q.Grades)
		maps.DeleteFunc(q.Grades, func(id string, grade float64) bool {
			_, known := cat.Index(id)
			return !known || id == q.ID || !(grade > 0)
		})
		if own, known := cat.Index(q.ID); known && q.Spec == nil {
			q.Spec = cat.Services()[own].Spec
		}
		switch {
		case len(q.Grades) == 0:
		case q.Spec == nil:
			return nil, fault.Errorf(fault.ErrUnknown, "eval: the query %q has no spec, and is not a service that has one", q.ID)
		default:
			kept = append(kept, q)
		}
	}
	if len(kept) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "eval: no query has a relevant service in the catalogue; do the judgments use the services' ids?")
	}
	return kept, nil
}

// levelsOf returns the lowest grade and, if it is another, the highest.
func levelsOf(queries []judgment.Query) []float64 {
	lowest, highest := math.Inf(1), 0.0
	for _, q := range queries {
		for _, grade := range q.Grades {
			lowest, highest = min(lowest, grade), max(highest, grade)
		}
	}
	return slices.Compact([]float64{lowest, highest})
}

// matchValues holds one query's measures in the order of [MatchSummary]. It is
// nil at a level at which nothing is relevant.
type matchValues []float64

func judgeMatches(ctx context.Context, method Matcher, cat *catalog.Catalog, q judgment.Query, levels []float64, top int) ([]matchValues, error) {
	hits, err := method.Match(ctx, q.Spec, rank.Options{Top: len(cat.IDs())}.Without(q.ID))
	if failed(err) {
		return nil, err
	}
	ranked := rank.IDs(hits)
	rest := rank.Options{Exclude: ranked, Top: len(cat.IDs())}.Without(q.ID)
	ranked = append(ranked, rank.IDs(rank.Best(cat.IDs(), make([]float64, len(cat.IDs())), rest))...)
	values := make([]matchValues, len(levels))
	for n, level := range levels {
		grades := maps.Clone(q.Grades)
		maps.DeleteFunc(grades, func(_ string, grade float64) bool { return grade < level })
		if len(grades) > 0 {
			r := metrics.Judge(ranked, slices.Collect(maps.Keys(grades)))
			values[n] = matchValues{r.AveragePrecision(0), r.RPrecision(), r.Precision(top), r.ErrorRate(), metrics.JudgeGraded(ranked, grades).NDCG(0)}
		}
	}
	return values, nil
}

func summarizeMatches(values [][]matchValues, levels []float64, cfg Config) ([]MatchSummary, error) {
	summaries := make([]MatchSummary, len(levels))
	for n, level := range levels {
		s := &summaries[n]
		for measure, interval := range []*metrics.Interval{&s.MAP, &s.RPrecision, &s.Precision, &s.ErrorRate, &s.NDCG} {
			var column []float64
			for _, query := range values {
				if query[n] != nil {
					column = append(column, query[n][measure])
				}
			}
			var err error
			if *interval, err = metrics.Bootstrap(column, metrics.BootstrapConfig{Seed: cfg.Seed}); err != nil {
				return nil, err
			}
			s.Grade, s.Queries, s.Top = level, len(column), cmp.Or(cfg.Top, 5)
		}
	}
	return summaries, nil
}
