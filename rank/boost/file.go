package boost

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "boost", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Slice(c, &m.cuts, func(cuts *[]float64) { modelfile.Numbers(c, cuts) })
	modelfile.Slice(c, &m.trees, func(t *tree) {
		modelfile.Numbers(c, &t.features)
		modelfile.Numbers(c, &t.bins)
		modelfile.Numbers(c, &t.leaves)
	})
}

func (m *Model) restore() error {
	badCuts := func(cuts []float64) bool { return len(cuts) >= maxBins }
	badTree := func(t tree) bool {
		depth := len(t.features)
		return depth == 0 || depth > maxDepth || len(t.bins) != depth || len(t.leaves) != 1<<depth ||
			int(slices.Max(t.features)) >= m.Features() || slices.Max(t.bins) >= maxBins
	}
	if m.Features() == 0 || slices.ContainsFunc(m.cuts, badCuts) || slices.ContainsFunc(m.trees, badTree) {
		return modelfile.Damaged("a tree has a wrong shape")
	}
	return nil
}
