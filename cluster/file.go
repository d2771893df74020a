package cluster

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "cluster", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path, atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.Dense(&m.centres)
	c.Ints(&m.labels)
	c.Ints(&m.medoids)
	c.Float64(&m.cost)
	c.Bool(&m.spherical)
}

func (m *Model) restore() error {
	if slices.ContainsFunc(m.labels, func(c int) bool { return c < Unassigned || c >= m.K() }) ||
		slices.ContainsFunc(m.medoids, func(i int) bool { return i < 0 || i >= len(m.labels) }) ||
		m.medoids != nil && len(m.medoids) != m.K() {
		return modelfile.Damaged("a label or medoid is out of range")
	}
	return nil
}
