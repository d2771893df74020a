package svmlight

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
)

// NewTable checks that features are finite and, if columns is above zero, that
// wide, and that each row has a finite target and, unless queries is nil, a
// query. Errors start with what.
func NewTable(what string, features mat.Matrix, columns int, targets []float64, queries []int) (Table, error) {
	rows, err := check.Sparse(what, features, columns)
	switch {
	case err != nil:
		return Table{}, err
	case len(targets) != rows.Rows():
		return Table{}, fault.Errorf(fault.ErrShape, "%s: %d rows have %d targets", what, rows.Rows(), len(targets))
	case queries != nil && len(queries) != rows.Rows():
		return Table{}, fault.Errorf(fault.ErrShape, "%s: %d rows have %d query numbers", what, rows.Rows(), len(queries))
	}
	for i, target := range targets {
		if target*0 != 0 {
			return Table{}, fault.Errorf(fault.ErrValue, "%s: the target of row %d is %v", what, i, target)
		}
	}
	return Table{rows, targets, queries}, nil
}

// Groups returns the rows of each query whose targets are not all equal, in
// order of first appearance. A table without queries is one query.
func (t Table) Groups() [][]int {
	var groups [][]int
	var ordered []bool
	place := map[int]int{}
	for i, target := range t.Targets {
		var query int
		if t.Queries != nil {
			query = t.Queries[i]
		}
		g, seen := place[query]
		if !seen {
			g, place[query] = len(groups), len(groups)
			groups, ordered = append(groups, nil), append(ordered, false)
		}
		groups[g] = append(groups[g], i)
		ordered[g] = ordered[g] || target != t.Targets[groups[g][0]]
	}
	kept := groups[:0]
	for g, rows := range groups {
		if ordered[g] {
			kept = append(kept, rows)
		}
	}
	return kept
}
