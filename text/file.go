package text

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "text", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	m.analyzer.layout(c)
	c.Int(&m.documents)
	c.Strings(&m.terms)
	c.Strings(&m.words)
	modelfile.Numbers(c, &m.frequency)
}

func (m *Model) restore() error {
	if m.Len() == 0 || len(m.words) != m.Len() || len(m.frequency) != m.Len() ||
		slices.Min(m.frequency) < 1 || int(slices.Max(m.frequency)) > m.documents {
		return modelfile.Damaged("the vocabulary's tables disagree")
	}
	m.indexTerms()
	return nil
}
