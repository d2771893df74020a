package group

import (
	"io"
	"slices"

	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Model]{Kind: "group", Version: 1, Layout: (*Model).layout, Restore: (*Model).restore}

// Save writes the model to path, atomically.
func (m *Model) Save(path string) error { return format.Save(path, m) }

// WriteTo writes the model to w.
func (m *Model) WriteTo(w io.Writer) (int64, error) { return format.Write(w, m) }

// Load reads the model that [Model.Save] wrote to path.
func Load(path string) (*Model, error) { return format.Load(path) }

// Read reads a model that [Model.WriteTo] wrote.
func Read(r io.Reader) (*Model, error) { return format.Read(r) }

func (m *Model) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &m.clusters, cluster.Read)
	modelfile.Slice(c, &m.groups, func(g *Group) {
		c.String(&g.Name)
		c.Int(&g.Size)
		c.Strings(&g.Typical)
	})
	modelfile.Slice(c, &m.members, func(member *Member) {
		c.String(&member.ID)
		c.Int(&member.Cluster)
		c.Float64(&member.Margin)
	})
}

func (m *Model) restore() error {
	stray := func(member Member) bool { return member.Cluster < Unassigned || member.Cluster >= len(m.groups) }
	if len(m.groups) != m.clusters.K() || slices.ContainsFunc(m.members, stray) {
		return modelfile.Damaged("the groups and their members disagree")
	}
	return nil
}
