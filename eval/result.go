package eval

import (
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/metrics"
)

// Result holds one method's answers on a [Split].
type Result struct {
	train   *catalog.Catalog
	top     int
	seed    uint64
	skipped int
	answers [][]answer // For each composition, one for each query made of it.
}

type answer struct{ ranked, relevant []string }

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
			values[i] += measure(metrics.Judge(a.ranked, a.relevant)) / float64(len(answers))
		}
	}
	return values
}

// Gain returns the mean by which r's NDCG exceeds that of another method on the
// same split, with its paired interval. If Low is above zero, r is the better.
func (r *Result) Gain(over *Result) (metrics.Interval, error) {
	ndcg := metrics.At(metrics.Ranking.NDCG, r.top)
	return metrics.PairedBootstrap(r.Values(ndcg), over.Values(ndcg), metrics.BootstrapConfig{Seed: r.seed})
}

// Summary returns the usual measures, with 95% bootstrap intervals.
func (r *Result) Summary() (Summary, error) {
	s := Summary{Top: r.top, Compositions: len(r.answers), Skipped: r.skipped}
	for interval, measure := range map[*metrics.Interval]func(metrics.Ranking, int) float64{
		&s.NDCG:      metrics.Ranking.NDCG,
		&s.Recall:    metrics.Ranking.Recall,
		&s.Precision: metrics.Ranking.Precision,
		&s.MAP:       metrics.Ranking.AveragePrecision,
		&s.MRR:       metrics.Ranking.ReciprocalRank,
	} {
		var err error
		if *interval, err = metrics.Bootstrap(r.Values(metrics.At(measure, r.top)), metrics.BootstrapConfig{Seed: r.seed}); err != nil {
			return Summary{}, err
		}
	}
	r.count(&s)
	return s, nil
}

func (r *Result) count(s *Summary) {
	used := map[string]bool{}
	r.train.Usage().DoNonZero(func(_, j int, _ float64) { used[r.train.IDs()[j]] = true })
	var lists [][]string
	for _, a := range slices.Concat(r.answers...) {
		ranked := a.ranked[:min(len(a.ranked), r.top)]
		if lists = append(lists, ranked); len(ranked) == 0 {
			s.Unanswered++
		}
		for _, id := range a.relevant {
			group := &s.NeverUsed
			if used[id] {
				group = &s.Used
			}
			if group.Relevant++; slices.Contains(ranked, id) {
				group.Found++
			}
		}
	}
	s.Coverage = metrics.Coverage(lists, r.train.IDs(), r.top)
}
