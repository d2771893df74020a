package specmatch

import (
	"io"
	"sync"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/rank/bm25"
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
	switch c.String((*string)(&m.cfg.Method)); m.cfg.Method {
	case VectorSpace:
		specindex.Code(c, &m.vectors)
	case BM25:
		modelfile.Nested(c, &m.keywords, bm25.Read)
	}
}

func (m *Model) restore() error {
	indexed := 0
	switch m.cfg.Method {
	case VectorSpace:
		indexed = m.vectors.Len()
	case BM25:
		indexed = m.keywords.Len()
	case TreeEdit:
		indexed, m.trees = len(m.corpus.Services()), sync.OnceValue(m.allTrees)
	}
	if !specindex.Whole(m.corpus, indexed) {
		return modelfile.Damaged("a baseline's index does not fit its services")
	}
	return nil
}
