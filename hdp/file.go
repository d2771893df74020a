package hdp

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/topic"
)

var format = modelfile.Format[Model]{Kind: "hdp", Version: 1, Layout: (*Model).layout}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads a model that [Model.Save] wrote.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &m.Model, topic.Read)
	c.Float64(&m.alpha)
	c.Float64(&m.gamma)
}
