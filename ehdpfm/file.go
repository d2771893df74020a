package ehdpfm

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/nearest"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/word2vec"
)

var format = modelfile.Format[Model]{Kind: "ehdpfm", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote at path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	if c.Int(&m.expansion); m.expansion > 0 {
		modelfile.Nested(c, &m.vectors, word2vec.Read)
	}
	modelfile.Nested(c, &m.vocabulary, text.Read)
	modelfile.Nested(c, &m.topics, topic.Read)
	c.Strings(&m.services)
	c.Strings(&m.compositions)
	modelfile.Nested(c, &m.usage, sparse.Read)
	modelfile.Numbers(c, &m.mixtures.Data)
	c.Int(&m.top)
	c.String(&m.digest)
	layoutLists(c, &m.likeService)
	layoutLists(c, &m.likeRequest)
	c.Int(&m.negatives)
	modelfile.Nested(c, &m.machine, fm.Read)
}

func layoutLists(c *modelfile.Codec, lists *[][]rank.Item) {
	modelfile.Slice(c, lists, func(list *[]rank.Item) {
		modelfile.Slice(c, list, func(item *rank.Item) {
			c.Int(&item.Index)
			c.Float64(&item.Score)
		})
	})
}

// covers reports whether there is a list for each of n records, of places among them.
func covers(lists [][]rank.Item, n int) bool {
	return len(lists) == n && !slices.ContainsFunc(slices.Concat(lists...), func(item rank.Item) bool { return item.Index < 0 || item.Index >= n })
}

func (m *Model) restore() error {
	services, compositions, width := len(m.services), len(m.compositions), kernel.Stride(m.topics.Topics())
	if m.usage.Rows() != compositions || m.usage.Cols() != services || m.usage.NNZ() == 0 || m.negatives <= 0 ||
		len(m.mixtures.Data) != compositions*width || !covers(m.likeService, services) || !covers(m.likeRequest, compositions) {
		return modelfile.Damaged("the parts of an EHDP-FM model disagree")
	}
	m.mixtures = nearest.New(kernel.Dense{Data: m.mixtures.Data, Width: width})
	var err error
	if m.history, err = newHistory(m.usage, m.likeService); err == nil {
		err = m.derive()
	}
	if err != nil {
		return modelfile.Damaged(err.Error())
	}
	return nil
}
