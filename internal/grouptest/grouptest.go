// Package grouptest is the suite that every method of clustering a catalogue must pass.
package grouptest

import (
	"context"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/dataset"
)

// Clustering is what every method of clustering a catalogue yields.
type Clustering interface {
	contract.Model
	Groups() []group.Group
	Members() []group.Member
	Assign(context.Context, []catalog.Service) ([]group.Member, error)
}

// Clusterer describes a method of clustering a catalogue.
type Clusterer[M Clustering] struct {
	Name string
	Fit  func(ctx context.Context, cat *catalog.Catalog, k, workers int) (M, error)
	Read func(io.Reader) (M, error)
	Load func(path string) (M, error)
}

// grouped is a clustering's answers.
type grouped struct {
	Groups            []group.Group
	Members, Assigned []group.Member
}

// suite returns the method's [contract.Suite], on three groups of [Services].
func (c Clusterer[M]) suite() contract.Suite[[]catalog.Service, M, grouped] {
	return contract.Suite[[]catalog.Service, M, grouped]{
		Name: c.Name, Data: func() []catalog.Service { return Services().Services() }, Read: c.Read, Load: c.Load,
		Fit: func(ctx context.Context, services []catalog.Service, workers int) (M, error) {
			cat, _ := catalog.New(services, nil) // With no services it is nil, which Fit must refuse.
			return c.Fit(ctx, cat, 3, workers)
		},
		Answer: func(ctx context.Context, m M) (grouped, error) {
			assigned, err := m.Assign(ctx, []catalog.Service{
				{ID: "new", Description: "Weather: a forecast of rain, snow and wind"}, {ID: "empty"},
			})
			return grouped{m.Groups(), m.Members(), assigned}, err
		},
		Bad: []contract.Bad[[]catalog.Service]{
			{Name: "no catalogue", Kind: fault.ErrEmpty},
			{Name: "no words", Data: []catalog.Service{{ID: "a"}, {ID: "b", Description: "the"}, {ID: "c"}}, Kind: fault.ErrEmpty},
		},
	}
}

// Run runs the [contract.Suite], and checks what clusterings promise beyond it.
func (c Clusterer[M]) Run(t *testing.T) {
	t.Helper()
	suite, cat := c.suite(), Services()
	suite.Run(t)
	model, err := c.Fit(t.Context(), cat, 3, 1)
	require.NoError(t, err)
	require.Equal(t, Services().Services(), cat.Services(), "the catalogue changed")
	got, err := suite.Answer(t.Context(), model)
	require.NoError(t, err)

	t.Run("finds the planted groups", func(t *testing.T) {
		for i, m := range got.Members[:12] {
			require.Equal(t, i/4, m.Cluster, m.ID)
		}
		require.Contains(t, got.Groups[0].Name, "weather")
		require.Zero(t, got.Assigned[0].Cluster)
	})
	t.Run("leaves a service without text unassigned", func(t *testing.T) {
		require.Equal(t, group.Member{ID: "blank", Cluster: group.Unassigned}, got.Members[12])
		require.Equal(t, group.Member{ID: "empty", Cluster: group.Unassigned}, got.Assigned[1])
	})
	t.Run("reads no category", func(t *testing.T) {
		services := slices.Clone(cat.Services())
		for i := range services {
			services[i].Category = []string{"rain", "card"}[i%2]
		}
		again, err := suite.Fit(t.Context(), services, 1)
		require.NoError(t, err)
		require.Equal(t, got.Members, again.Members())
	})
	t.Run("takes any k that the services allow", func(t *testing.T) {
		for k, kind := range map[int]error{-1: fault.ErrConfig, 0: nil, 1: nil, 12: nil, 13: fault.ErrConfig, 14: fault.ErrConfig} {
			_, err := c.Fit(t.Context(), cat, k, 1)
			require.ErrorIs(t, err, kind, "k = %d", k)
		}
	})
}

// Services returns twelve services, each with one of three subjects as its
// category, and last a service with no usable text.
func Services() *catalog.Catalog {
	subjects := [][]string{
		{"weather", "rain forecast wind", "forecast storm rain", "wind storm forecast", "rain snow wind"},
		{"payments", "card invoice bank", "invoice refund card", "bank refund invoice", "card wallet bank"},
		{"music", "song album artist", "album concert song", "artist concert album", "song lyrics artist"},
	}
	var services []catalog.Service
	for _, subject := range subjects {
		for n, words := range subject[1:] {
			id := subject[0] + string(rune('1'+n))
			services = append(services, catalog.Service{ID: id, Description: "The " + subject[0] + " of " + words, Category: subject[0]})
		}
	}
	cat, _ := catalog.New(append(services, catalog.Service{ID: "blank", Description: "of the"}), nil) // The ids differ.
	return cat
}

// NMI returns how well fit, given the number of categories, recovers them in one
// of the ProgrammableWeb sets, "top8" or "top20". It skips the test without the data.
func NMI[M Clustering](t *testing.T, set string, fit func(cat *catalog.Catalog, k int) (M, error)) float64 {
	t.Helper()
	unlabelled, err := catalog.Load(dataset.Path(t, "programmableweb", set+".jsonl"), "")
	require.NoError(t, err)
	labelled, _, err := eval.WithLabels(unlabelled, dataset.Path(t, "programmableweb", set+".labels.tsv"), "")
	require.NoError(t, err)
	model, err := fit(unlabelled, map[string]int{"top8": 8, "top20": 20}[set])
	require.NoError(t, err)
	summary, err := eval.Clusters(t.Context(), struct{ eval.Clustering }{model}, labelled, eval.Config{})
	require.NoError(t, err)
	return summary.NMI
}
