package clustering_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/clustering"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/grouptest"
)

func ExampleFit() {
	cat, _ := catalog.New([]catalog.Service{
		{ID: "a", Description: "rain forecast"}, {ID: "b", Description: "card payment"}, {ID: "c", Description: "wind forecast"},
	}, nil)
	model, err := clustering.Fit(context.Background(), cat, clustering.Config{Method: clustering.TFIDF, K: 2})
	if err != nil {
		panic(err)
	}
	for _, g := range model.Groups() {
		fmt.Println(g.Size, g.Name)
	}
	// Output:
	// 2 forecast, rain, wind
	// 1 card, payment
}

func TestContract(t *testing.T) {
	for _, method := range clustering.Methods() {
		name := string(method)
		t.Run(name, grouptest.Clusterer[*clustering.Model]{
			Name: name, Read: clustering.Read, Load: clustering.Load,
			Fit: func(ctx context.Context, cat *catalog.Catalog, k, workers int) (*clustering.Model, error) {
				return clustering.Fit(ctx, cat, clustering.Config{Method: method, K: k, Topics: 3, Seed: 1, Workers: workers})
			},
		}.Run)
	}
}

func TestRefusesBadSettings(t *testing.T) {
	for _, cfg := range []clustering.Config{{Method: "rcnn"}, {Method: clustering.LSA, Topics: -1}} {
		_, err := clustering.Fit(t.Context(), grouptest.Services(), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := clustering.Fit(t.Context(), grouptest.Services(), clustering.Config{Method: clustering.DMM, Topics: math.MaxInt})
	require.ErrorIs(t, err, fault.ErrLimit)
}
