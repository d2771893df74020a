package discovery_test

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
)

func TestEveryFilterActsBeforeTheCut(t *testing.T) {
	var services []catalog.Service
	barred := []string{"s1", "s2", "s4"}
	for n := 1; n <= 10; n++ {
		s := catalog.Service{ID: fmt.Sprint("s", n), Description: "weather" + strings.Repeat(" filler", n), Category: "Open", Tags: []string{"Free"}}
		if slices.Contains(barred, s.ID) {
			s.Category, s.Tags = "Shut", []string{"Paid"}
		}
		services = append(services, s)
	}
	index, want := indexOf(t, services), []string{"s3", "s5", "s6"}
	for _, opt := range []discovery.Options{
		{Top: 3, Exclude: barred},
		{Top: 3, Only: []string{"s9", "s6", "s5", "s3"}},
		{Top: 3, Allow: func(id string) bool { return !slices.Contains(barred, id) }},
	} {
		assert.Equal(t, want, rank.IDs(hitsFor(t, index, "weather", opt)))
	}
	for _, filter := range []discovery.Filter{
		{Categories: []string{"open"}},
		{Tags: []string{"FREE", "other"}},
		{Keep: func(s catalog.Service) bool { return s.Category != "Shut" }},
	} {
		assert.Equal(t, want, search(t, index.Where(filter), "weather", 3))
	}
	hits, err := index.Recommend(t.Context(), discovery.Query{Text: "weather", Chosen: barred}, discovery.Options{Top: 3})
	require.NoError(t, err)
	assert.Equal(t, want, rank.IDs(hits))
	assert.Empty(t, search(t, index.Where(discovery.Filter{Tags: []string{"free"}}).Where(discovery.Filter{Tags: []string{"paid"}}), "weather", 3))
}

// The oracle is the whole unfiltered list, with the other services struck out.
func TestTwentyOfFiveThousandGetTheBestOfThose(t *testing.T) {
	services, compositions := fickle(1250)
	rng := random.New(2)
	for i := range services {
		services[i].Description += strings.Repeat(" tool", 1+rng.IntN(3)) + strings.Repeat(" filler", rng.IntN(9))
	}
	index := indexOf(t, services, compositions[:600]...)
	for trial := range 10 {
		allowed := map[string]bool{fmt.Sprint(trial, "-1"): true}
		for len(allowed) < 20 {
			allowed[services[rng.IntN(len(services))].ID] = true
		}
		request := fmt.Sprint("tool theme", trial)
		want := slices.DeleteFunc(hitsFor(t, index, request, discovery.Options{Top: math.MaxInt}), func(h rank.Hit) bool { return !allowed[h.ID] })
		require.Len(t, want, 20)
		view := index.Where(discovery.Filter{Keep: func(s catalog.Service) bool { return allowed[s.ID] }})
		assert.Equal(t, want[:5], hitsFor(t, view, request, discovery.Options{Top: 5}))
	}
}

func TestAHiddenServiceAppearsNowhere(t *testing.T) {
	const hidden = "google-maps"
	view := build(t, sample.Catalog()).Where(discovery.Filter{Keep: func(s catalog.Service) bool { return s.ID != hidden }})
	opt := discovery.Options{Top: 1000, Explain: true}
	completed, err := view.Complete(t.Context(), []string{"flickr"}, opt)
	require.NoError(t, err)
	for _, hits := range [][]rank.Hit{completed, hitsFor(t, view, "Google Maps", opt), hitsFor(t, view, "photos on a map", opt)} {
		require.NotEmpty(t, hits)
		assert.NotContains(t, fmt.Sprint(hits), hidden)
	}
	_, ok := view.Service(hidden)
	assert.False(t, ok)
	_, err = view.Find("Google Maps")
	require.ErrorIs(t, err, fault.ErrUnknown)
	_, err = view.Complete(t.Context(), []string{hidden}, opt)
	require.ErrorIs(t, err, fault.ErrUnknown, "or a user could tell that it exists, and what it is used with")
	services, _ := view.Size()
	assert.Equal(t, len(sample.Catalog().Services())-1, services)

	cat, err := view.Catalog()
	require.NoError(t, err)
	assert.NotContains(t, fmt.Sprint(cat.Services(), cat.Compositions(), cat.Warnings()), hidden)
	_, err = view.WriteTo(io.Discard)
	require.ErrorIs(t, err, fault.ErrUnsupported)
	_, err = view.With(t.Context(), discovery.Changes{RemoveServices: []string{hidden}})
	require.ErrorIs(t, err, fault.ErrUnsupported)
}
