package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/methods"
)

const unsorted = `id,name,description,category
w1,Skyward,Weather forecast of rain and wind,Weather
w2,Nimbus,Weather forecast of snow and rain,Weather
w3,Gale,Weather forecast of wind and snow,Weather
p1,Tillbox,Card payment and invoice refund,Money
p2,Coinly,Invoice payment by card or bank,Money
none,,,
`

type placed struct {
	ID      string
	Cluster int
}

var sorted = []placed{{"w1", 0}, {"w2", 0}, {"w3", 0}, {"p1", 1}, {"p2", 1}, {"none", -1}}

func TestClusterPrintsGroupsOrMembers(t *testing.T) {
	services := tempFile(t, "services.csv", unsorted)
	got := call(t, "cluster", "--services", services)
	require.Regexp(t, `(?s)MOST TYPICAL\n0 +forecast, weather.* 3 .*Nimbus.*\n1 +card, invoice, payment +2 `, got.stdout)
	require.Contains(t, got.stderr, `for want of usable text: 1, such as "none"`)
	require.Regexp(t, `MARGIN\nnone .* -1 +\(unassigned\)`, succeed(t, "cluster", "--services", services, "-k", "2", "--members"))
	require.Equal(t, sorted, jsonLines[placed](t, succeed(t, "cluster", "--services", services, "--json")))
}

func TestEveryMethodSavesGroupsAndAssignsToThem(t *testing.T) {
	services, model := tempFile(t, "services.csv", unsorted), filepath.Join(t.TempDir(), "groups.model")
	fresh := tempFile(t, "new.csv", "id,description\nnew,Card payment of an invoice\n")
	for _, row := range methods.Clusterers() {
		method := row.Name
		out := succeed(t, "cluster", "--services", services, "-k", "2", "--method", method, "-o", model, "--json")
		require.Equal(t, sorted, jsonLines[placed](t, out), method)
		require.Equal(t, []placed{{"new", 1}}, jsonLines[placed](t, succeed(t, "cluster", "--services", fresh, "--model", model, "--json")), method)
	}
}

func TestClusterReadsSpecs(t *testing.T) {
	groups := map[string]map[int]bool{}
	for _, p := range jsonLines[placed](t, succeed(t, "cluster", "--specs", "../../sample/specs", "-k", "4", "--json")) {
		if folder, _, _ := strings.Cut(p.ID, "/"); groups[folder] == nil {
			groups[folder] = map[int]bool{p.Cluster: true}
		} else {
			groups[folder][p.Cluster] = true
		}
	}
	require.Len(t, groups["sms"], 1)
	require.Len(t, groups["currency"], 1)
	require.NotEqual(t, groups["sms"], groups["currency"])
}

func TestClusterReadsCategoriesOnlyWhenAsked(t *testing.T) {
	services := tempFile(t, "services.csv", "id,description,category\na,maps,Travel\nb,maps,Games\nc,maps,Travel\nd,maps,Games\n")
	require.Contains(t, call(t, "cluster", "--services", services, "-k", "2").stderr, "only 1 different")
	require.Equal(t, []placed{{"a", 0}, {"b", 1}, {"c", 0}, {"d", 1}},
		jsonLines[placed](t, succeed(t, "cluster", "--services", services, "-k", "2", "--use-category", "--json")))
}

func TestClusterRefusesWrongCalls(t *testing.T) {
	services, index := tempFile(t, "services.csv", unsorted), filepath.Join(t.TempDir(), "index.model")
	fail(t, exitWrongCall, "k is 7; it must be from 1 to the number of services, 6", "cluster", "--services", services, "-k", "7")
	fail(t, exitWrongCall, "only 5 of the 6 services have usable text", "cluster", "--services", services, "-k", "6")
	fail(t, exitWrongCall, "-k is 0", "cluster", "--services", services, "-k", "0")
	fail(t, exitWrongCall, `no method "magic"; its methods are default, wms`, "cluster", "--services", services, "--method", "magic")
	fail(t, exitWrongCall, "takes no -k", "cluster", "--services", services, "--model", "m", "-k", "2")
	fail(t, exitWrongCall, "services.csv", "cluster", "--services", services, "-o", services)
	succeed(t, "build", "--services", services, "-o", index)
	fail(t, exitBadInput, "holds no groups", "cluster", "--services", services, "--model", index)
}

func TestEvaluateClusters(t *testing.T) {
	services := tempFile(t, "services.csv", unsorted)
	require.Regexp(t, `(?s)5 services, 2 labels.*default +1\.000.*lda .*Money +2 +1\.000`, succeed(t, "evaluate", "clusters", "--services", services, "--per-category"))

	type score struct {
		Method   string
		Services int
		NMI      float64
	}
	labels := tempFile(t, "labels.tsv", "w1\tone\nw2\tother\np1\tone\np2\tother\n")
	require.Equal(t, []score{{"default", 4, 0}},
		jsonLines[score](t, succeed(t, "evaluate", "clusters", "--services", services, "--labels", labels, "--method", "default", "--json")))
	fail(t, exitWrongCall, "give --labels", "evaluate", "clusters", "--services", tempFile(t, "bare.csv", "id,description\na,maps\n"))
}
