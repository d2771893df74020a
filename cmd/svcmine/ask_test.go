package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/rank"
)

// tripFlags name a catalogue in which maps goes with photos, pay with 7, and lonely with nothing.
func tripFlags(t *testing.T) []string {
	t.Helper()
	return []string{"--services", tempFile(t, "services.csv", `id,name,description,tags,category
maps,Atlas Maps,Draws a street map for travel,geo,Mapping
photos,Snap Photos,Stores travel pictures,media,Photos
pay,Till,Takes card payments for travel,money,Payments
7,Post,Sends a receipt by mail,money,Mail
lonely,Rainy,Forecasts the weather,geo,Weather
`), "--compositions", tempFile(t, "apps.csv", `id,description,published,services
trip,Pictures on a map,2020-01-01,maps|photos
hike,A map of my pictures,2021-01-01,maps|photos
shop,Pay by card and get a receipt,2022-01-01,pay|7
`)}
}

func TestSearch(t *testing.T) {
	model := built(t, tripFlags(t)...)
	assert.Regexp(t, `^\{"query":"the weather","hits":\[\{"id":"lonely","score":[\d.]+\}\]\}\n$`, succeed(t, "search", model, "the", "weather", "--json"))
	assert.Regexp(t, `^# +SCORE +ID +NAME\n1 +[\d.]+ +lonely +Rainy\n$`, succeed(t, "search", model, "weather"))
	assert.Regexp(t, `WHY\n.*words \d+% \(weather\)`, succeed(t, "search", model, "weather", "--explain"))
	assert.Contains(t, succeed(t, "search", model, "weather", "--explain", "--json"), `"evidence":["weather"]`)
	assert.Equal(t, "Nothing matches.\n", succeed(t, "search", model, "zzqxw"))
	assert.Equal(t, "photos", found(t, "search", model, "travel", "--with", "Atlas Maps")[0])
	fail(t, exitBadInput, `no service "zzqxw"`, "search", model, "travel", "--with", "zzqxw")
}

func TestComplete(t *testing.T) {
	model := built(t, tripFlags(t)...)
	assert.Equal(t, "photos", found(t, "complete", model, "maps")[0])
	assert.Equal(t, "photos", found(t, "complete", model, "atlas maps")[0])
	assert.Equal(t, "pay", found(t, "complete", model, "7")[0])
	assert.ElementsMatch(t, []string{"photos", "7"}, found(t, "complete", model, "maps", "pay", "--top", "2"))
	assert.Regexp(t, `photos.*used together \d+% \((hike, trip|trip, hike)\)`, succeed(t, "complete", model, "maps", "--explain"))
	fail(t, exitBadInput, `no service "Rainny"; did you mean "lonely"?`, "complete", model, "maps", "Rainny")
}

func TestFiltersActBeforeTheCut(t *testing.T) {
	model := built(t, tripFlags(t)...)
	for _, c := range []struct {
		flags []string
		want  string
	}{
		{[]string{"--only", "Till"}, "pay"},
		{[]string{"--exclude", "Atlas Maps", "--exclude", "photos"}, "pay"},
		{[]string{"--category", "payments"}, "pay"},
		{[]string{"--tag", "money", "--tag", "media", "--category", "Photos"}, "photos"},
	} {
		assert.Equal(t, []string{c.want}, found(t, append([]string{"search", model, "travel", "--top", "1"}, c.flags...)...), c.flags)
	}
	assert.Equal(t, []string{"photos"}, found(t, "complete", model, "maps", "--category", "Photos"))
	assert.Empty(t, found(t, "search", model, "travel", "--only", "zzqxw"))
	fail(t, 0, `warning: there is no service "zzqxw"`, "search", model, "travel", "--exclude", "zzqxw")
	fail(t, 0, "warning: no service has such a tag", "search", model, "travel", "--tag", "zzqxw")

	keywords := built(t, append(tripFlags(t), "--method", "bm25")...)
	assert.Equal(t, []string{"pay"}, found(t, "search", keywords, "travel", "--only", "pay"))
	fail(t, exitBadInput, "only a model built with the default method", "search", keywords, "travel", "--tag", "geo")
	fail(t, exitBadInput, "only a model built with the default method", "search", keywords, "travel", "--with", "pay")
}

func TestABatchReadsOnlyItsOwnKey(t *testing.T) {
	model := built(t, tripFlags(t)...)
	queries := tempFile(t, "queries.jsonl", "\ufeff"+`{"id":"a","description":"weather","name":"Till","tags":["card"],"services":["maps"],"spec":{}}`+"\r\n\r\n"+
		`{"id":12345678901234567890,"description":"zzqxw","services":[7,"zzqxw"]}`+"\r\n"+`{"id":"c","description":null}`)

	got := call(t, "search", model, "--queries", queries, "--json")
	require.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `^\{"query":"a","hits":\[\{"id":"lonely",[^{]*\n\{"query":"12345678901234567890","hits":\[\]\}\n\{"query":"c","hits":\[\]\}\n$`, got.stdout)
	assert.Contains(t, got.stderr, `queries.jsonl:4: the query has no description`)

	got = call(t, "complete", model, "--queries", queries, "--top", "1")
	require.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `(?s)^\na\n.*photos.*\n12345678901234567890\n.*pay.*\nc\nNothing matches`, got.stdout)
	assert.Regexp(t, `:3: there is no service "zzqxw"\n.*:4: the query has no services`, got.stderr)

	assert.Empty(t, succeed(t, "search", model, "--queries", tempFile(t, "empty.jsonl", "")))
}

func TestOtherShapesOfBatch(t *testing.T) {
	model := built(t, tripFlags(t)...)
	for _, batch := range []string{
		`{"id":"q","services":["maps"]}`, `[{"id":"q","services":["maps"]}]`, `{"id":"q","services":"maps"}`, "id,services\nq,maps\n",
	} {
		assert.Equal(t, []string{"photos"}, found(t, "complete", model, "--top", "1", "--queries", tempFile(t, "q", batch)), batch)
	}
	assert.Empty(t, found(t, "complete", model, "--queries", tempFile(t, "q", `{"id":"q","services":[]}`)))
	assert.Empty(t, found(t, "search", model, "--queries", tempFile(t, "q", `{"id":"q","description":""}`)))
}

func TestABadBatchPrintsNothing(t *testing.T) {
	model := built(t, tripFlags(t)...)
	const good = `{"id":"a","description":"maps"}` + "\n"
	for batch, message := range map[string]string{
		good + `{"description":"maps"}`: `q.jsonl:2: the query has no "id"`,
		good + `{"id":"b",`:             "q.jsonl:2: ",
		`{"id":"a","query":"maps"}`:     `q.jsonl: no query has "description"`,
	} {
		got := call(t, "search", model, "--queries", tempFile(t, "q.jsonl", batch))
		assert.Equal(t, exitBadInput, got.status)
		assert.Contains(t, got.stderr, message)
		assert.Empty(t, got.stdout)
	}
}

func TestALongBatchKeepsItsOrder(t *testing.T) {
	words, ids := []string{"weather", "street", "stores"}, []string{"lonely", "maps", "photos"}
	var queries strings.Builder
	for n := range 700 {
		fmt.Fprintf(&queries, `{"id":%d,"description":%q}`+"\n", n, words[n%3])
	}
	answers := jsonLines[answer](t, succeed(t, "search", built(t, tripFlags(t)...), "--json", "--queries", tempFile(t, "q.jsonl", queries.String())))
	require.Len(t, answers, 700)
	for n, a := range answers {
		require.Equal(t, strconv.Itoa(n), a.Query)
		require.Equal(t, ids[n%3], a.Hits[0].ID)
	}
}

func TestTopAtAnySize(t *testing.T) {
	services, used := "id,description\n", make([]string, 1500)
	for n := range used {
		used[n] = fmt.Sprint("s", n)
		services += used[n] + ",Reads a meter\n"
	}
	apps := "id,services\n"
	for group := range slices.Chunk(used[1:], 3) {
		apps += fmt.Sprintf("app-%s,s0|%s\n", group[0], strings.Join(group, "|"))
	}
	model := built(t, "--services", tempFile(t, "services.csv", services), "--compositions", tempFile(t, "apps.csv", apps))
	for _, c := range []struct {
		command, query string
		most           int
	}{{"search", "meter", 1500}, {"complete", "s0", 1499}} {
		all := found(t, c.command, model, c.query, "--top", strconv.Itoa(math.MaxInt))
		require.Len(t, all, c.most)
		assert.Equal(t, all[:10], found(t, c.command, model, c.query))
		for _, top := range []int{1, 65, 1200} {
			assert.Equal(t, all[:top], found(t, c.command, model, c.query, "--top", strconv.Itoa(top)))
		}
	}
}

// Each method either keeps the contract of a command, or says that it does not serve it.
func TestEveryMethod(t *testing.T) {
	queries := tempFile(t, "q.jsonl", `{"id":"a","description":"Pictures on a map","services":["maps","pay"]}
{"id":"b","description":"zzqxw","services":["zzqxw"]}
{"id":"c","description":"the","services":["lonely"]}`)
	for _, method := range methods.All() {
		t.Run(method.Name, func(t *testing.T) {
			flags := append(tripFlags(t), "--method", method.Name, "--sweeps", "10")
			if !methods.Serves[eval.Searcher](method) && !methods.Serves[eval.Completer](method) {
				flags = []string{"--specs", "../../sample/specs/sms", "--method", method.Name}
			}
			model := built(t, flags...)
			if !methods.Serves[eval.Matcher](method) {
				fail(t, exitBadInput, "cannot match, since its method serves only", "match", model, "maps")
			}
			for command, serves := range map[string]bool{"search": methods.Serves[eval.Searcher](method), "complete": methods.Serves[eval.Completer](method)} {
				if !serves {
					fail(t, exitBadInput, "cannot "+command, command, model, "maps")
					continue
				}
				answers := jsonLines[answer](t, succeed(t, command, model, "--queries", queries, "--json", "--explain", "--top", strconv.Itoa(math.MaxInt)))
				require.Len(t, answers, 3)
				assert.NotEmpty(t, answers[0].Hits, command)
				for _, a := range answers {
					assert.NotNil(t, a.Hits, "hits must be a list, never null")
					assert.True(t, slices.IsSortedFunc(a.Hits, rank.Compare), a)
				}
				if command == "complete" {
					assert.NotContains(t, rank.IDs(answers[0].Hits), "maps")
					assert.NotContains(t, rank.IDs(answers[0].Hits), "pay")
					assert.Equal(t, method.Name == "popularity", len(answers[1].Hits) > 0, "only popularity needs no history")
				}
			}
		})
	}
}
