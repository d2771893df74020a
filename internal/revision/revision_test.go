package revision_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/revision"
	"github.com/svcmine/svcmine/spec/loader"
)

type services = []catalog.Service

// api returns what a spec with the given title and paths is read as.
func api(t *testing.T, title string, paths ...string) services {
	t.Helper()
	document := fmt.Sprintf(`{"swagger":"2.0","info":{"title":%q,"description":"About %[1]s"},"paths":{"/%s":{"get":{}}}}`, title, strings.Join(paths, `":{"get":{}},"/`))
	read, err := loader.Read(strings.NewReader(document), "api.json")
	require.NoError(t, err)
	return read.Services
}

// revise returns the services of an index after an update.
func revise(t *testing.T, before services, history []catalog.Composition, asked discovery.Changes) services {
	t.Helper()
	cat, err := catalog.New(before, history)
	require.NoError(t, err)
	index, err := discovery.Build(t.Context(), cat, discovery.Config{})
	require.NoError(t, err)
	base, err := revision.New(index)
	require.NoError(t, err)
	if base.PerOperation() {
		asked.Services = loader.PerOperation(asked.Services)
	}
	index, err = index.With(t.Context(), base.Plan(asked))
	require.NoError(t, err)
	cat, err = index.Catalog()
	require.NoError(t, err)
	return cat.Services()
}

func TestAnUpdateEqualsABuildFromAllTheFiles(t *testing.T) {
	oldRow, newRow := services{{ID: "api.json", Name: "Ours", Tags: []string{"old"}}}, services{{ID: "api.json", Category: "New"}}
	oldSpec, newSpec := api(t, "Old", "a"), api(t, "New", "b")
	both := loader.Merge(oldRow, oldSpec)
	for name, c := range map[string]struct{ before, given, want services }{
		"a new row":      {both, newRow, loader.Merge(newRow, oldSpec)},
		"a new spec":     {both, newSpec, loader.Merge(oldRow, newSpec)},
		"both new":       {both, loader.Merge(newRow, newSpec), loader.Merge(newRow, newSpec)},
		"a first spec":   {oldRow, newSpec, loader.Merge(oldRow, newSpec)},
		"never any row":  {oldSpec, newSpec, newSpec},
		"never any spec": {oldRow, newRow, newRow},
	} {
		assert.Equal(t, c.want, revise(t, c.before, nil, discovery.Changes{Services: c.given}), name)
	}
}

func TestOperationsGoWithTheirSpec(t *testing.T) {
	row, other := services{{ID: "api.json", Category: "Ours"}}, catalog.Service{ID: "other"}
	before := append(loader.PerOperation(loader.Merge(row, api(t, "Old", "a", "b"))), other)
	next := api(t, "New", "b", "c")
	assert.ElementsMatch(t, append(loader.PerOperation(loader.Merge(row, next)), other), revise(t, before, nil, discovery.Changes{Services: next}))
	assert.Equal(t, services{other}, revise(t, before, nil, discovery.Changes{RemoveServices: []string{"api.json", "api.json#GET /a"}}))
}

func TestOnlyACallLogGrowsByItsNames(t *testing.T) {
	history := []catalog.Composition{{ID: "taxi", Services: []string{"maps"}}}
	asked := discovery.Changes{Compositions: []catalog.Composition{{ID: "shop", Services: []string{"Maps", "pay"}}}}
	assert.Equal(t, services{{ID: "maps", Name: "maps"}, {ID: "pay", Name: "pay"}}, revise(t, nil, history, asked))
	described := services{{ID: "maps", Description: "Draws streets"}}
	assert.Equal(t, described, revise(t, described, history, asked))
}
