package wsdlkernel

import (
	"io"
	"slices"
	"sync"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/specindex"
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
	modelfile.Numbers(c, &m.cfg.Weights)
	modelfile.Numbers(c, &m.cfg.Decays)
	c.Bool(&m.cfg.Exact)
	c.Float64(&m.cfg.Threshold)
	modelfile.Nested(c, &m.corpus, catalog.Read)
	specindex.Code(c, &m.text)
	modelfile.Slice(c, &m.spectra, func(x **specindex.Index) { specindex.Code(c, x) })
}

func (m *Model) restore() error {
	n := m.text.Len()
	if m.cfg.check() != nil || !specindex.Whole(m.corpus, n) || !m.cfg.Exact && len(m.spectra) != len(m.cfg.Decays) ||
		slices.ContainsFunc(m.spectra, func(x *specindex.Index) bool { return x.Len() != n }) {
		return modelfile.Damaged("a kernel's settings and indexes do not fit its services")
	}
	m.trees = sync.OnceValue(m.alignedTrees)
	return nil
}
