package discovery

import (
	"context"
	"io"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/textspace"
)

// ClusterConfig sets up [Cluster]. The zero value works.
type ClusterConfig struct {
	// K is the number of groups. By default it is chosen from the data.
	K int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the work advances.
	Progress func(done, total int)
}

// Clustering is a catalogue sorted into named groups. [group.Model.Groups] gives
// their names, sizes and typical services, and [group.Model.Members] each
// service's group and margin.
type Clustering struct {
	*group.Model
	space *textspace.Space
}

// Cluster sorts a catalogue's services into named groups by their names,
// descriptions, tags and specs. It never reads a category; to have it do so, pass
// the result of [group.CategoryAsTag]. A service that shares no telling word with
// any other is [group.Unassigned].
//
// Services become vectors by latent semantic analysis and by word vectors learned
// from the catalogue, and are grouped by the consensus of 20 runs of spherical
// k-means. Time and memory are about linear in the catalogue.
func Cluster(ctx context.Context, cat *catalog.Catalog, cfg ClusterConfig) (*Clustering, error) {
	services, err := group.Services(cat, cfg.K)
	if err != nil {
		return nil, err
	}
	report := progress.Func(cfg.Progress)
	space, vectors, err := textspace.Fit(ctx, services, textspace.Config{
		AtLeast: cfg.K, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(0, 50),
	})
	if err != nil {
		return nil, err
	}
	groups, err := group.Fit(ctx, services, group.Vectors{Matrix: vectors}, cfg.K, cluster.Config{
		Method: cluster.Consensus, Spherical: true, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(50, 100),
	})
	if err != nil {
		return nil, err
	}
	return &Clustering{groups, space}, nil
}

// Assign places new services in the groups, which do not change.
func (c *Clustering) Assign(ctx context.Context, services []catalog.Service) ([]group.Member, error) {
	return c.Model.Assign(ctx, c, services)
}

// Embed returns the vectors by which services are grouped: of length 1, or zero
// for a service with no known word.
func (c *Clustering) Embed(ctx context.Context, services []catalog.Service) (group.Vectors, error) {
	vectors, err := c.space.Embed(ctx, services)
	return group.Vectors{Matrix: vectors}, err
}

var clusteringFormat = modelfile.Format[Clustering]{Kind: "clustering", Version: 1, Layout: func(m *Clustering, c *modelfile.Codec) {
	modelfile.Nested(c, &m.Model, group.Read)
	modelfile.Nested(c, &m.space, textspace.Read)
}}

// Save writes the clustering to path, atomically.
func (c *Clustering) Save(path string) error { return clusteringFormat.Save(path, c) }

// WriteTo writes the clustering to w.
func (c *Clustering) WriteTo(w io.Writer) (int64, error) { return clusteringFormat.Write(w, c) }

// LoadClustering reads the clustering that [Clustering.Save] wrote to path.
func LoadClustering(path string) (*Clustering, error) { return clusteringFormat.Load(path) }

// ReadClustering reads a clustering that [Clustering.WriteTo] wrote.
func ReadClustering(r io.Reader) (*Clustering, error) { return clusteringFormat.Read(r) }
