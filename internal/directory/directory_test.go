package directory_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/directory"
	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/text"
)

func directoryOf(services ...catalog.Service) *directory.Directory {
	d, err := new(directory.Directory).With(context.Background(), directory.Changes{Put: services}, text.Analyzer{}, 1)
	if err != nil {
		panic(err)
	}
	return d
}

func named(names ...string) *directory.Directory {
	services := make([]catalog.Service, len(names))
	for i, name := range names {
		services[i] = catalog.Service{ID: fmt.Sprint(i), Name: name}
	}
	return directoryOf(services...)
}

func read(d *directory.Directory, request string) *directory.Request {
	var r directory.Request
	d.Read(&r, request, text.Analyzer{}, &history.History{})
	return &r
}

func Example() {
	d := named("Weather Forecasts", "Card Payments")
	r := read(d, "tomorrow's wether")
	for number := range r.Matching() {
		fmt.Println(d.Service(number).Name, r.Words(number))
	}
	// Output: Weather Forecasts [weather]
}

func TestNamesakesAreSortedByFit(t *testing.T) {
	d := named("LastFM API", "last fm", "LAST.FM", "Last.fm", "Last")
	found := d.Named(" Last.fm", d.Present)
	assert.Equal(t, directory.Namesakes{{3}, {2}, {1}, {0}}, found)
	assert.Equal(t, []int32{3}, found.Closest())
	assert.Empty(t, d.Named("fm", d.Present).Closest())
}

func TestMentionsPreferTheLongestName(t *testing.T) {
	r := read(named("Google", "Google Maps", "Google Drive", "The"), "draws the route on google maps")
	inside := map[int32]bool{}
	for number, m := range r.Mentioned() {
		inside[number] = m.Inside
	}
	assert.Equal(t, map[int32]bool{0: true, 1: false}, inside)
	assert.InDelta(t, 1, r.Match(1).Cover, 1e-6)
	assert.Less(t, r.Match(2).Cover, float32(0.5), "the rarer half of its name is missing")

	naming := read(named("Google Maps", "Maps"), "Plain maps by Google").Naming(0)
	assert.InDelta(t, math.Log(2)/math.Log(2*1.2), naming.Capitals, 1e-6)
	assert.InDelta(t, 2+naming.Capitals, naming.Place, 1e-6)
	assert.InDelta(t, math.Log(2), naming.First, 1e-6)

	r.Relate([]int32{1}, text.Analyzer{})
	assert.Positive(t, r.Match(2).Kin)
	assert.Zero(t, r.Match(3).Kin)
}

func TestAnIDKeepsItsNumber(t *testing.T) {
	old := named("rain", "card", "song")
	next, err := old.With(t.Context(), directory.Changes{
		Remove: []string{"0"}, Put: []catalog.Service{{ID: "2", Name: "rain"}}, Reserve: []string{"late"},
	}, text.Analyzer{}, 1)
	require.NoError(t, err)
	for id, want := range map[string]int32{"0": 0, "2": 2, "late": 3} {
		number, ok := next.Number(id)
		require.True(t, ok)
		assert.Equal(t, want, number)
		assert.Equal(t, id == "2", next.Present(number))
	}
	for d, want := range map[*directory.Directory]int32{old: 0, next: 2} {
		matches := maps.Collect(read(d, "rain").Matching())
		assert.Len(t, matches, 1)
		assert.Contains(t, matches, want)
	}
}

func TestSpecsAreFoundByTheirInputs(t *testing.T) {
	whole := matchtest.Sample().Services()
	for _, services := range [][]catalog.Service{whole, loader.PerOperation(whole)} {
		d := directoryOf(services...)
		for number, s := range services {
			if inputs := s.Spec.Text().Inputs; len(text.Analyzer{}.Terms(inputs)) > 0 {
				assert.Positive(t, read(d, inputs).Match(int32(number)).Text, s.ID)
			}
		}
	}
}
