package textspace

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/text"
)

var format = modelfile.Format[Space]{Kind: "textspace", Version: 1, Layout: (*Space).layout, Restore: (*Space).restore}

// WriteTo writes the space to w.
func (s *Space) WriteTo(w io.Writer) (int64, error) { return format.Write(w, s) }

// Read reads a space that [Space.WriteTo] wrote.
func Read(r io.Reader) (*Space, error) { return format.Read(r) }

func (s *Space) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &s.terms, text.Read)
	modelfile.Slice(c, &s.views, func(v *view) {
		c.Dense(&v.axes)
		c.Float64(&v.idfPower)
		c.Float64(&v.length)
	})
}

func (s *Space) restore() error {
	if len(s.views) == 0 || slices.ContainsFunc(s.views, func(v view) bool { return v.axes.RawMatrix().Rows != s.terms.Len() }) {
		return modelfile.Damaged("the axes do not fit the vocabulary")
	}
	return nil
}
