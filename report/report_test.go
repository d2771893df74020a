package report_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/report"
	"github.com/svcmine/svcmine/sample"
)

func page(t *testing.T, cat *catalog.Catalog, cfg report.Config) string {
	t.Helper()
	r, err := report.Build(t.Context(), cat, cfg)
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, r.Save(path))
	html, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(html)
}

func read(t *testing.T, services, compositions string) *catalog.Catalog {
	t.Helper()
	var sources [2]catalog.Source
	for i, text := range []string{services, compositions} {
		if text != "" {
			sources[i].Reader = strings.NewReader(text)
		}
	}
	cat, err := catalog.Open(sources[0], sources[1])
	require.NoError(t, err)
	return cat
}

func TestPageRepeatsAndKeepsMarkupAsText(t *testing.T) {
	services := slices.Clone(sample.Catalog().Services())
	for i := range services {
		s := &services[i]
		s.Name, s.Category, s.Description = "<q>"+s.Name, "<q>", s.Description+"</script><q>"
	}
	cat, err := catalog.New(services, sample.Catalog().Compositions())
	require.NoError(t, err)
	html := page(t, cat, report.Config{Title: "<q>", Workers: 1})
	assert.Zero(t, strings.Count(html, "<q>"))
	assert.Zero(t, strings.Count(html, `class="missing"`))
	assert.Zero(t, strings.Count(html, "ZgotmplZ"), "the template refused a value")
	assert.Zero(t, strings.Compare(html, page(t, cat, report.Config{Title: "<q>", Workers: 4})))
}

func TestSectionsSayWhatIsMissing(t *testing.T) {
	const twins = "name,description\na,rain wind\nb,rain wind\nc,rain wind\n"
	for _, c := range []struct{ services, compositions, message string }{
		{"name\nonly\n", "", "No composition uses a service"},
		{"name\nthe\nof\n", "", "There is no map"},
		{twins, "", "There are no topics"},
		{twins, "app,service\nx,a\ny,gone\n", "not in the catalogue, and are left out here: 1"},
		{"", "app,service\nx,a\nx,b\n", "needs compositions with published dates"},
		{twins, "app,service,date\nx,a,2024-01-31\nx,b,2024-01-31\n", "needs compositions with published dates"},
	} {
		assert.Positive(t, strings.Count(page(t, read(t, c.services, c.compositions), report.Config{}), c.message), c)
	}
}

func TestBuildRefuses(t *testing.T) {
	_, err := report.Build(t.Context(), nil, report.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	_, err = report.Build(t.Context(), sample.Catalog(), report.Config{Topics: -1})
	require.ErrorIs(t, err, fault.ErrConfig)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = report.Build(ctx, sample.Catalog(), report.Config{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestOverviewCounts(t *testing.T) {
	cat := read(t, "name,category\na,x\nb,y\nc,y\nd,\n", "id,services\n1,a|b\n2,b|c\n")
	used := report.MostUsed(cat, 2)
	assert.Equal(t, []string{"b", "a"}, used.Labels)
	assert.Equal(t, []float64{2, 1}, used.Values)
	assert.Equal(t, []string{"y", "x"}, report.Categories(cat, 5).Labels)
}

func TestGrowthChoosesItsUnit(t *testing.T) {
	for dates, want := range map[string]struct {
		axis   string
		counts []float64
	}{
		"2020-05-05 2020-06-06 2023-01-01":            {"", []float64{2, 0, 0, 1}},
		"2020-11-05 2021-02-01":                       {"months after 2020-11", []float64{1, 0, 0, 1}},
		"2020-01-31 2020-02-02":                       {"days after 2020-01-31", []float64{1, 0, 1}},
		"1900-01-01 2020-01-01 2023-01-01 9999-12-31": {"", []float64{2, 0, 0, 2}},
	} {
		lines, err := report.Growth(read(t, "name,date\na,"+strings.ReplaceAll(dates, " ", "\na,"), ""))
		require.NoError(t, err)
		assert.Equal(t, want.axis, lines.X)
		assert.Equal(t, want.counts, lines.Series[0].Y)
	}
}

func TestTopicsAreDrawnAtTheirTimes(t *testing.T) {
	var compositions []catalog.Composition
	for i := range 40 {
		c := catalog.Composition{ID: string(rune('A' + i)), Services: []string{"fax", "pager", "telex"}, Published: time.Date(2001, 7, 2, 0, 0, 0, 0, time.UTC)}
		if i%2 == 0 {
			c.Services, c.Published = []string{"chat", "push", "voice"}, c.Published.AddDate(4, 0, 0)
		}
		compositions = append(compositions, c)
	}
	cat, err := catalog.New(nil, compositions)
	require.NoError(t, err)
	model, err := evolution.Fit(t.Context(), cat, evolution.Config{Topics: 2, Alpha: 0.1, Seed: 1})
	require.NoError(t, err)

	heat, err := report.TopicStrength(model)
	require.NoError(t, err)
	assert.Contains(t, heat.Rows[0], "pager")
	assert.Equal(t, []string{"2001", "2002", "2003", "2004", "2005"}, heat.Columns)
	assert.InDeltaSlice(t, []float64{100, 0, 0, 0, 0}, mat.Row(nil, 0, heat.Values), 1)

	graph, err := report.EvolutionGraph(model)
	require.NoError(t, err)
	assert.InDelta(t, 2001.5, min(graph.Nodes[0].Time, graph.Nodes[1].Time), 0.05)
	assert.InDelta(t, 1, graph.Nodes[0].Spread[0].Weight+graph.Nodes[0].Spread[1].Weight, 1e-9)
	assert.InDeltaSlice(t, []float64{33, 33, 33}, report.TopicServices(model, 0).Values[:3], 1)
}

func TestIslandsKeepClustersTogetherAndPointsApart(t *testing.T) {
	cat := sample.Catalog()
	for _, k := range []int{1, 2, 16} {
		clustering, err := discovery.Cluster(t.Context(), cat, discovery.ClusterConfig{K: k})
		require.NoError(t, err)
		m, err := report.ClusterMap(t.Context(), cat, clustering)
		require.NoError(t, err)
		for i := range m.Groups {
			distances := make([]float64, len(m.Groups))
			for j := range distances {
				distances[j] = floats.Distance(mat.Row(nil, i, m.Points), mat.Row(nil, j, m.Points), 2)
			}
			distances[i] = floats.Max(distances)
			require.Greater(t, floats.Min(distances), 0.8)
			require.Equal(t, m.Groups[i], m.Groups[floats.MinIdx(distances)])
		}
		_, err = report.ClusterMap(t.Context(), read(t, "name\na\n", ""), clustering)
		require.ErrorIs(t, err, fault.ErrShape)
	}
}

func TestProgrammableWebStaysUnderTenMegabytes(t *testing.T) {
	dataset.Slow(t)
	cat, err := catalog.Load(dataset.Path(t, "programmableweb", "services.jsonl"), dataset.Path(t, "programmableweb", "compositions.jsonl"))
	require.NoError(t, err)
	html := page(t, cat, report.Config{})
	assert.Less(t, len(html), 10_000_000)
	assert.Equal(t, 1, strings.Count(html, "<dd>16,151</dd>"))
	assert.Zero(t, strings.Count(html, `class="missing"`))
}
