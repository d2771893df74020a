package discovery_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

func build(t *testing.T, cat *catalog.Catalog) *discovery.Index {
	t.Helper()
	index, err := discovery.Build(t.Context(), cat, discovery.Config{})
	require.NoError(t, err)
	return index
}

func indexOf(t *testing.T, services []catalog.Service, compositions ...catalog.Composition) *discovery.Index {
	t.Helper()
	cat, err := catalog.New(services, compositions)
	require.NoError(t, err)
	return build(t, cat)
}

// described makes a service of each "id: description".
func described(lines ...string) []catalog.Service {
	services := make([]catalog.Service, len(lines))
	for i, line := range lines {
		services[i].ID, services[i].Description, _ = strings.Cut(line, ": ")
	}
	return services
}

// repeated makes n compositions alike.
func repeated(n int, description string, services ...string) []catalog.Composition {
	compositions := make([]catalog.Composition, n)
	for i := range compositions {
		compositions[i] = catalog.Composition{ID: fmt.Sprint(strings.Join(services, "+"), "/", i), Description: description, Services: services}
	}
	return compositions
}

func hitsFor(t *testing.T, index *discovery.Index, text string, opt discovery.Options) []rank.Hit {
	t.Helper()
	hits, err := index.Search(t.Context(), text, opt)
	require.NoError(t, err)
	return hits
}

func search(t *testing.T, index *discovery.Index, text string, top int) []string {
	t.Helper()
	return rank.IDs(hitsFor(t, index, text, discovery.Options{Top: top}))
}

func complete(t *testing.T, index *discovery.Index, top int, given ...string) []string {
	t.Helper()
	hits, err := index.Complete(t.Context(), given, discovery.Options{Top: top})
	require.NoError(t, err)
	return rank.IDs(hits)
}

func with(t *testing.T, index *discovery.Index, changes discovery.Changes) *discovery.Index {
	t.Helper()
	next, err := index.With(t.Context(), changes)
	require.NoError(t, err)
	return next
}

// fickle plants a habit that only a learned ranker can follow. Each theme has
// four services with the same words, and a composition takes the one with the
// longest description, of a theme that no other has.
func fickle(themes int) (services []catalog.Service, compositions []catalog.Composition) {
	rng := random.New(1)
	for theme := range themes {
		word, liked := fmt.Sprint("theme", theme), rng.IntN(4)
		for n := range 4 {
			s := catalog.Service{ID: fmt.Sprint(theme, "-", n), Name: "x", Description: word}
			if n == liked {
				s.Description += " of the"
				compositions = append(compositions, catalog.Composition{
					ID: word, Description: word, Services: []string{s.ID}, Published: time.Date(2020, 1, theme, 0, 0, 0, 0, time.UTC),
				})
			}
			services = append(services, s)
		}
	}
	return services, compositions
}

// embedder makes an Embedder of a function.
type embedder func(text string) []float32

func (e embedder) Embed(_ context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	for i, text := range texts {
		vectors[i] = e(text)
	}
	return vectors, nil
}

// synonyms knows two meanings, each by several words.
func synonyms(text string) []float32 {
	vector := make([]float32, 2)
	for i, words := range [][]string{{"rain", "umbrella", "forecast"}, {"card", "money", "payment"}} {
		for _, word := range words {
			vector[i] += float32(strings.Count(text, word))
		}
	}
	return vector
}
