package collaborative

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/sparse"
)

var format = modelfile.Format[Model]{Kind: "collaborative", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote at path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.String((*string)(&m.method))
	c.Int(&m.neighbors)
	c.Strings(&m.services)
	c.Strings(&m.compositions)
	modelfile.Nested(c, &m.usage, sparse.Read)
	switch m.method {
	case SPCC:
		modelfile.Nested(c, &m.weights, sparse.Read)
	case PMF:
		c.Dense(&m.factors)
		c.Dense(&m.projection)
	}
}

func (m *Model) restore() error {
	n, fits := len(m.services), m.method == MPCC
	switch m.method {
	case SPCC:
		fits = m.weights.Rows() == n && m.weights.Cols() == n
	case PMF:
		a, b := m.factors.RawMatrix(), m.projection.RawMatrix()
		fits = a.Rows == n && b.Rows == n && a.Cols == b.Cols
	}
	if !fits || m.usage.Cols() != n || m.usage.Rows() != len(m.compositions) || m.usage.NNZ() == 0 {
		return modelfile.Damaged("the parts of a collaborative filter disagree")
	}
	m.derive()
	return nil
}
