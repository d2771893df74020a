package specindex_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
)

func Example() {
	for _, term := range (specindex.Lexicon{}).Terms("get_prices_response 2") {
		fmt.Println(term.Stem, term.Verb)
	}
	fmt.Println(specindex.ConceptName("http://example.com/books.owl#Novel"))
	// Output:
	// get true
	// price false
	// Novel
}

func TestIndexAgreesWithMaps(t *testing.T) {
	rng := random.New(1)
	var bags []map[uint64]float64
	var vectors []specindex.Vector
	for range 50 {
		bag := map[uint64]float64{}
		for range rng.IntN(20) {
			bag[specindex.Key(fmt.Sprint(rng.IntN(60)))] = 1 + rng.Float64()
		}
		bags, vectors = append(bags, bag), append(vectors, specindex.NewVector(bag))
	}
	index, err := specindex.NewIndex(vectors)
	require.NoError(t, err)
	for i, v := range vectors {
		for j, dot := range index.Dots(v) {
			want := 0.0
			for key, value := range bags[i] {
				want += value * bags[j][key]
			}
			require.InDelta(t, want, dot, 1e-9)
			require.InDelta(t, want, v.Dot(vectors[j]), 1e-9)
		}
	}
}

func corpus(t *testing.T, texts ...string) *catalog.Catalog {
	t.Helper()
	services := []catalog.Service{{ID: "no spec"}}
	for i, text := range texts {
		input := &spec.Type{Fields: []spec.Field{{Name: text, Type: &spec.Type{}}}}
		services = append(services, catalog.Service{ID: fmt.Sprint(i), Spec: &spec.Service{Operations: []spec.Operation{{Name: "get", Input: input}}}})
	}
	cat, err := catalog.New(services, nil)
	require.NoError(t, err)
	cat, err = specindex.Corpus("test", cat)
	require.NoError(t, err)
	require.True(t, specindex.Whole(cat, len(texts)))
	return cat
}

func TestTFIDF(t *testing.T) {
	cat := corpus(t, "rain rain wind", "wind")
	index, err := specindex.NewTFIDF(t.Context(), cat, 1)
	require.NoError(t, err)
	rain, wind := 2*math.Log(2), math.Log(1.2)
	require.InDeltaSlice(t, []float64{wind / math.Hypot(rain, wind), 1}, index.Dots(index.TFIDF(specindex.Lexicon{}, cat.Services()[1].Spec)), 1e-12)
}

func TestBest(t *testing.T) {
	cat := corpus(t, "a", "b", "c")
	query := cat.Services()[0].Spec
	require.Equal(t, []rank.Hit{{ID: "2", Score: 0.5}}, specindex.Best(cat, query, []float64{1, 0, 0.5}, rank.Options{}))
	require.Empty(t, specindex.Best(cat, query, []float64{1, 0, 0}, rank.Options{}))
}

func TestTrain(t *testing.T) {
	cat := corpus(t, "a", "b", "c", "d")
	train := func(id string, grades map[string]float64) ([]float64, error) {
		return specindex.Train(t.Context(), "test", cat, []judgment.Query{{ID: id, Grades: grades}}, func(ctx context.Context, query *spec.Service) ([][]float64, error) {
			return [][]float64{{1, 0.9, 0.2, 0.1}, {1, 0.2, 0.9, 0.1}}, specindex.Check(ctx, "test", query)
		})
	}
	weights, err := train("0", map[string]float64{"2": 1})
	require.NoError(t, err)
	require.Equal(t, []float64{0, 1}, weights)
	_, err = train("0", map[string]float64{"3": 1})
	require.ErrorIs(t, err, fault.ErrValue)
	_, err = train("0", map[string]float64{"elsewhere": 1})
	require.ErrorIs(t, err, fault.ErrEmpty)
	_, err = train("elsewhere", nil)
	require.ErrorIs(t, err, fault.ErrUnknown)
}
