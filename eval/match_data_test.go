package eval_test

import (
	"path"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/specmatch"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/spec/ontology"
	"github.com/svcmine/svcmine/wsdlkernel"
)

func specCatalog(t *testing.T, folder ...string) *catalog.Catalog {
	t.Helper()
	read, err := loader.Load(t.Context(), []string{dataset.Path(t, folder...)}, loader.Config{})
	require.NoError(t, err)
	cat, err := catalog.New(read.Services, nil)
	require.NoError(t, err)
	return cat
}

func meanAP(t *testing.T, name string, method eval.Matcher, cat *catalog.Catalog, queries []judgment.Query) float64 {
	t.Helper()
	levels, err := eval.Match(t.Context(), method, cat, queries, eval.Config{})
	require.NoError(t, err)
	t.Logf("%s: MAP %.3f, P@5 %.3f", name, levels[0].MAP.Mean, levels[0].Precision.Mean)
	return levels[0].MAP.Mean
}

func TestMatchingOnTC3(t *testing.T) {
	cat, wanted := specCatalog(t, "sawsdl", "services"), specCatalog(t, "sawsdl", "queries")
	queries, err := judgment.Load(dataset.Path(t, "sawsdl", "qrels.txt"))
	require.NoError(t, err)
	for i, q := range queries {
		at, _ := wanted.Index(q.ID)
		queries[i].Spec = wanted.Services()[at].Spec
	}
	kernel, err := wsdlkernel.Fit(t.Context(), cat, wsdlkernel.Config{})
	require.NoError(t, err)
	require.GreaterOrEqual(t, meanAP(t, "wsdlkernel", kernel, cat, queries), 0.57)

	classes, _, err := ontology.Load(dataset.Path(t, "sawsdl", "ontology"))
	require.NoError(t, err)
	for o, floor := range map[*ontology.Ontology]float64{nil: 0.70, classes: 0.75} {
		m, err := matcher.Fit(t.Context(), cat, matcher.Config{Ontology: o})
		require.NoError(t, err)
		levels, err := eval.CrossMatch(t.Context(), func(others []judgment.Query) (eval.Matcher, error) { return m.Train(t.Context(), others) }, 5, cat, queries, eval.Config{})
		require.NoError(t, err)
		require.Equal(t, 41, levels[0].Queries)
		t.Logf("default with %d classes: MAP %.3f", o.Len(), levels[0].MAP.Mean)
		require.GreaterOrEqual(t, levels[0].MAP.Mean, floor)

		trained, err := m.Train(t.Context(), queries)
		require.NoError(t, err)
		list := func(w matcher.Weights) []float64 {
			return []float64{w.Words, w.Inputs, w.Outputs, w.InputConcepts, w.OutputConcepts}
		}
		require.InDeltaSlice(t, list(trained.Weights()), list(m.Weights()), 0.01, "the shipped weights are the fitted ones")
	}
}

func TestMatchingByCategory(t *testing.T) {
	cat := specCatalog(t, "wsdl", "isistan")
	folders := map[string]map[string]float64{}
	var queries []judgment.Query
	for _, id := range cat.IDs() {
		if folders[path.Dir(id)] == nil {
			folders[path.Dir(id)] = map[string]float64{}
		}
		folders[path.Dir(id)][id] = 1
		queries = append(queries, judgment.Query{ID: id, Grades: folders[path.Dir(id)]})
	}
	m, err := matcher.Fit(t.Context(), cat, matcher.Config{})
	require.NoError(t, err)
	require.GreaterOrEqual(t, meanAP(t, "default", m, cat, queries), 0.58)
}

func TestMatchingVersionsOfOneAPI(t *testing.T) {
	cat := specCatalog(t, "openapi")
	for _, s := range cat.Services() {
		s.Spec.Name, s.Spec.Description, s.Spec.Version = "", "", "" // The info block would give the answer away.
	}
	queries, err := judgment.Load(dataset.Path(t, "openapi", "qrels-same-api.txt"))
	require.NoError(t, err)
	m, err := matcher.Fit(t.Context(), cat, matcher.Config{})
	require.NoError(t, err)
	keywords, err := specmatch.Fit(t.Context(), cat, specmatch.Config{Method: specmatch.BM25})
	require.NoError(t, err)
	require.GreaterOrEqual(t, meanAP(t, "default", m, cat, queries), meanAP(t, "BM25", keywords, cat, queries))

	marked, versions, judged := 0, 0, 0
	for _, q := range queries {
		query, _ := m.Service(q.ID)
		hits, err := m.Match(t.Context(), query.Spec, rank.Options{Top: 100})
		require.NoError(t, err)
		judged += len(q.Grades)
		for _, hit := range hits {
			if hit.Score >= matcher.Duplicate {
				marked, versions = marked+1, versions+int(min(q.Grades[hit.ID], 1))
			}
		}
	}
	t.Logf("%d pairs are marked as duplicates, and %d of them are among the %d pairs of versions", marked, versions, judged)
	require.Greater(t, float64(versions), 0.9*float64(marked))
}
