package word2vec

import (
	"io"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "word2vec", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically, in svcmine's format. [Model.SaveVectors] writes for other programs.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w, in svcmine's format.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote at path. [LoadVectors] reads other programs' files.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.Strings(&m.words)
	c.Int(&m.dimensions)
	modelfile.Numbers(c, &m.vectors.Data)
}

func (m *Model) restore() error {
	m.vectors.Width = kernel.Stride(m.dimensions)
	if m.dimensions <= 0 || m.dimensions > len(m.vectors.Data) || len(m.vectors.Data) != m.Len()*m.vectors.Width {
		return modelfile.Damaged("the words and the vectors disagree")
	}
	if err := m.derive(); err != nil {
		return modelfile.Damaged(err.Error())
	}
	return nil
}
