package discovery_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/grouptest"
)

func ExampleCluster() {
	ctx := context.Background()
	cat, _ := catalog.New([]catalog.Service{
		{ID: "skyward", Description: "Weather forecasts: rain and wind"}, {ID: "nimbus", Description: "Rain radar and weather forecasts"},
		{ID: "gale", Description: "Wind forecasts and weather warnings"},
		{ID: "tillbox", Description: "Card payments and invoices"}, {ID: "coinly", Description: "Invoices, paid by card or bank payment"},
	}, nil)
	clustering, err := discovery.Cluster(ctx, cat, discovery.ClusterConfig{})
	if err != nil {
		panic(err)
	}
	for number, g := range clustering.Groups() {
		fmt.Println(number, g.Name, g.Size)
	}
	placed, _ := clustering.Assign(ctx, []catalog.Service{{ID: "new", Description: "Refunds a payment"}})
	fmt.Println("new goes to group", placed[0].Cluster)
	// Output:
	// 0 forecasts, weather, rain 3
	// 1 card, invoices, payment 2
	// new goes to group 1
}

func TestClusteringContract(t *testing.T) {
	grouptest.Clusterer[*discovery.Clustering]{
		Name: "clustering", Read: discovery.ReadClustering, Load: discovery.LoadClustering,
		Fit: func(ctx context.Context, cat *catalog.Catalog, k, workers int) (*discovery.Clustering, error) {
			return discovery.Cluster(ctx, cat, discovery.ClusterConfig{K: k, Seed: 1, Workers: workers})
		},
	}.Run(t)
}

func TestClusteringFloors(t *testing.T) {
	for set, floor := range map[string]float64{"top8": 0.55, "top20": 0.53} {
		t.Run(set, func(t *testing.T) {
			require.GreaterOrEqual(t, grouptest.NMI(t, set, func(cat *catalog.Catalog, k int) (*discovery.Clustering, error) {
				return discovery.Cluster(t.Context(), cat, discovery.ClusterConfig{K: k})
			}), floor)
		})
	}
}
