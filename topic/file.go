package topic

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/sparse"
)

var format = modelfile.Format[Model]{Kind: "topic", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads a model that [Model.Save] wrote.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &m.docs, sparse.Read)
	modelfile.Nested(c, &m.words, sparse.Read)
	modelfile.Numbers(c, &m.alpha)
	c.Float64(&m.beta)
}

func (m *Model) restore() error {
	if err := m.derive(); err != nil {
		return modelfile.Damaged(err.Error())
	}
	return nil
}
