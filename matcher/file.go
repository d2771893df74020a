package matcher

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/spec/ontology"
)

var format = modelfile.Format[Model]{Kind: name, Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &m.corpus, catalog.Read)
	modelfile.Nested(c, &m.ontology, ontology.Read)
	c.Bool(&m.operations)
	modelfile.Numbers(c, &m.sizes)
	modelfile.Slice(c, &m.classified, c.Bool)
	for v := range views {
		c.Float64(m.weights.fields()[v])
		c.Float64(m.plain.fields()[v])
		c.Float64(&m.means[v])
		specindex.Code(c, &m.indexes[v])
	}
}

func (m *Model) restore() error {
	n := len(m.sizes)
	if !specindex.Whole(m.corpus, n) || len(m.classified) != n ||
		slices.ContainsFunc(m.indexes[:], func(x *specindex.Index) bool { return x.Len() != n }) {
		return modelfile.Damaged("a matcher's index does not fit its services")
	}
	m.addUpNeeds()
	return nil
}
