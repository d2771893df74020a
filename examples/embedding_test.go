// Package examples_test runs the snippets of docs/embedding.md.
package examples_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
)

func loadAndSearch(ctx context.Context, path string, found *[]rank.Hit) error {
	index, err := discovery.Load(path)
	if err != nil {
		return err
	}
	hits, err := index.Search(ctx, "text the customer", discovery.Options{Top: 3})
	*found = hits
	return err
}

func searchAs(ctx context.Context, index *discovery.Index, user string) ([]rank.Hit, error) {
	mayUse := func(user, id string) bool { return user == "admin" || id != "twilio" }
	view := index.Where(discovery.Filter{
		Categories: []string{"Messaging"},
		Keep:       func(s catalog.Service) bool { return mayUse(user, s.ID) },
	})
	hits, err := view.Search(ctx, "text the customer", discovery.Options{Top: 3})
	return hits, err
}

func update(ctx context.Context, live *atomic.Pointer[discovery.Index]) error {
	next, err := live.Load().With(ctx, discovery.Changes{
		Services:       []catalog.Service{{ID: "tidewatch", Name: "Tidewatch", Description: "Predicts the tides at a harbour."}},
		Compositions:   []catalog.Composition{{ID: "sail", Services: []string{"tidewatch", "google-maps"}}},
		RemoveServices: []string{"flickr"},
	})
	if err != nil {
		return err
	}
	live.Store(next)
	return nil
}

func TestTheSnippetsWork(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "apis.model")
	index, err := discovery.Build(ctx, sample.Catalog(), discovery.Config{})
	require.NoError(t, err)
	require.NoError(t, index.Save(path))

	var hits []rank.Hit
	require.NoError(t, loadAndSearch(ctx, path, &hits))
	assert.Contains(t, rank.IDs(hits), "twilio")

	hits, err = searchAs(ctx, index, "guest")
	require.NoError(t, err)
	assert.Len(t, hits, 3)
	assert.NotContains(t, rank.IDs(hits), "twilio")

	var live atomic.Pointer[discovery.Index]
	live.Store(index)
	require.NoError(t, update(ctx, &live))
	hits, err = live.Load().Search(ctx, "Tidewatch", discovery.Options{Top: 3})
	require.NoError(t, err)
	assert.Contains(t, rank.IDs(hits), "tidewatch")
}

func TestThePageShowsTheseSnippets(t *testing.T) {
	page, err := os.ReadFile("../docs/embedding.md")
	require.NoError(t, err)
	code, err := os.ReadFile("embedding_test.go")
	require.NoError(t, err)
	squeeze := func(code []byte) string { return strings.Join(strings.Fields(string(code)), " ") }
	snippets := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllSubmatch(page, -1)
	require.NotEmpty(t, snippets)
	for _, snippet := range snippets {
		assert.Contains(t, squeeze(code), squeeze(snippet[1]))
	}
}
