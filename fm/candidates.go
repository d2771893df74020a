package fm

import (
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/kernel"
)

// Candidates are items prepared for scoring against many contexts, such as
// users or requests. An item and a context then cost one product of two factor
// vectors, however many features they have. It is safe for concurrent use.
type Candidates struct {
	model   *Model
	columns []int          // The items' number of entries in each column.
	order   []int32        // 0, 1, 2, ...
	sums    []kernel.Dense // For each machine, each item's Σ xᵢvᵢ,
	scores  [][]float64    // and its score alone, without the bias.
}

// Candidates prepares items, each a row as wide as the model.
func (m *Model) Candidates(items mat.Matrix) (*Candidates, error) {
	x, err := newRows("fm", items, m.Features())
	if err != nil {
		return nil, err
	}
	c := &Candidates{model: m, columns: x.counts, order: make([]int32, x.len())}
	for _, machine := range m.machines {
		sums, scores := kernel.NewDense(x.len(), m.factors), make([]float64, x.len())
		for i := range scores {
			columns, values := x.row(i)
			c.order[i], scores[i] = int32(i), machine.score(sums.Row(i), columns, values)-machine.bias
		}
		c.sums, c.scores = append(c.sums, sums), append(c.scores, scores)
	}
	return c, nil
}

// Predict returns, for each item, what [Model.Predict] gives for the sum of its
// row and the context. The context is one row, in columns that no item uses.
func (c *Candidates) Predict(context mat.Matrix) ([]float64, error) {
	x, err := newRows("fm", context, c.model.Features())
	if err != nil {
		return nil, err
	}
	if x.len() != 1 {
		return nil, fault.Errorf(fault.ErrShape, "fm: the context has %d rows; 1 expected", x.len())
	}
	for _, j := range x.columns {
		if c.columns[j] > 0 {
			return nil, fault.Errorf(fault.ErrValue, "fm: the context and the items both use column %d", j)
		}
	}
	out, cross := make([]float64, len(c.order)), make([]float32, len(c.order))
	sum := make([]float32, kernel.Stride(c.model.factors))
	for n, machine := range c.model.machines {
		own := machine.score(sum, x.columns, x.values)
		c.sums[n].Dots(cross, c.order, sum)
		for i, score := range c.scores[n] {
			out[i] += c.model.share(own + score + float64(cross[i]))
		}
	}
	return out, checkFinite(out)
}
