package eval

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/metrics"
)

// silhouetteSample is the most services whose silhouette is measured.
const silhouetteSample = 2000

// Clustering gives each service's group.
type Clustering interface{ Members() []group.Member }

// ClusterSummary holds the measures of the clustering papers. The services that
// were left unassigned count together as one more cluster.
type ClusterSummary struct {
	Services   int `json:"services"`   // How many have a category.
	Unassigned int `json:"unassigned"` // How many of those are in no group.

	NMI            float64 `json:"nmi"`
	AdjustedRand   float64 `json:"adjusted_rand"`
	FowlkesMallows float64 `json:"fowlkes_mallows"`
	Purity         float64 `json:"purity"`
	// These are the means of Categories.
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F         float64 `json:"f"`
	// Silhouette is measured on up to 2,000 services, in the method's own space. It
	// is nil unless the method is a [group.Embedder] and made two groups or more.
	Silhouette *float64 `json:"silhouette,omitempty"`

	Categories []metrics.CategoryScore[string] `json:"categories"`
}

// Clusters compares a clustering of cat's services with their categories, which
// the method must not have read. Services with no category are left out.
func Clusters(ctx context.Context, method Clustering, cat *catalog.Catalog, cfg Config) (ClusterSummary, error) {
	var s ClusterSummary
	var categories []string
	var clusters []int
	members := method.Members()
	for _, member := range members {
		i, ok := cat.Index(member.ID)
		if !ok {
			return s, fault.Errorf(fault.ErrUnknown, "eval: the catalogue lacks the clustered service %q", member.ID)
		}
		if category := cat.Services()[i].Category; category != "" {
			categories, clusters = append(categories, category), append(clusters, member.Cluster)
			if member.Cluster == group.Unassigned {
				s.Unassigned++
			}
		}
	}
	a, err := metrics.Agree(categories, clusters)
	if err != nil {
		return s, fault.Errorf(fault.ErrEmpty, "eval: no clustered service has a category")
	}
	s.Services, s.Categories = len(clusters), a.Categories()
	s.NMI, s.AdjustedRand, s.FowlkesMallows, s.Purity = a.NMI(), a.AdjustedRand(), a.FowlkesMallows(), a.Purity()
	s.Precision, s.Recall, s.F = a.Average()
	if embedder, ok := method.(group.Embedder); ok {
		s.Silhouette, err = silhouette(ctx, embedder, members, cat, cfg)
	}
	return s, err
}

func silhouette(ctx context.Context, embedder group.Embedder, members []group.Member, cat *catalog.Catalog, cfg Config) (*float64, error) {
	var sample []catalog.Service
	var labels []int
	for _, n := range random.New(cfg.Seed).Perm(len(members)) {
		if i, _ := cat.Index(members[n].ID); members[n].Cluster != group.Unassigned && len(sample) < silhouetteSample {
			sample, labels = append(sample, cat.Services()[i]), append(labels, members[n].Cluster)
		}
	}
	if len(labels) == 0 || slices.Min(labels) == slices.Max(labels) {
		return nil, nil
	}
	vectors, err := embedder.Embed(ctx, sample)
	if err != nil {
		return nil, err
	}
	mean, _, err := metrics.Silhouette(ctx, vectors.Matrix, labels, metrics.SilhouetteConfig{Workers: cfg.Workers})
	return &mean, err
}
