package report

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/internal/atomicfile"
	"github.com/svcmine/svcmine/report/chart"
)

//go:embed page.html page.css page.js
var assets embed.FS

var pageTemplate = sync.OnceValues(func() (*template.Template, error) {
	return template.New("page.html").Funcs(template.FuncMap{"grouped": grouped}).ParseFS(assets, "page.html", "page.css", "page.js")
})

// grouped writes a count with commas.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

// page is what page.html shows.
type page struct {
	Title, Note                  string
	Counts                       []count
	Unknown                      int // Uses of services that the catalogue lacks.
	MostUsed, Categories         []bar
	Growth, Map, Strength, Graph figure
	Directory                    directory
	Unplaced                     int // Services that are not on the map.
	NoTopics                     string
	Topics                       []topicCard
	Patterns                     []patternList
}

type count struct {
	Name  string
	Value int
}

// figure is a drawn chart, or why there is none.
type figure struct {
	SVG     template.HTML
	Narrow  template.HTML // The chart drawn again for a phone, if it can be.
	Missing string
}

// dated is [Report.figure] for a chart that the data may lack the dates for.
func (r *Report) dated(name string, c chart.Chart, lack error, records string) (figure, error) {
	if lack != nil {
		return figure{Missing: "This is not drawn: it needs " + records + " with published dates that differ."}, nil //nolint:nilerr // The page says so instead.
	}
	return r.figure(name, c)
}

// figure draws a chart and lists it among the plots.
func (r *Report) figure(name string, c chart.Chart) (figure, error) {
	r.plots = append(r.plots, Plot{name, c})
	if g, ok := c.(chart.Graph); ok {
		g.Title = "" // The page has a heading for it.
		c = g
	}
	wide, err := inline(c)
	if err != nil {
		return figure{}, err
	}
	narrow, err := inline(narrowed(c))
	return figure{SVG: wide, Narrow: narrow}, err
}

// narrowed returns the chart at a phone's width, or nil if it has only one width.
func narrowed(c chart.Chart) chart.Chart {
	const width = 360
	switch c := c.(type) {
	case chart.Lines:
		c.Width = width
		return c
	case chart.Heat:
		c.Width = width
		return c
	case chart.Graph:
		c.Width = width
		return c
	}
	return nil
}

func inline(c chart.Chart) (template.HTML, error) {
	if c == nil {
		return "", nil
	}
	var svg strings.Builder
	err := chart.WriteSVG(&svg, c)
	return template.HTML(svg.String()), err // The chart has escaped its labels.
}

// bar is a bar that the page draws itself, so that it fits any width.
type bar struct {
	Label, Value string
	Percent      float64 // Of the longest.
}

func (r *Report) barList(name string, b chart.Bars) []bar {
	if len(b.Values) > 0 {
		r.plots = append(r.plots, Plot{name, b})
	}
	return newBars(b, "")
}

func newBars(b chart.Bars, unit string) []bar {
	var bars []bar
	for i, v := range b.Values {
		bars = append(bars, bar{clip(b.Labels[i], 100), grouped(int(v+0.5)) + unit, 100 * v / slices.Max(b.Values)})
	}
	return bars
}

// WriteTo writes the page to w.
func (r *Report) WriteTo(w io.Writer) (int64, error) {
	t, err := pageTemplate()
	if err != nil {
		return 0, err
	}
	var html bytes.Buffer
	if err := t.Execute(&html, r.page); err != nil {
		return 0, err
	}
	return html.WriteTo(w)
}

// Save writes the page to path atomically.
func (r *Report) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := r.WriteTo(w)
		return err
	})
}
