package popularity

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "popularity", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads a model that [Model.Save] wrote.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.Strings(&m.ids)
	modelfile.Numbers(c, &m.uses)
}

func (m *Model) restore() error {
	if len(m.ids) != len(m.uses) {
		return modelfile.Damaged("the services and their counts disagree")
	}
	m.sort()
	return nil
}
