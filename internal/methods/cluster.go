package methods

import (
	"context"

	"github.com/svcmine/svcmine/baseline/clustering"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/picf"
	"github.com/svcmine/svcmine/wms"
)

// Clustering is a fitted method of clustering.
type Clustering interface {
	Model
	group.Embedder
	Groups() []group.Group
	Members() []group.Member
	Assign(ctx context.Context, services []catalog.Service) ([]group.Member, error)
}

// ClusterSettings holds the flags that methods of clustering take.
type ClusterSettings struct {
	K int `kong:"-"`
	RunSettings
}

// Clusterer is a method that `cluster` offers.
type Clusterer = Row[Clustering, ClusterSettings]

// clusterer makes a Clusterer of a package's own Load and Fit, and of its Config for the flags.
func clusterer[M Clustering, C any](name, kind string, load func(string) (M, error),
	fit func(context.Context, *catalog.Catalog, C) (M, error), config func(ClusterSettings) C,
) Clusterer {
	return Clusterer{
		Name: name, kind: kind,
		Fit: func(ctx context.Context, cat *catalog.Catalog, s ClusterSettings) (Clustering, error) {
			return fit(ctx, cat, config(s))
		},
		load: func(path string) (Clustering, error) { return load(path) },
	}
}

// Clusterers returns every method that `cluster` offers.
func Clusterers() Table[Clustering, ClusterSettings] {
	scaled := func(name string, classical bool, method cluster.Method) Clusterer {
		return clusterer(name, "wms", wms.Load, wms.Fit, func(s ClusterSettings) wms.Config {
			return wms.Config{Classical: classical, Method: method, K: s.K, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress}
		})
	}
	corrected := func(name string, weights picf.Weights, lambda *float64) Clusterer {
		return clusterer(name, "picf", picf.Load, picf.Fit, func(s ClusterSettings) picf.Config {
			return picf.Config{Weights: weights, Lambda: lambda, K: s.K, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress}
		})
	}
	baseline := func(name string, method clustering.Method) Clusterer {
		return clusterer(name, "baseline-clustering", clustering.Load, clustering.Fit, func(s ClusterSettings) clustering.Config {
			return clustering.Config{Method: method, K: s.K, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress}
		})
	}
	return []Clusterer{
		clusterer(Default, "clustering", discovery.LoadClustering, discovery.Cluster, func(s ClusterSettings) discovery.ClusterConfig {
			return discovery.ClusterConfig{K: s.K, Seed: s.Seed, Workers: s.Workers, Progress: s.Progress}
		}),
		scaled("wms", false, cluster.KMeans), scaled("wms-classical", true, cluster.KMeans),
		scaled("wms-kmedoids", false, cluster.KMedoids), scaled("wms-clara", false, cluster.CLARA),
		corrected("picf", picf.Weights{}, nil), corrected("picf-paper", picf.PaperWeights(), nil), corrected("picf-off", picf.Weights{}, new(0.0)),
		baseline("tfidf", clustering.TFIDF), baseline("lsa", clustering.LSA), baseline("lda", clustering.LDA),
		baseline("hdp", clustering.HDP), baseline("btm", clustering.BTM), baseline("dmm", clustering.DMM),
	}
}

// LoadClustering opens the model of any method of clustering.
func LoadClustering(path string) (Clustering, error) {
	model, _, err := Clusterers().load(path, "holds no groups; make one with `svcmine cluster -o`")
	return model, err
}
