package discovery_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
)

func TestHistoryChoosesAmongServicesThatSayTheSame(t *testing.T) {
	services := described("atlas: street maps", "globe: street maps", "pay: card payments")
	assert.Equal(t, []string{"atlas", "globe"}, search(t, indexOf(t, services), "street maps", 5), "ties break by id")

	index := indexOf(t, services, repeated(5, "find pubs on street maps", "globe")...)
	assert.Equal(t, []string{"globe", "atlas"}, search(t, index, "street maps", 5))
	assert.Equal(t, []string{"globe"}, search(t, index, "pubs", 5), "only the history has this word")

	index = indexOf(t, services, repeated(5, "", "globe")...)
	assert.Equal(t, []string{"globe", "atlas"}, search(t, index, "street maps", 5), "without descriptions")
}

func TestTheRankerLearnsWhatTheBlendCannotSee(t *testing.T) {
	services, compositions := fickle(700)
	found := func(index *discovery.Index) (n int) {
		for _, c := range compositions[600:] {
			if slices.Equal(search(t, index, c.Description, 1), c.Services) {
				n++
			}
		}
		return n
	}
	assert.Equal(t, 100, found(indexOf(t, services, compositions[:600]...)))
	assert.Less(t, found(indexOf(t, services, compositions[:100]...)), 50, "too little to learn from")
}

func TestAHistoryThatMisleadsIsReliedOnLess(t *testing.T) {
	// Each team makes two compositions with much the same words, and different services.
	var services []catalog.Service
	var compositions []catalog.Composition
	for i := range 200 {
		id := fmt.Sprint("s", i)
		services = append(services, catalog.Service{ID: id, Name: "x", Description: strings.Repeat("filler ", 9) + fmt.Sprint(1000+i)})
		compositions = append(compositions, catalog.Composition{
			ID: id, Description: fmt.Sprint("a little application made for team ", 2000+i/2, " with ", 1000+i), Services: []string{id},
		})
	}
	var past []catalog.Composition
	for i, c := range compositions {
		if i < 100 || i%2 == 0 {
			past = append(past, c, catalog.Composition{ID: "again" + c.ID, Services: c.Services})
		}
	}
	index := indexOf(t, services, past...)
	for i := 101; i < 200; i += 2 {
		require.Equal(t, compositions[i].Services, search(t, index, compositions[i].Description, 1))
	}
}

func TestNothingMatches(t *testing.T) {
	index := build(t, sample.Catalog())
	for _, request := range []string{"zzqx wwvk", "", " \n", "of the and", "?!"} {
		assert.Empty(t, search(t, index, request, 5), "%q", request)
	}
}

func TestANameFindsItsServiceFirst(t *testing.T) {
	index := build(t, sample.Catalog())
	for _, s := range sample.Catalog().Services() {
		for _, typed := range []string{s.Name, strings.ToUpper(s.Name), " " + s.Name + " API"} {
			assert.Equal(t, []string{s.ID}, search(t, index, typed, 1), typed)
		}
	}
	odd := indexOf(t, []catalog.Service{{ID: "a", Name: "It"}, {ID: "b", Name: "C++"}, {ID: "c", Name: "C"}, {ID: "d", Name: "Last.fm"}})
	for typed, want := range map[string]string{"it": "a", "C++": "b", "c": "c", "lastfm": "d"} {
		assert.Equal(t, []string{want}, search(t, odd, typed, 1), typed)
	}
}

func TestKeywordsStayOnTheirSubject(t *testing.T) {
	services := described("maps: street maps", "flights: flight status", "air: airline flight status and delays")
	index := indexOf(t, services, slices.Concat(
		repeated(40, "hotels on a map", "maps"), repeated(3, "flight routes on a map", "maps", "air"), repeated(2, "flight alerts", "air"),
	)...)
	assert.Contains(t, search(t, index, "an app for travellers that draws each flight on a map, with hotels", 2), "maps")
	assert.ElementsMatch(t, []string{"flights", "air"}, search(t, index, "flight status", 2))
}

func TestOneLooselySimilarCompositionDoesNotBuryANewService(t *testing.T) {
	index := with(t, build(t, sample.Catalog()), discovery.Changes{Services: described("new: Predicts the tides at a harbour")})
	assert.Equal(t, []string{"new"}, search(t, index, "Predicts the tides at a harbour", 1))
	assert.ElementsMatch(t, []string{"new", "stormglass"}, search(t, index, "tides at a harbour", 2), "the two that speak of tides")
}

func TestIdentifiersAndScripts(t *testing.T) {
	services := described("zh: 查询天气预报", "ko: 날씨 조회", "ru: Прогноз погоды", "mixed: SMS发送接口", "fr: résumé parser")
	for _, name := range []string{"getHTTPResponse2", "XMLParser", "crm_v1_listOrderItems"} {
		services = append(services, catalog.Service{ID: name, Name: name})
	}
	index := indexOf(t, services)
	for request, want := range map[string]string{
		"天气": "zh", "날씨": "ko", "прогноз": "ru", "sms": "mixed", "résumé": "fr",
		"http response": "getHTTPResponse2", "order items": "crm_v1_listOrderItems",
	} {
		assert.Equal(t, []string{want}, search(t, index, request, 1), request)
	}
}

func TestOneTypingSlipIsForgiven(t *testing.T) {
	index := indexOf(t, described("a: weather forecast", "b: invoice payment", "c: leather goods", "d: file"))
	for _, typed := range []string{"forcast", "foreccast", "forekast", "foercast"} {
		assert.Equal(t, []string{"a"}, search(t, index, typed, 5), typed)
	}
	assert.Empty(t, search(t, index, "forkast", 5), "two slips")
	assert.Equal(t, []string{"c"}, search(t, index, "gods", 5))
	assert.Empty(t, search(t, index, "fine", 5), "short words are too alike")
	assert.Equal(t, []string{"c"}, search(t, index, "leather", 5), "a known word is taken as typed")
	assert.Equal(t, []string{"b", "a"}, search(t, index, "forcast invoice", 5), "a guess counts for less")
}

func TestTopOnlyCutsTheList(t *testing.T) {
	services, compositions := fickle(600)
	for i := range services {
		services[i].Description += " common"
	}
	index := indexOf(t, services, compositions...)
	all := hitsFor(t, index, "common theme7", discovery.Options{Top: math.MaxInt})
	require.Len(t, all, len(services))
	assert.True(t, slices.IsSortedFunc(all, rank.Compare))
	assert.Positive(t, all[len(all)-1].Score)
	for _, top := range []int{1, 10, 24, 25, 500} {
		assert.Equal(t, all[:top], hitsFor(t, index, "common theme7", discovery.Options{Top: top}))
	}
}

func TestTextAndChosenServicesTogether(t *testing.T) {
	services := described("shop: store", "blog: posts", "cards: take payments", "tips: take payments")
	index := indexOf(t, services, slices.Concat(repeated(9, "", "shop", "cards"), repeated(9, "", "blog", "tips"))...)
	for given, want := range map[string]string{"shop": "cards", "blog": "tips", "cards": "tips"} {
		hits, err := index.Recommend(t.Context(), discovery.Query{Text: "take payments", Chosen: []string{given}}, discovery.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, hits[0].ID)
		assert.NotContains(t, rank.IDs(hits), given)
	}
}

func TestExplanations(t *testing.T) {
	services := described("atlas: street maps and routes", "pay: card payments")
	index := indexOf(t, services, slices.Concat(repeated(2, "routes to pubs", "atlas"), repeated(1, "sell shoes", "atlas", "pay"))...)
	evidence := func(hits []rank.Hit) map[string][]string {
		bySignal, total := map[string][]string{}, 0.0
		for _, reason := range hits[0].Reasons {
			bySignal[reason.Signal], total = reason.Evidence, total+reason.Share
		}
		assert.InDelta(t, 1, total, 1e-9)
		return bySignal
	}
	assert.Equal(t, map[string][]string{
		discovery.SignalWords: {"route"}, discovery.SignalSimilar: {"atlas/0", "atlas/1"}, discovery.SignalPopularity: nil,
	}, evidence(hitsFor(t, index, "a route to the pub", discovery.Options{Explain: true})))

	hits, err := index.Complete(t.Context(), []string{"pay"}, discovery.Options{Explain: true})
	require.NoError(t, err)
	assert.Equal(t, []string{"atlas+pay/0"}, evidence(hits)[discovery.SignalTogether])
	assert.Empty(t, hitsFor(t, index, "route", discovery.Options{})[0].Reasons)
}

func TestQueriesThatAreRefused(t *testing.T) {
	index := indexOf(t, described("a: weather"))
	_, err := index.Search(t.Context(), strings.Repeat("weather ", 1<<18), discovery.Options{})
	require.ErrorIs(t, err, fault.ErrLimit)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = index.Search(ctx, "weather", discovery.Options{})
	require.ErrorIs(t, err, context.Canceled)
}
