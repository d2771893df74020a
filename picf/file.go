package picf

import (
	"io"

	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/topic"
)

var format = modelfile.Format[Model]{Kind: "picf", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path, atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &m.Model, group.Read)
	modelfile.Nested(c, &m.topics, topic.Read)
	c.Strings(&m.words)
	modelfile.Numbers(c, &m.idf)
	c.Dense(&m.vectors)
	for _, v := range []*float64{&m.weights.Noun, &m.weights.Verb, &m.weights.Adjective, &m.lambda} {
		c.Float64(v)
	}
	c.Bool(&m.custom)
}

func (m *Model) restore() error {
	if n := len(m.words); len(m.idf) != n || m.vectors.RawMatrix().Rows != n || m.topics.Words() != n {
		return modelfile.Damaged("the words, their vectors and the topics disagree")
	}
	return nil
}
