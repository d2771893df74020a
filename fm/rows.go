package fm

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/hugepage"
	"github.com/svcmine/svcmine/internal/svmlight"
	"github.com/svcmine/svcmine/sparse"
)

// maxValue keeps a value and its reciprocal well inside float32.
const maxValue = 1e30

// rows is a sparse matrix in the kernels' precision.
type rows struct {
	cols    int
	starts  []int
	columns []int32
	values  []float32

	counts []int     // Of each column's entries.
	peaks  []float32 // Each column's largest magnitude, or 1 if that is more.
}

func newRows(what string, features mat.Matrix, cols int) (*rows, error) {
	m, err := check.Sparse(what, features, cols)
	if err != nil {
		return nil, err
	}
	return narrow(what, m)
}

func narrow(what string, m *sparse.Matrix) (*rows, error) {
	r := &rows{
		cols: m.Cols(), starts: make([]int, m.Rows()+1),
		columns: hugepage.Make[int32](m.NNZ()), values: hugepage.Make[float32](m.NNZ()),
		counts: make([]int, m.Cols()), peaks: slices.Repeat([]float32{1}, m.Cols()),
	}
	for i := range m.Rows() {
		columns, values := m.Row(i)
		r.starts[i+1] = r.starts[i] + copy(r.columns[r.starts[i]:], columns)
		_, narrowed := r.row(i)
		for n, j := range columns {
			narrowed[n] = float32(values[n])
			r.counts[j]++
			if size := math.Abs(values[n]); size > maxValue {
				return nil, fault.Errorf(fault.ErrValue, "%s: row %d, column %d holds %g; scale it to %g or less", what, i, j, values[n], maxValue)
			} else if size > 1 {
				r.peaks[j] = max(r.peaks[j], float32(size))
			}
		}
	}
	return r, nil
}

func (r *rows) len() int { return len(r.starts) - 1 }

func (r *rows) row(i int) ([]int32, []float32) {
	lo, hi := r.starts[i], r.starts[i+1]
	return r.columns[lo:hi], r.values[lo:hi]
}

func (r *rows) transpose() *rows {
	t := &rows{
		cols: r.len(), starts: make([]int, r.cols+1),
		columns: hugepage.Make[int32](len(r.values)), values: hugepage.Make[float32](len(r.values)),
	}
	for j, count := range r.counts {
		t.starts[j+1] = t.starts[j] + count
	}
	next := slices.Clone(t.starts)
	for i := range r.len() {
		columns, values := r.row(i)
		for n, j := range columns {
			t.columns[next[j]], t.values[next[j]] = int32(i), values[n]
			next[j]++
		}
	}
	return t
}

// examples are checked rows with targets, which for classification are ±1.
type examples struct {
	*rows
	targets []float64
	queries [][]int // For ranking: the rows of each query that has an order, by rising target.
}

func newExamples(what string, data Data, cols int, task Task) (*examples, error) {
	table, err := svmlight.NewTable(what, data.Features, cols, data.Targets, data.Queries)
	if err != nil {
		return nil, err
	}
	e := &examples{targets: slices.Clone(table.Targets)}
	for i, y := range e.targets {
		switch {
		case math.Abs(y) > maxValue:
			return nil, fault.Errorf(fault.ErrValue, "%s: the target of row %d is %g; scale it to %g or less", what, i, y, maxValue)
		case task != Classification || y == 1:
		case y == 0 || y == -1:
			e.targets[i] = -1
		default:
			return nil, fault.Errorf(fault.ErrValue, "%s: the target of row %d is %g; a class is 1, or else 0 or -1", what, i, y)
		}
	}
	if task == Ranking {
		if e.queries = table.Groups(); len(e.queries) == 0 {
			return nil, fault.Errorf(fault.ErrEmpty, "%s: there is no ordered pair: no query has two rows with different targets", what)
		}
		e.sortQueries()
	}
	e.rows, err = narrow(what, table.Features)
	return e, err
}

// gather makes e a copy of the listed rows of from, with their targets.
func (e *examples) gather(from *examples, list []int32) {
	e.rows = cmp.Or(e.rows, &rows{})
	e.starts, e.targets = append(e.starts[:0], 0), e.targets[:0]
	size := 0
	for _, i := range list { // A short loop, whose misses of the cache overlap.
		size += from.starts[i+1] - from.starts[i]
		e.starts, e.targets = append(e.starts, size), append(e.targets, from.targets[i])
	}
	e.columns, e.values = slices.Grow(e.columns[:0], size)[:size], slices.Grow(e.values[:0], size)[:size]
	for n, i := range list {
		columns, values := from.row(int(i))
		copy(e.columns[e.starts[n]:], columns)
		copy(e.values[e.starts[n]:], values)
	}
}

// units converts between the caller's units and those of the solvers.
type units struct {
	columns      []float32 // The factor for each column.
	mean, spread float64   // Of regression targets; otherwise 0 and 1.
}

func measure(e *examples, task Task) units {
	u := units{columns: make([]float32, e.cols), spread: 1}
	for j, peak := range e.peaks {
		u.columns[j] = 1 / peak
	}
	if task == Regression {
		var spread float64
		if u.mean, spread = stat.PopMeanStdDev(e.targets, nil); spread > 0 {
			u.spread = spread
		}
	}
	return u
}

func (u units) apply(e *examples) {
	if slices.Min(u.columns) < 1 {
		for n, j := range e.columns {
			e.values[n] *= u.columns[j]
		}
	}
	for i, y := range e.targets {
		e.targets[i] = (y - u.mean) / u.spread
	}
}

// restore makes a model fitted in the solvers' units work in the caller's.
func (u units) restore(m *Model) {
	m.offset, m.scale = u.mean, u.spread
	for _, machine := range m.machines {
		for j, factor := range u.columns {
			if factor == 1 {
				continue
			}
			machine.weights[j] *= factor
			for f, v := range machine.factors.Row(j) {
				machine.factors.Row(j)[f] = v * factor
			}
		}
	}
}
