package fm

import (
	"io"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "fm", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote at path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Integer(c, &m.task)
	modelfile.Integer(c, &m.solver)
	c.Int(&m.factors)
	c.Float64(&m.offset)
	c.Float64(&m.scale)
	modelfile.Numbers(c, &m.losses)
	modelfile.Slice(c, &m.machines, func(p **machine) {
		if c.Loading() {
			*p = &machine{}
		}
		c.Float64(&(*p).bias)
		modelfile.Numbers(c, &(*p).weights)
		modelfile.Numbers(c, &(*p).factors.Data)
	})
}

func (m *Model) restore() error {
	if len(m.machines) == 0 || m.Features() == 0 || m.scale <= 0 || m.factors <= 0 || m.factors > len(m.machines[0].factors.Data) {
		return modelfile.Damaged("a factorization machine is empty")
	}
	for _, machine := range m.machines {
		width := kernel.Stride(m.factors)
		if machine.factors.Width = width; len(machine.weights) != m.Features() || len(machine.factors.Data) != m.Features()*width {
			return modelfile.Damaged("a factorization machine's tables disagree")
		}
	}
	return nil
}
