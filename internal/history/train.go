package history

import (
	"context"
	"fmt"
	"slices"

	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/softmax"
	"github.com/svcmine/svcmine/text"
)

// classifiers predict services from a request's words.
type classifiers struct {
	single  softmax.Model // Its classes are services.
	whole   softmax.Model // Its classes are sets.
	sets    [][]int32     // Sets of services that several compositions use exactly.
	learned []float32     // Each service's count in the history that they were trained on.
}

// mostExamples bounds training time. Later compositions in the catalogue's order are preferred.
const mostExamples = 50_000

// Train returns the history with its classifiers fitted.
func (h *History) Train(ctx context.Context, analyzer text.Analyzer, seed uint64, workers int) (*History, error) {
	records := h.Records()
	records = records[max(len(records)-mostExamples, 0):]
	singles, wholes := make([]softmax.Example, len(records)), make([]softmax.Example, len(records))
	next := *h
	next.classifiers = classifiers{}
	setOf := next.chooseSets(records)
	err := parallel.For(ctx, workers, len(records), func(_, i int) error {
		var row features
		records[i].keys(analyzer, row.add)
		h.weigh(&row)
		singles[i] = softmax.Example{Row: row, Classes: records[i].Uses}
		wholes[i] = softmax.Example{Row: row, Classes: setOf[i]}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, u := range h.usage {
		next.learned = append(next.learned, u.Count)
	}
	return &next, parallel.For(ctx, workers, 2, func(_, which int) (err error) {
		if which == 0 {
			next.single, err = softmax.Fit(ctx, singles, len(h.usage), seed)
		} else {
			next.whole, err = softmax.Fit(ctx, wholes, len(next.sets), seed)
		}
		return err
	})
}

// chooseSets fills c.sets, and returns each record's set as a list of one class, or of none.
func (c *classifiers) chooseSets(records []*Record) [][]int32 {
	setOf, first := make([][]int32, len(records)), map[string]int{}
	for i, r := range records {
		set := slices.Sorted(slices.Values(r.Uses))
		key := fmt.Sprint(set)
		twin, seen := first[key]
		if !seen {
			first[key] = i
			continue
		}
		if setOf[twin] == nil {
			setOf[twin], c.sets = []int32{int32(len(c.sets))}, append(c.sets, set)
		}
		setOf[i] = setOf[twin]
	}
	return setOf
}
