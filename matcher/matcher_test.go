package matcher_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/spec/ontology"
)

var vehicles = ontology.New(map[string][]string{"o#Sedan": {"o#Car"}, "o#Car": {"o#Vehicle"}, "o#Apple": {"o#Fruit"}})

var suite = matchtest.Suite("matcher", func(ctx context.Context, cat *catalog.Catalog, workers int) (*matcher.Model, error) {
	return matcher.Fit(ctx, cat, matcher.Config{Ontology: vehicles, Weights: matcher.Weights{Words: 1, Inputs: 2, Outputs: 3}, Workers: workers})
}, matcher.Read, matcher.Load)

func TestContract(t *testing.T) { suite.Run(t) }

// service has one operation. A field whose name has a # is a concept.
func service(inputs, outputs string) *spec.Service {
	message := func(names string) *spec.Type {
		t := &spec.Type{}
		for name := range strings.FieldsSeq(names) {
			field := spec.Field{Name: name}
			if strings.Contains(name, "#") {
				field = spec.Field{Name: "thing", Type: &spec.Type{Concepts: []string{name}}}
			}
			t.Fields = append(t.Fields, field)
		}
		return t
	}
	return &spec.Service{Operations: []spec.Operation{{Name: "get", Input: message(inputs), Output: message(outputs)}}}
}

func fit(t *testing.T, cfg matcher.Config, specs ...*spec.Service) *matcher.Model {
	t.Helper()
	var services []catalog.Service
	for i, s := range specs {
		services = append(services, catalog.Service{ID: fmt.Sprint(i), Spec: s})
	}
	cat, err := catalog.New(services, nil)
	require.NoError(t, err)
	m, err := matcher.Fit(t.Context(), cat, cfg)
	require.NoError(t, err)
	return m
}

func match(t *testing.T, m *matcher.Model, query *spec.Service) []rank.Hit {
	t.Helper()
	hits, err := m.Match(t.Context(), query, rank.Options{Explain: true})
	require.NoError(t, err)
	return hits
}

func TestSample(t *testing.T) {
	m, err := matcher.Fit(t.Context(), matchtest.Sample(), matcher.Config{})
	require.NoError(t, err)
	matchtest.Queries(t, m)
	for _, q := range matchtest.Judgments() {
		query := matchtest.Spec(q.ID)
		slices.Reverse(query.Operations)
		hits := match(t, m, query)
		require.Equal(t, q.ID, hits[0].ID)
		require.Equal(t, 1.0, hits[0].Score, "a copy in another order scores 1")
		require.Positive(t, q.Grades[hits[1].ID], "the best replacement of %s is %s", q.ID, hits[1].ID)
		require.Less(t, hits[1].Score, matcher.Duplicate)
	}
	hits, err := m.Match(t.Context(), service("zzqx", ""), rank.Options{})
	require.NoError(t, err)
	require.Empty(t, hits)
}

func TestWorkedExample(t *testing.T) {
	m := fit(t, matcher.Config{}, service("city zip", "rain"), service("city", "wind"), service("song", "lyrics"))
	hits := match(t, m, service("city", "rain"))
	saturation := func(size, mean float64) float64 { return 1 / (1 + 0.4*(0.25+0.75*size/mean)) }
	words, inputs := saturation(3, 7.0/3)/saturation(2, 7.0/3), saturation(2, 4.0/3)/saturation(1, 4.0/3)
	city, rain := math.Log(1+1.5/2.5), math.Log(1+2.5/1.5)
	w := matcher.DefaultWeights()
	require.Len(t, hits, 2)
	require.InDelta(t, math.Pow(w.Words*math.Sqrt(words)+w.Inputs*math.Sqrt(inputs)+w.Outputs, 2)*math.Pow(2.0/3, 0.2), hits[0].Score, 1e-9)
	require.InDelta(t, math.Pow(w.Words*math.Sqrt(city/(city+rain))+w.Inputs, 2), hits[1].Score, 1e-9)
}

func TestDirectionMatters(t *testing.T) {
	m := fit(t, matcher.Config{}, service("coordinates", "address"), service("address", "coordinates extra"))
	require.Equal(t, "1", match(t, m, service("address", "coordinates"))[0].ID)
}

func TestUnstatedOutputsAreNotMissingOnes(t *testing.T) {
	tool := service("city", "")
	tool.Format, tool.Operations[0].Output = spec.MCP, nil
	require.Equal(t, []string{"1", "0"}, rank.IDs(match(t, fit(t, matcher.Config{}, service("city", ""), tool), service("city", "rain"))))
}

func TestOntologyRelatesConcepts(t *testing.T) {
	specs := []*spec.Service{service("o#Apple", "price"), service("o#Car", "price"), service("sedan", "cost")}
	query := service("o#Sedan", "price")
	plain := match(t, fit(t, matcher.Config{}, specs...), query)
	require.Equal(t, "0", plain[0].ID)

	m := fit(t, matcher.Config{Ontology: vehicles}, specs...)
	require.Equal(t, matcher.DefaultOntologyWeights(), m.Weights())
	hits := match(t, m, query)
	require.Equal(t, "1", hits[0].ID)
	require.True(t, slices.ContainsFunc(hits[0].Reasons, func(r rank.Reason) bool {
		return r.Signal == "input concepts" && slices.Equal(r.Evidence, []string{"Car", "Vehicle"})
	}))
	scoreOf := func(hits []rank.Hit) float64 { return hits[slices.Index(rank.IDs(hits), "2")].Score }
	require.Equal(t, scoreOf(plain), scoreOf(hits), "a service with no concept loses nothing")
}

func TestAReplacementMayNeedLessButNotMore(t *testing.T) {
	cfg := matcher.Config{Ontology: vehicles, Weights: matcher.Weights{InputConcepts: 1}}
	m := fit(t, cfg, service("o#Sedan", ""), service("o#Vehicle", ""), service("o#Car", ""), service("o#Car o#Apple", ""))
	hits := match(t, m, service("o#Car", ""))
	require.Equal(t, []string{"2", "1"}, rank.IDs(hits[:2]), "whoever has a car has a vehicle, but maybe no sedan and no apple")
	require.Equal(t, 1.0, hits[0].Score)
}

func TestOperations(t *testing.T) {
	cat, err := catalog.New(loader.PerOperation(matchtest.Sample().Services()), nil)
	require.NoError(t, err)
	operations, err := matcher.Fit(t.Context(), cat, matcher.Config{})
	require.NoError(t, err)
	query, _ := operations.Service("sms/gateway.wsdl#GetDeliveryStatus")
	require.Equal(t, "sms/textwire.yaml#GET /messages/{message_id}", match(t, operations, query.Spec)[0].ID)
	require.Equal(t, 1.0, match(t, operations, matchtest.Spec("currency/converter.wsdl"))[0].Score, "a file of one operation is that operation")

	services, err := matcher.Fit(t.Context(), matchtest.Sample(), matcher.Config{})
	require.NoError(t, err)
	require.Equal(t, "sms/gateway.wsdl", match(t, services, query.Spec)[0].ID)
}

func TestLongExplanationsAreCut(t *testing.T) {
	query := service("city", "")
	for i := range 150 {
		query.Operations = append(query.Operations, spec.Operation{Name: fmt.Sprint("other", i)})
	}
	reasons := match(t, fit(t, matcher.Config{}, service("city", "")), query)[0].Reasons
	missing := reasons[slices.IndexFunc(reasons, func(r rank.Reason) bool { return r.Signal == "missing operations" })].Evidence
	require.Equal(t, []string{"other99", "and 50 more"}, missing[99:])
}

func TestTrainFollowsTheJudgments(t *testing.T) {
	m := fit(t, matcher.Config{}, service("city", "wind"), service("zip", "rain"), service("zip", "city"))
	query := service("city", "rain")
	for _, wanted := range []string{"0", "1"} {
		trained, err := m.Train(t.Context(), []judgment.Query{{ID: "q", Spec: query, Grades: map[string]float64{wanted: 1}}})
		require.NoError(t, err)
		require.Equal(t, wanted, match(t, trained, query)[0].ID)
	}
	require.Equal(t, matcher.DefaultWeights(), m.Weights())
	_, err := m.Train(t.Context(), nil)
	require.ErrorIs(t, err, fault.ErrEmpty)
}

func TestBadWeights(t *testing.T) {
	for _, w := range []matcher.Weights{{Words: -1}, {Inputs: math.NaN()}, {InputConcepts: 1}} {
		_, err := matcher.Fit(t.Context(), matchtest.Sample(), matcher.Config{Weights: w})
		require.ErrorIs(t, err, fault.ErrConfig)
	}
}
