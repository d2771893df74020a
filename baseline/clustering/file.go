package clustering

import (
	"io"

	"github.com/svcmine/svcmine/baseline/shorttext"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
)

var format = modelfile.Format[Model]{Kind: "baseline-clustering", Version: 1, Layout: (*Model).layout}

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
	modelfile.Nested(c, &m.terms, text.Read)
	switch c.String((*string)(&m.method)); m.method {
	case TFIDF:
	case LSA:
		modelfile.Nested(c, &m.latent, mds.ReadProjection)
	case LDA, HDP:
		modelfile.Nested(c, &m.topics, topic.Read)
	case BTM, DMM:
		modelfile.Nested(c, &m.short, shorttext.Read)
	default:
		c.Fail(modelfile.Damaged("its method is unknown"))
	}
}
