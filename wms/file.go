package wms

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/mds"
)

var format = modelfile.Format[Model]{Kind: "wms", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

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
	modelfile.Nested(c, &m.scaling, mds.Read)
	c.Strings(&m.landmarks.words)
	modelfile.Slice(c, &m.landmarks.docs, func(doc *[]int32) { modelfile.Numbers(c, doc) })
	c.Bool(&m.custom)
	c.Float64(&m.threshold)
	c.Bool(&m.classical)
	c.Float64(&m.steepness)
	c.Float64(&m.midpoint)
}

func (m *Model) restore() error {
	for _, doc := range m.landmarks.docs {
		if len(doc) == 0 || slices.Min(doc) < 0 || int(slices.Max(doc)) >= len(m.landmarks.words) {
			return modelfile.Damaged("a landmark's words are out of range")
		}
	}
	return nil
}
