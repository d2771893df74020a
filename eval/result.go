package eval

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/metrics"
)

// Result holds one method's answers on a [Split].
type Result struct {
	train   *catalog.Catalog
	top     int
	seed    uint64
	workers int
	skipped int
	answers [][]answer // For each composition, one for each query made of it.
}

type answer struct {
	ranked, relevant []string
	judged           metrics.Ranking
}

// Summary holds the usual measures of a [Result], all at its cut-off.
type Summary struct {
	Top          int `json:"top"`          // The cut-off.
	Compositions int `json:"compositions"` // How many were asked about.
	Skipped      int `json:"skipped"`      // How many could not make a query.
	Unanswered   int `json:"unanswered"`   // Queries with no hits, which score 0.

	NDCG      metrics.Interval `json:"ndcg"`
	Recall    metrics.Interval `json:"recall"`
	Precision metrics.Interval `json:"precision"`
	MAP       metrics.Interval `json:"map"`
	MRR       metrics.Interval `json:"mrr"`

	// Used and NeverUsed count relevant services by whether any training
	// composition has them, so that popularity cannot hide a failure to find new ones.
	Used      Found `json:"used"`
	NeverUsed Found `json:"never_used"`
	// Coverage is the share of the catalogue that stands in some answer.
	Coverage float64 `json:"coverage"`
}

// Found says how many relevant services stood in the answers.
type Found struct {
	Found    int `json:"found"`
	Relevant int `json:"relevant"`
}

// Values returns a measure for each composition, in the split's order.
func (r *Result) Values(measure metrics.Measure) []float64 {
	values := make([]float64, len(r.answers))
	for i, answers := range r.answers {
		for _, a := range answers {
			values[i] += measure(a.judged) / float64(len(answers))
		}
	}
	return values
}

var errNoPair = fault.Errorf(fault.ErrShape, "eval: a gain needs two results of the same task, split and Top")

// Gain returns the mean by which r's NDCG exceeds that of another method on the
// same split, with its paired interval. If Low is above zero, r is the better.
func (r *Result) Gain(over *Result) (metrics.Interval, error) {
	sameQuery := func(a, b []answer) bool { return len(a) == len(b) && slices.Equal(a[0].relevant, b[0].relevant) }
	if over == nil || r.top != over.top || !slices.EqualFunc(r.answers, over.answers, sameQuery) {
		return metrics.Interval{}, errNoPair
	}
	ndcg := metrics.At(metrics.Ranking.NDCG, r.top)
	return metrics.PairedBootstrap(r.Values(ndcg), over.Values(ndcg), metrics.BootstrapConfig{Seed: r.seed})
}

// Summary returns the usual measures, with 95% bootstrap intervals.
func (r *Result) Summary() (Summary, error) {
	s := Summary{Top: r.top, Compositions: len(r.answers), Skipped: r.skipped}
	measures := []struct {
		interval *metrics.Interval
		at       func(metrics.Ranking, int) float64
	}{
		{&s.NDCG, metrics.Ranking.NDCG},
		{&s.Recall, metrics.Ranking.Recall},
		{&s.Precision, metrics.Ranking.Precision},
		{&s.MAP, metrics.Ranking.AveragePrecision},
		{&s.MRR, metrics.Ranking.ReciprocalRank},
	}
	err := parallel.For(context.Background(), r.workers, len(measures), func(_, i int) (err error) {
		*measures[i].interval, err = metrics.Bootstrap(r.Values(metrics.At(measures[i].at, r.top)), metrics.BootstrapConfig{Seed: r.seed})
		return err
	})
	if err != nil {
		return Summary{}, err
	}
	r.count(&s)
	return s, nil
}

func (r *Result) count(s *Summary) {
	used := map[string]bool{}
	r.train.Usage().DoNonZero(func(_, j int, _ float64) { used[r.train.IDs()[j]] = true })
	var lists [][]string
	for _, a := range slices.Concat(r.answers...) {
		if lists = append(lists, a.ranked); len(a.ranked) == 0 {
			s.Unanswered++
		}
		for _, id := range a.relevant {
			group := &s.NeverUsed
			if used[id] {
				group = &s.Used
			}
			if group.Relevant++; slices.Contains(a.ranked, id) {
				group.Found++
			}
		}
	}
	s.Coverage = metrics.Coverage(lists, r.train.IDs(), r.top)
}
