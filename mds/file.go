package mds

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var (
	format           = modelfile.Format[Model]{Kind: "mds", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}
	projectionFormat = modelfile.Format[Projection]{Kind: "projection", Version: 1, Layout: (*Projection).layout, Restore: (*Projection).restore}
)

// Save writes the model to path, atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.Dense(&m.points)
	modelfile.Numbers(c, &m.values)
	c.Ints(&m.landmarks)
	modelfile.Numbers(c, &m.means)
	c.Float64(&m.total)
	c.Float64(&m.negative)
	modelfile.Integer(c, &m.stop)
}

func (m *Model) restore() error {
	n, dims := m.points.Dims()
	if dims != len(m.values) || len(m.landmarks) == 0 || len(m.means) != len(m.landmarks) ||
		!slices.IsSorted(m.landmarks) || m.landmarks[0] < 0 || slices.Max(m.landmarks) >= n {
		return modelfile.Damaged("the scaled points and their landmarks disagree")
	}
	return nil
}

// Save writes the projection to path, atomically.
func (p *Projection) Save(path string) error { return projectionFormat.Save(path, p) }

// WriteTo writes the projection to w.
func (p *Projection) WriteTo(w io.Writer) (int64, error) { return projectionFormat.Write(w, p) }

// LoadProjection reads the projection that [Projection.Save] wrote to path.
func LoadProjection(path string) (*Projection, error) { return projectionFormat.Load(path) }

// ReadProjection reads a projection that [Projection.WriteTo] wrote.
func ReadProjection(r io.Reader) (*Projection, error) { return projectionFormat.Read(r) }

func (p *Projection) layout(c *modelfile.Codec) {
	c.Dense(&p.axes)
	modelfile.Numbers(c, &p.values)
	modelfile.Numbers(c, &p.mean)
}

func (p *Projection) restore() error {
	if in, out := p.Dims(); out != len(p.values) || p.mean != nil && len(p.mean) != in {
		return modelfile.Damaged("a projection has a wrong shape")
	}
	return nil
}
