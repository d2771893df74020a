package discovery

import (
	"context"
	"io"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/directory"
	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/rank/boost"
)

var format = modelfile.Format[Index]{Kind: "discovery", Version: 1, Layout: (*Index).layout, Restore: (*Index).restore}

// Save writes the index to path atomically. A view from [Index.Where] cannot be
// saved, since the file would hold the services that it hides.
func (x *Index) Save(path string) error { return format.Save(path, x) }

// WriteTo writes the index to w, as [Index.Save] does.
func (x *Index) WriteTo(w io.Writer) (int64, error) { return format.Write(w, x) }

// Load reads the index that [Index.Save] wrote to path.
func Load(path string) (*Index, error) { return format.Load(path) }

// Read reads an index that [Index.WriteTo] wrote.
func Read(r io.Reader) (*Index, error) { return format.Read(r) }

func (x *Index) layout(c *modelfile.Codec) {
	if c.Loading() {
		x.services, x.history = &directory.Directory{}, &history.History{}
	} else if len(x.filters) > 0 {
		c.Fail(fault.Errorf(fault.ErrUnsupported, "discovery: a filtered view cannot be saved; build an index from its Catalog"))
	}
	x.layoutRecords(c)
	c.Bool(&x.customTokenizer)
	c.Bool(&x.meanings.wanted)
	c.Int(&x.meanings.width)
	modelfile.Slice(c, &x.meanings.vectors, func(v *[]float32) { modelfile.Numbers(c, v) })
	c.Float64(&x.reliance)
	learned := x.ranker != nil
	if c.Bool(&learned); learned {
		modelfile.Nested(c, &x.ranker, boost.Read)
	}
	x.specs.layout(c)
}

// layoutRecords stores the catalogue, absent services included, and its indexes.
func (x *Index) layoutRecords(c *modelfile.Codec) {
	var records *catalog.Catalog
	var err error
	filled := x.services.Numbers() > 0
	switch c.Bool(&filled); {
	case !filled && c.Loading(): // There is no such thing as an empty catalogue.
		x.services, err = x.services.With(context.Background(), directory.Changes{}, x.analyzer(), 1)
	case filled && !c.Loading():
		records, err = x.catalog(func(int32) bool { return true })
	}
	if c.Fail(err); filled {
		modelfile.Nested(c, &records, catalog.Read)
	}
	if records != nil {
		x.services.Layout(c, records.Services())
		x.history.Layout(c, records)
	}
}

func (x *Index) restore() error {
	m := x.meanings
	if m.wanted && len(m.vectors) != x.services.Numbers() || !m.wanted && len(m.vectors) > 0 || m.width < 0 || m.width > maxWidth ||
		slices.ContainsFunc(m.vectors, func(v []float32) bool { return len(v) != 0 && len(v) != m.width }) {
		return modelfile.Damaged("the embeddings have a wrong shape")
	}
	if x.ranker != nil && x.ranker.Features() != featureCount || !(x.reliance > 0 && x.reliance <= 1) {
		return modelfile.Damaged("what was learned does not fit the features")
	}
	return x.restoreSpecs()
}
