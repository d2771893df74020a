package chart

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/random"
)

const markup = "<b>&\"bold\"\x1b"

// crowded returns a chart of each kind whose labels would collide if left alone.
func crowded() map[string]Chart {
	const n = 24
	rng := random.New(1)
	names := []string{markup, strings.Repeat("a very long name ", 20), "天气预报"}
	for len(names) < n {
		names = append(names, fmt.Sprint("group number ", len(names)))
	}
	bars, lines, graph := Bars{Title: "Bars", Labels: names}, Lines{Title: "Lines", X: "year", Y: "share"}, Graph{Title: "Graph"}
	heat, points, groups := mat.NewDense(n, n, nil), mat.NewDense(20*n, 2, nil), make([]int, 20*n)
	for i, name := range names {
		bars.Values = append(bars.Values, float64(i*i-30))
		lines.Series = append(lines.Series, Series{name, []float64{2001, 2002, 2003}, []float64{rng.Float64(), rng.Float64(), 0.1}})
		graph.Nodes = append(graph.Nodes, Node{name, 2010 + 3*rng.Float64(), rng.Float64(), []Moment{{2011, 1}, {2013, 2}, {1e9, 0.1}}})
		if i%6 > 1 {
			graph.Edges = append(graph.Edges, Edge{i - 1 - rng.IntN(2), i, rng.Float64()})
		}
		heat.Set(i, i, float64(i))
	}
	for i := range groups {
		groups[i] = i % n
		points.SetRow(i, []float64{float64(i%n%3) + rng.NormFloat64()/2, rng.NormFloat64()})
	}
	return map[string]Chart{
		"bars": bars, "lines": lines, "graph": graph,
		"heat": Heat{"Heat", names, names, heat, "things", 0}, "map": Map{"Map", points, groups, names},
	}
}

type svgText struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Length float64 `xml:"textLength,attr"`
	Text   string  `xml:",chardata"`
}

func texts(t *testing.T, c Chart) []svgText {
	t.Helper()
	var svg bytes.Buffer
	require.NoError(t, WriteSVG(&svg, c))
	require.NotContains(t, svg.String(), "NaN")
	require.Equal(t, "<svg", svg.String()[:4])
	var document struct {
		Texts []svgText `xml:"g>text"`
	}
	require.NoError(t, xml.Unmarshal(svg.Bytes(), &document))
	return document.Texts
}

func TestLabelsStayTextAndApart(t *testing.T) {
	for name, c := range crowded() {
		var boxes []box
		found := texts(t, c)
		for _, text := range found {
			b := box{text.X, text.Y, measure(text.Text, nameSize).width, textSize}
			assert.False(t, slices.ContainsFunc(boxes, b.overlaps), "%s: %q overlaps", name, text.Text)
			assert.True(t, b.x >= 0 && b.x+b.width <= pageWidth, "%s: %q is cut off", name, text.Text)
			boxes = append(boxes, b)
		}
		assert.True(t, slices.ContainsFunc(found, func(text svgText) bool { return text.Text == `<b>&"bold" ` }), name)
	}
}

func TestSinglePointsAndZerosAreDrawn(t *testing.T) {
	zero, a := mat.NewDense(1, 1, nil), []string{"a"}
	for _, c := range []Chart{
		Bars{Labels: a, Values: []float64{0}},
		Lines{Series: []Series{{"a", []float64{1e20}, []float64{0}}}},
		Heat{Rows: a, Columns: a, Values: zero},
		Map{Title: "a", Points: zero},
		Graph{Nodes: []Node{{Label: "a"}, {Spread: []Moment{{}}}}, Edges: []Edge{{From: 0, To: 1}, {From: 1, To: 0}}},
	} {
		assert.True(t, slices.ContainsFunc(texts(t, c), func(text svgText) bool { return text.Text == "a" }), "%T", c)
	}
}

func TestTicksAreRound(t *testing.T) {
	var got []string
	for _, tick := range newAxis(-0.05, 0.31, 0, 200).ticks(40, 0) {
		got = append(got, tick.text)
	}
	assert.Equal(t, []string{"0", "0.1", "0.2", "0.3"}, got)
	assert.Equal(t, "2024-07-02", newAxis(2024.1, 2024.9, 0, 100).dateTicks()[0].text)
}

func TestPointsAreWhereLocateSays(t *testing.T) {
	m := Map{Title: "Two", Points: mat.NewDense(2, 2, []float64{0, 0, 1, 1})}
	path := filepath.Join(t.TempDir(), "map.PNG")
	require.NoError(t, Save(path, m))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	places, err := m.Locate()
	require.NoError(t, err)
	assert.True(t, places[0].X < places[1].X && places[0].Y > places[1].Y)
	for _, v := range places {
		red, _, blue, _ := picture.At(int(v.X*float64(picture.Bounds().Dx())), int(v.Y*float64(picture.Bounds().Dy()))).RGBA()
		assert.Less(t, 2*red, blue)
	}
}

func TestNamesOfMingledGroupsHaveSwatches(t *testing.T) {
	for apart, want := range map[float64]int{0: 2, 50: 0} {
		rng, points, groups := random.New(1), mat.NewDense(2000, 2, nil), make([]int, 2000)
		for i := range groups {
			groups[i] = i % 2
			points.SetRow(i, []float64{apart*float64(i%2) + rng.NormFloat64(), rng.NormFloat64()})
		}
		var svg strings.Builder
		require.NoError(t, WriteSVG(&svg, Map{Points: points, Groups: groups, Names: []string{"a", "b"}}))
		// Points are translucent, so only a swatch has a group's full colour.
		assert.Equal(t, want, strings.Count(svg.String(), `fill:#0072B2"`)+strings.Count(svg.String(), `fill:#E69F00"`), apart)
	}
}

func TestRefusals(t *testing.T) {
	one, nan := []float64{1}, mat.NewDense(1, 1, []float64{math.NaN()})
	for kind, charts := range map[error][]Chart{
		fault.ErrEmpty: {Bars{}, Lines{}, Heat{}, Map{}, Graph{}},
		fault.ErrShape: {Bars{Values: one}, Lines{Series: []Series{{X: one}}}, Heat{Values: nan}, Map{Points: nan, Groups: []int{0}}},
		fault.ErrValue: {Map{Points: nan}, Heat{"", []string{""}, []string{""}, nan, "", 0}, Graph{Nodes: []Node{{}}, Edges: []Edge{{To: 1}}}},
		fault.ErrLimit: {Graph{Nodes: make([]Node, MaxRows+1)}},
	} {
		for _, c := range charts {
			require.ErrorIs(t, WriteSVG(io.Discard, c), kind, "%T", c)
			require.ErrorIs(t, WritePNG(io.Discard, c), kind, "%T", c)
		}
	}
	require.ErrorIs(t, Save("chart.gif", Bars{}), fault.ErrConfig)
}

func TestLabelsKeepTheirWidthInAnyFont(t *testing.T) {
	lengths := map[string]float64{}
	for _, text := range texts(t, Bars{Labels: []string{"<text ", "天气", "Maps"}, Values: []float64{1, 2, 3}}) {
		lengths[text.Text] = text.Length
	}
	assert.InDelta(t, (0.833+0.556+0.556+0.5)*textSize, lengths["Maps"], 0.1) // Arial's widths.
	require.Contains(t, lengths, "天气")
	assert.Zero(t, lengths["天气"])
}
