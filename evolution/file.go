package evolution

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/secolda"
	"github.com/svcmine/svcmine/sparse"
)

var format = modelfile.Format[Model]{Kind: "evolution", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads a model that [Model.Save] wrote.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &m.seco, secolda.Read)
	modelfile.Numbers(c, &m.days)
	modelfile.Nested(c, &m.uses, sparse.Read)
	c.String((*string)(&m.rule.Method))
	for _, value := range []*float64{&m.rule.Lambda, &m.rule.Mu, &m.rule.Eta, &m.rule.Threshold, &m.rule.Tolerance} {
		c.Float64(value)
	}
	rerun := m.recurrence != nil
	if c.Bool(&rerun); rerun {
		c.Dense(&m.recurrence)
	}
}

func (m *Model) restore() error {
	topics := m.seco.Topics()
	agree := m.uses.Rows() == len(m.days) && m.uses.Cols() == topics.Words()
	if m.recurrence != nil {
		rows, cols := m.recurrence.Dims()
		agree = agree && rows == topics.Topics() && cols == rows
	}
	if !agree {
		return modelfile.Damaged("the topics and their history disagree")
	}
	if err := m.derive(); err != nil {
		return modelfile.Damaged(err.Error())
	}
	return nil
}
