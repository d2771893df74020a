package evolution_test

import (
	"context"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/secolda"
	"github.com/svcmine/svcmine/topic"
)

// The worked case has services a, b and c, with mixtures (.6 .2 .2), (.4 .4 .2)
// and (.1 .5 .4). The topics have 7, 7 and 17 tokens.
var phi = mat.NewDense(3, 3, []float64{.7, .2, .1, .2, .6, .2, .1, .15, .75})

type fixed struct{}

func (fixed) Sample(context.Context, mat.Matrix) (*topic.Model, error) {
	return topic.New(mat.NewDense(3, 3, []float64{5, 1, 1, 3, 3, 1, 0, 4, 3}), mat.NewDense(3, 3, []float64{6, 1, 1, 1, 5, 2, 0, 1, 14}), []float64{1, 1, 1}, 1)
}

var (
	first = time.Date(2010, 1, 1, 0, 0, 0, 0, time.UTC)
	last  = first.AddDate(0, 0, 1000)
	dated = []string{"a b @2010-01-01", "b c @2012-09-27", "a c"}
)

func workedRule(method evolution.Method) evolution.Rule {
	return evolution.Rule{Method: method, Lambda: -2, Mu: 0.5, Eta: 0.002, Threshold: 0.23, Tolerance: 260}
}

func worked(t *testing.T, services []catalog.Service, lines ...string) *evolution.Model {
	t.Helper()
	cat := planted.Catalog(t, services, lines...)
	seco, err := secolda.Fit(t.Context(), cat, secolda.Config{Sampler: fixed{}})
	require.NoError(t, err)
	m, err := evolution.New(seco, cat, workedRule(evolution.BDC))
	require.NoError(t, err)
	return m
}

func TestEquations11To13(t *testing.T) {
	m := worked(t, nil, dated...)
	strength, err := m.Strength(0)
	require.NoError(t, err)
	require.Equal(t, []time.Time{first, last}, strength.Days, "the undated composition has no day")
	require.InDeltaSlice(t, []float64{.9 / 1.2, .3 / 1.2}, strength.Mass, 1e-12)
	require.InDeltaSlice(t, []float64{.75, 1}, strength.Cumulative, 1e-12)
	for k, days := range []int{250, 500, 783} {
		require.Equal(t, first.AddDate(0, 0, days), m.Topics()[k].Time)
	}
	_, err = m.Strength(3)
	require.ErrorIs(t, err, fault.ErrUnknown)
}

func pairs(edges []evolution.Edge) (all [][2]int) {
	for _, e := range edges {
		all = append(all, [2]int{e.From, e.To})
	}
	return all
}

func TestEquation14AndPruning(t *testing.T) {
	m := worked(t, nil, dated...)
	require.InDeltaSlice(t, []float64{.51, .27, .22, .38, .38, .24, .195, .455, .35}, m.Dependencies().RawMatrix().Data, 1e-12)
	// The threshold cuts .22 and .195. Topic 2 is 283 days newer than topic 1, which cuts .24.
	require.Equal(t, [][2]int{{0, 1}, {1, 0}, {1, 2}}, pairs(m.Edges()))
	weight, _ := m.Graph().Weight(1, 2)
	require.InDelta(t, .455, weight, 1e-12)
	require.Equal(t, [][]int{{0, 1, 2}}, m.Groups())
	require.Equal(t, []evolution.Pattern{
		{Kind: evolution.Branch, From: []int{1}, To: []int{0, 2}},
		{Kind: evolution.CoOccur, From: []int{0}, To: []int{1}},
	}, m.Patterns())
}

func TestEquations1To5(t *testing.T) {
	// Under BDC, topic 0 takes λ·.27 + μ·.38 of topic 1, and so on.
	const b01, b10, b12, b21 = -2*.27 + .5*.38, -2*.38 + .5*.27, .5 * .455, -2 * .455
	near, far := math.Exp(-.002*250), math.Exp(-.002*(900/1.15-500))
	const small, large = 3 * 7. / 31, 3 * 17. / 31
	for method, mixing := range map[evolution.Method][]float64{
		evolution.BDC:    {1, b01, 0, b10, 1, b12, 0, b21, 1},
		evolution.TDC:    {1, near * b01, 0, near * b10, 1, far * b12, 0, far * b21, 1},
		evolution.IDC:    {1, small * b01, 0, small * b10, 1, large * b12, 0, small * b21, 1},
		evolution.RIDC:   {1, b01, 0, b10, 1, 17. / 7 * b12, 0, 7. / 17 * b21, 1},
		evolution.TwoGDC: {1, b01, .25 * .38 * .455, b10, 1, b12, -4 * .455 * .38, b21, 1},
	} {
		m, err := worked(t, nil, dated...).With(workedRule(method))
		require.NoError(t, err)
		var want mat.Dense
		want.Mul(mat.NewDense(3, 3, mixing), phi)
		require.InDeltaSlice(t, want.RawMatrix().Data, m.Compensated().RawMatrix().Data, 1e-12, method)

		hits, err := m.Complete(t.Context(), []string{"a"}, rank.Options{Only: []string{"b"}})
		require.NoError(t, err)
		require.InDelta(t, .6*want.At(0, 1)+.2*want.At(1, 1)+.2*want.At(2, 1), hits[0].Score, 1e-12, method)
	}
}

func TestTable8(t *testing.T) {
	var got [][3]float64
	for _, method := range evolution.Methods() {
		got = append(got, [3]float64{method.Rule().Lambda, method.Rule().Mu, method.Rule().Eta})
	}
	require.Equal(t, [][3]float64{{-2, 1, 0}, {-4, 2, .003}, {-2, .5, 0}, {-1.5, 1, 0}, {-1.5, 1, 0}}, got)
}

func TestTrends(t *testing.T) {
	m := worked(t, nil, dated...)
	trends, err := m.Trends(time.Time{})
	require.NoError(t, err)
	require.Equal(t, last, trends.Since)
	require.Equal(t, []evolution.Trend[string]{{"c", "c", 0, .5}, {"b", "b", .5, .5}, {"a", "a", .5, 0}}, trends.Services)
	rising := trends.Topics[0]
	require.Equal(t, 2, rising.ID)
	require.InDelta(t, .5*17*.15/(7*.8+17*.15)+.5*17*.75/(7*.3+17*.75), rising.Recent, 1e-12)

	for _, since := range []time.Time{first, last.AddDate(0, 0, 1)} {
		_, err = m.Trends(since)
		require.ErrorContains(t, err, "from 2010-01-01 to 2012-09-27")
	}
}

func TestWithoutDates(t *testing.T) {
	m := worked(t, nil, "a b", "b c")
	require.False(t, m.Dated())
	require.Equal(t, [][2]int{{0, 1}, {1, 0}, {1, 2}, {2, 1}}, pairs(m.Edges()))
	require.Zero(t, m.Topics()[0].Time)
	_, errStrength := m.Strength(0)
	_, errTrends := m.Trends(time.Time{})
	_, errTDC := m.With(evolution.TDC.Rule())
	for _, err := range []error{errStrength, errTrends, errTDC} {
		require.ErrorIs(t, err, fault.ErrUnsupported)
		require.ErrorContains(t, err, "dates are missing")
	}
	var out strings.Builder
	require.NoError(t, m.Draw(1).WriteJSON(&out))
	require.NotContains(t, out.String(), `"time"`)
}

func TestDOT(t *testing.T) {
	d := worked(t, []catalog.Service{{ID: "a", Name: "\"]; x [a=\x1b<b>&lt;\\N"}, {ID: "b"}, {ID: "c"}}, dated...).Draw(1)
	require.Equal(t, []string{"#ffcba4", "#52b788"}, []string{d.Nodes[0].Color, d.Nodes[2].Color})
	require.InDelta(t, 7./17, d.Nodes[0].Size, 1e-12)
	var out strings.Builder
	require.NoError(t, d.WriteDOT(&out))
	require.Contains(t, out.String(), `xlabel="\"]; x [a= <b>&amp;lt;\\N, b"`)
	require.Contains(t, out.String(), "1 -> 2 [penwidth=9.10]")
	parsed, err := dot.ParseString(out.String())
	require.NoError(t, err)
	require.Len(t, parsed.Graphs[0].Stmts, 1+3+3)
}
