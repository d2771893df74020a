// Package partners holds what the methods of completion share: the history
// that they learn from, and the table of scores from which they answer.
package partners

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// Table scores service j as a partner of service i by entry (i, j) of the
// product of two matrices, which is too large to keep.
type Table struct {
	signal     string
	ids        []string
	given      *sparse.Matrix // Services by factors.
	candidates *sparse.Matrix // Factors by services.
}

// NewTable returns the table given × candidates over ids, which must ascend.
// signal names the kind of evidence in explanations.
func NewTable(signal string, ids []string, given, candidates mat.Matrix) (t Table, err error) {
	t = Table{signal: signal, ids: ids}
	if t.given, err = sparse.From(given); err != nil {
		return Table{}, err
	}
	if t.candidates, err = sparse.From(candidates); err != nil {
		return Table{}, err
	}
	return t, t.Check()
}

// Layout passes the table's fields to a codec.
func (t *Table) Layout(c *modelfile.Codec) {
	c.String(&t.signal)
	c.Strings(&t.ids)
	modelfile.Nested(c, &t.given, sparse.Read)
	modelfile.Nested(c, &t.candidates, sparse.Read)
}

// Check refuses a table whose parts disagree.
func (t *Table) Check() error {
	if t.given.Rows() != len(t.ids) || t.candidates.Cols() != len(t.ids) || t.given.Cols() != t.candidates.Rows() || !slices.IsSorted(t.ids) {
		return modelfile.Damaged("the services and their scores disagree")
	}
	return nil
}

// Complete ranks services by their mean score as partners of the given ones.
// Given services about which the table knows nothing are passed over.
func (t *Table) Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	rows := t.find(given)
	if len(rows) == 0 {
		return nil, fault.Errorf(fault.ErrUnknown, "nothing is known of what goes with %.80q", given[:min(len(given), 5)])
	}
	hits := rank.Best(t.ids, t.scores(rows), opt.Without(given...))
	if opt.Explain {
		for i := range hits {
			hits[i].Reasons = []rank.Reason{{Signal: t.signal, Share: 1, Evidence: t.supporters(rows, hits[i].ID)}}
		}
	}
	return hits, nil
}

func (t *Table) find(given []string) []int {
	var rows []int
	for _, id := range given {
		if i, ok := slices.BinarySearch(t.ids, id); ok {
			if factors, _ := t.given.Row(i); len(factors) > 0 {
				rows = append(rows, i)
			}
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// scores is NaN for the services that nothing speaks for or against.
func (t *Table) scores(rows []int) []float64 {
	weights, scores := make([]float64, t.given.Cols()), make([]float64, len(t.ids))
	for _, i := range rows {
		t.given.DoRowNonZero(i, func(_, f int, v float64) { weights[f] += v / float64(len(rows)) })
	}
	for f, weight := range weights {
		if weight != 0 {
			services, values := t.candidates.Row(f)
			for n, j := range services {
				scores[j] += weight * values[n]
			}
		}
	}
	for j, score := range scores {
		if score == 0 {
			scores[j] = math.NaN()
		}
	}
	return scores
}

// supporters returns the given services that speak for a hit, the loudest first.
func (t *Table) supporters(rows []int, id string) []string {
	j, _ := slices.BinarySearch(t.ids, id)
	top := rank.NewTop(len(rows), nil)
	for _, i := range rows {
		var score float64
		t.given.DoRowNonZero(i, func(_, f int, v float64) { score += v * t.candidates.At(f, j) })
		if score > 0 {
			top.Push(i, score)
		}
	}
	var ids []string
	for _, item := range top.Items() {
		ids = append(ids, t.ids[item.Index])
	}
	return ids
}
