package methods_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/loader"
)

// everything returns a small catalogue that every method can be fitted on.
func everything(t *testing.T) *catalog.Catalog {
	t.Helper()
	read, err := loader.LoadFS(t.Context(), sample.Specs(), loader.Config{})
	require.NoError(t, err)
	cat, err := catalog.New(append(sample.Catalog().Services()[:24], read.Services...), sample.Catalog().Compositions()[:40])
	require.NoError(t, err)
	return cat
}

func TestEachModelOpensAsItsOwnType(t *testing.T) {
	cat, path := everything(t), filepath.Join(t.TempDir(), "model")
	for _, method := range methods.All() {
		model, err := method.Fit(t.Context(), cat, methods.Settings{TopicSettings: methods.TopicSettings{Topics: 3, Sweeps: 5}})
		require.NoError(t, err, method.Name)
		require.NoError(t, model.Save(path))
		loaded, first, err := methods.Load(path)
		require.NoError(t, err, method.Name)
		assert.IsType(t, model, loaded)
		_, searches := loaded.(eval.Searcher)
		assert.Equal(t, searches, methods.Serves[eval.Searcher](first), method.Name)
	}
	_, err := methods.LoadClustering(path)
	require.ErrorIs(t, err, fault.ErrUnsupported)

	for _, method := range methods.Clusterers() {
		model, err := method.Fit(t.Context(), cat, methods.ClusterSettings{K: 2})
		require.NoError(t, err, method.Name)
		require.NoError(t, model.Save(path))
		loaded, err := methods.LoadClustering(path)
		require.NoError(t, err, method.Name)
		assert.Equal(t, model.Members(), loaded.Members(), method.Name)
	}
	_, _, err = methods.Load(path)
	require.ErrorIs(t, err, fault.ErrUnsupported)
}

func TestChoose(t *testing.T) {
	table := methods.Where(methods.Serves[eval.Matcher])
	chosen, err := table.Choose([]string{"VSM", " wsdlkernel"})
	require.NoError(t, err)
	assert.Equal(t, "vsm, wsdlkernel", chosen.Names())
	assert.True(t, chosen.Takes("kernel-weights"))
	assert.False(t, chosen.Takes("ontology"))

	chosen, err = table.Choose([]string{"all"})
	require.NoError(t, err)
	assert.Len(t, chosen, len(table))
	for _, names := range [][]string{nil, {"vsm", "bm25"}} {
		_, err = table.Choose(names)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
}

func TestTuningKeepsWhatIsGiven(t *testing.T) {
	method, err := methods.All().Find("idc")
	require.NoError(t, err)
	model, err := method.Fit(t.Context(), everything(t), methods.Settings{
		TopicSettings: methods.TopicSettings{Topics: 3, Sweeps: 5},
		RuleSettings:  methods.RuleSettings{Lambda: new(-0.25), Tune: true},
	})
	require.NoError(t, err)
	assert.Equal(t, -0.25, model.(*evolution.Model).Rule().Lambda)
}

func TestLearnedWeightsFitTheirFlags(t *testing.T) {
	cat := everything(t)
	queries, err := judgment.Load("../../sample/specs/qrels.txt")
	require.NoError(t, err)
	for i, q := range queries {
		at, _ := cat.Index(q.ID)
		queries[i].Spec = cat.Services()[at].Spec
	}
	classes := filepath.Join(t.TempDir(), "classes.owl")
	require.NoError(t, os.WriteFile(classes, []byte(`<RDF><Class ID="A"><subClassOf resource="#B"/></Class></RDF>`), 0o600))
	for _, method := range methods.Matchers() {
		settings := methods.Settings{MatchSettings: methods.MatchSettings{Ontology: []string{classes}}}
		model, err := method.Fit(t.Context(), cat, settings)
		require.NoError(t, err, method.Name)
		_, weights, err := methods.Train(t.Context(), model, queries)
		require.NoError(t, err, method.Name)
		assert.Equal(t, strings.Contains(strings.Join(method.Flags, " "), "weights"), len(weights) > 0, method.Name)

		settings.MatchWeights, settings.KernelWeights = weights, weights
		_, err = method.Fit(t.Context(), cat, settings)
		require.NoError(t, err, method.Name)
	}
}
