package keyword

import (
	"io"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/rank/bm25"
)

var format = modelfile.Format[Model]{Kind: "keyword", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.Strings(&m.ids)
	modelfile.Nested(c, &m.index, bm25.Read)
}

func (m *Model) restore() error {
	if len(m.ids) != m.index.Len() {
		return modelfile.Damaged("the ids and the index disagree")
	}
	return nil
}
