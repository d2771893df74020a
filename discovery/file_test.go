package discovery_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec/ontology"
)

// The golden file has every part: a ranker, specs, an ontology, embeddings and updates.
func TestIndexContract(t *testing.T) {
	plugins := discovery.Plugins{Embedder: embedder(synonyms)}
	contract.Suite[discovery.Changes, *discovery.Index, [][]rank.Hit]{
		Name: "index",
		Data: func() discovery.Changes {
			services, compositions := fickle(30)
			for i := range 490 {
				c := compositions[i%30]
				c.ID, c.Services = strings.Repeat("c", 1+i/30)+c.ID, append(slices.Clone(c.Services), services[i*7%len(services)].ID)
				compositions = append(compositions, c)
			}
			return discovery.Changes{Services: append(services, matchtest.Sample().Services()[:3]...), Compositions: compositions}
		},
		Fit: func(ctx context.Context, records discovery.Changes, workers int) (*discovery.Index, error) {
			cat, err := catalog.New(records.Services, records.Compositions)
			require.NoError(t, err)
			matching := discovery.Matching{Ontology: ontology.New(map[string][]string{"a": {"b"}}), Weights: matcher.Weights{Words: 1, Inputs: 2}}
			index, err := discovery.Build(ctx, cat, discovery.Config{Plugins: plugins, Matching: matching, Seed: 7, Workers: workers})
			if err != nil {
				return nil, err
			}
			return index.With(ctx, discovery.Changes{
				Services: described("sky: rain forecast"), Compositions: repeated(1, "picnic", "sky", "1-1"),
				RemoveServices: []string{"2-2"}, RemoveCompositions: []string{"theme3"},
			})
		},
		Read: discovery.Read,
		Load: discovery.Load,
		Answer: func(ctx context.Context, index *discovery.Index) (answers [][]rank.Hit, err error) {
			opt := discovery.Options{Top: 3, Explain: true}
			if index, err = index.WithPlugins(plugins).With(ctx, discovery.Changes{Services: described("till: card payment")}); err != nil {
				return nil, err
			}
			for _, query := range []discovery.Query{
				{Text: "theme1 theme2"}, {Text: "paymant umbrella"}, {Chosen: []string{"1-1"}}, {Text: "picnic", Chosen: []string{"sky"}},
			} {
				hits, err := index.Recommend(ctx, query, opt)
				if err != nil {
					return nil, err
				}
				answers = append(answers, hits)
			}
			hits, err := index.Match(ctx, matchtest.Sample().Services()[0].Spec, opt)
			return append(answers, hits), err
		},
	}.Run(t)
}
