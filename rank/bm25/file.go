package bm25

import (
	"io"
	"math"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "bm25", Version: 1, Layout: (*Model).layout}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	c.Float64(&m.k1)
	modelfile.Slice(c, &m.fields, func(f *field) {
		c.Float64(&f.weight)
		c.Float64(&f.b)
		c.Int(&f.terms)
		c.Int(&f.filled)
	})
	// A query allocates by the number of documents, so each takes a bit of the
	// file: a small file cannot claim billions.
	c.Int(&m.documents)
	var ballast []uint8
	if !c.Loading() {
		ballast = make([]uint8, m.documents/8)
	}
	if modelfile.Numbers(c, &ballast); m.documents < 0 || m.documents > math.MaxInt32 || len(ballast) != m.documents/8 {
		c.Fail(modelfile.Damaged("the number of documents is wrong"))
	}
	m.lists.Layout(c, m.documents)
}
