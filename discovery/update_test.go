package discovery_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"golang.org/x/sync/errgroup"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
)

func reloaded(t *testing.T, index *discovery.Index) *discovery.Index {
	t.Helper()
	var file bytes.Buffer
	_, err := index.WriteTo(&file)
	require.NoError(t, err)
	loaded, err := discovery.Read(&file)
	require.NoError(t, err)
	return loaded
}

func TestAnIndexMayStartEmpty(t *testing.T) {
	empty := reloaded(t, build(t, nil))
	assert.Empty(t, search(t, empty, "weather", 5))
	index := with(t, empty, discovery.Changes{Services: described("a: weather forecast", "b: street maps")})
	assert.Equal(t, []string{"a"}, search(t, index, "forcast", 5))
	assert.Empty(t, search(t, empty, "weather", 5), "the old snapshot is as it was")

	index = with(t, index, discovery.Changes{Compositions: repeated(1, "plan a picnic", "a", "b")})
	assert.Equal(t, []string{"a", "b"}, search(t, index, "picnic", 5))
	assert.Equal(t, []string{"b"}, complete(t, index, 5, "a"))
	index = with(t, index, discovery.Changes{RemoveCompositions: []string{"a+b/0"}})
	assert.Empty(t, search(t, index, "picnic", 5))
}

func TestAReplacedServiceKeepsItsHistoryAndLosesItsWords(t *testing.T) {
	index := indexOf(t, described("a: weather", "b: maps"), repeated(3, "plan a picnic", "a", "b")...)
	index = with(t, index, discovery.Changes{Services: described("a: pollen")})
	assert.Empty(t, search(t, index, "weather", 5))
	assert.Equal(t, []string{"a"}, search(t, index, "pollen", 5))
	assert.Equal(t, []string{"a"}, complete(t, index, 5, "b"))
}

func TestACompositionMayArriveBeforeItsService(t *testing.T) {
	index := with(t, indexOf(t, described("a: weather")), discovery.Changes{Compositions: repeated(1, "", "a", "late")})
	require.Len(t, index.Warnings(), 1)
	require.ErrorIs(t, index.Warnings()[0], fault.ErrUnknown)
	assert.Empty(t, complete(t, index, 5, "a"))
	index = with(t, reloaded(t, index), discovery.Changes{Services: described("late: maps")})
	assert.Equal(t, []string{"late"}, complete(t, index, 5, "a"))
	assert.Empty(t, index.Warnings())
}

func TestBadChangesAreRefused(t *testing.T) {
	index := indexOf(t, described("a: weather"))
	for message, changes := range map[string]discovery.Changes{
		`no service "b"`:     {RemoveServices: []string{"b"}},
		`no composition "c"`: {RemoveCompositions: []string{"c"}},
		`"twice"`:            {Services: described("twice: x", "twice: y")},
	} {
		_, err := index.With(t.Context(), changes)
		assert.ErrorContains(t, err, message)
	}
}

func TestTheIndexKeepsNoneOfTheCallersMemory(t *testing.T) {
	services := []catalog.Service{{ID: "a", Tags: []string{"free"}}, {ID: "b"}}
	compositions := []catalog.Composition{{ID: "c", Services: []string{"A", "b"}}}
	index := with(t, build(t, nil), discovery.Changes{Services: services, Compositions: compositions})
	assert.Equal(t, "A", compositions[0].Services[0])
	services[0].Tags[0], compositions[0].Services[1] = "paid", "z"
	cat, err := index.Catalog()
	require.NoError(t, err)
	assert.Equal(t, []string{"free"}, cat.Services()[0].Tags)
	assert.Equal(t, []string{"a", "b"}, cat.Compositions()[0].Services)
}

// A map of who has which word is the oracle, through enough changes to compact the index many times.
func TestRandomUpdatesAgreeWithAPlainMap(t *testing.T) {
	rng, index, wordOf := random.New(3), build(t, nil), map[string]string{}
	for step := range 200 {
		id, word := fmt.Sprint("s", rng.IntN(30)), []string{"rain", "card", "map", "song"}[rng.IntN(4)]
		changes := discovery.Changes{Compositions: []catalog.Composition{{ID: fmt.Sprint("c", rng.IntN(20)), Description: "past", Services: []string{id, "s0"}}}}
		if _, present := wordOf[id]; present && rng.IntN(2) == 0 {
			changes.RemoveServices = []string{id}
			delete(wordOf, id)
		} else {
			changes.Services, wordOf[id] = []catalog.Service{{ID: id, Description: word}}, word
		}
		if index = with(t, index, changes); step%17 == 0 {
			index = reloaded(t, index)
		}
		holders := maps.Clone(wordOf)
		maps.DeleteFunc(holders, func(_, w string) bool { return w != word })
		require.ElementsMatch(t, slices.Collect(maps.Keys(holders)), search(t, index, word, 99), "step %d", step)
		require.Subset(t, wordOf, search(t, index, "past "+id, 99), "a removed service came back at step %d", step)
		services, _ := index.Size()
		require.Len(t, wordOf, services)
	}
}

func TestQueriesUpdatesAndCancellationsTogether(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	first := build(t, sample.Catalog())
	want := hitsFor(t, first, "photos on a map", discovery.Options{Explain: true})
	var current atomic.Pointer[discovery.Index]
	current.Store(with(t, first, discovery.Changes{RemoveServices: []string{"flickr"}}))

	var workers errgroup.Group
	for worker := range 4 {
		workers.Go(func() error {
			for n := range 30 {
				ctx, cancel := context.WithCancel(t.Context())
				if n%3 == 0 {
					go cancel()
				}
				id := fmt.Sprint("new", worker, "-", n)
				next, err := current.Load().With(ctx, discovery.Changes{Services: described(id + ": photos"), Compositions: repeated(1, "photos", id, "flickr")})
				if err == nil {
					current.Store(next)
				} else if !errors.Is(err, context.Canceled) {
					cancel()
					return err
				}
				hits, _ := current.Load().Search(ctx, "Flickr photos", discovery.Options{Top: 99, Explain: true})
				assert.NotContains(t, rank.IDs(hits), "flickr")
				cancel()
				old, _ := first.Search(t.Context(), "photos on a map", discovery.Options{Explain: true})
				assert.Equal(t, want, old)
			}
			return nil
		})
	}
	require.NoError(t, workers.Wait())
}
