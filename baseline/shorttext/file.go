package shorttext

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "shorttext", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path, atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.String((*string)(&m.method))
	c.Dense(&m.words)
	modelfile.Numbers(c, &m.shares)
}

func (m *Model) restore() error {
	if m.words.RawMatrix().Cols != len(m.shares) {
		return modelfile.Damaged("the topics and their shares disagree")
	}
	return nil
}
