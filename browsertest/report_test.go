package browsertest

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/report"
	"github.com/svcmine/svcmine/sample"
)

const markup = `</script><u id="made">Maps</u> & "more"`

// openReport builds a report and opens it as a local file.
func openReport(t *testing.T, cat *catalog.Catalog, width int) (b *tab, address string) {
	t.Helper()
	page, err := report.Build(t.Context(), cat, report.Config{Title: markup, Note: markup})
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	require.NoError(t, page.Save(path))
	address = (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
	return open(t, address, width), address
}

func requireQuiet(t *testing.T, b *tab, address string) {
	t.Helper()
	requests, problems := b.seen()
	require.Equal(t, []string{address}, requests)
	require.Empty(t, problems)
}

// overlaps lists the pairs of a figure's labels that cover each other, by the
// browser's own measure. A line's box is taller than its letters.
const overlaps = `[...document.querySelectorAll("svg")].flatMap((svg) => {
	const labels = [...svg.querySelectorAll("text")].map((e) => [e.textContent, e.getBoundingClientRect()]);
	return labels.flatMap(([name, a], i) => labels.slice(0, i)
		.filter(([, b]) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1)
		.map(([other]) => name + " / " + other));
})`

func TestReport(t *testing.T) {
	services := slices.Clone(sample.Catalog().Services())
	maps, _ := sample.Catalog().Index("google-maps")
	services[maps].Name, services[maps].Category = markup, markup
	cat, err := catalog.New(services, sample.Catalog().Compositions())
	require.NoError(t, err)
	b, address := openReport(t, cat, 1200)

	// Markup stays text.
	assert.Zero(t, evaluate[int](b, `document.querySelectorAll("#made").length`))
	assert.Equal(t, []string{markup}, b.texts("h1"))
	assert.Equal(t, markup, b.texts(".bars span")[0])
	assert.Equal(t, markup, b.texts("#list strong")[0])
	assert.True(t, slices.ContainsFunc(b.texts("#evolution text"), func(label string) bool { return strings.Contains(label, "</script><u") }))
	assert.Empty(t, b.texts(".missing"))
	assert.Empty(t, evaluate[[]string](b, overlaps))

	// Hovering over a drawn dot names its service, and a click lists its cluster.
	spot := evaluate[[2]float64](b, fmt.Sprintf(`map.scrollIntoView();
		((r, i) => [r.left + data.x[i] * r.width, r.top + data.y[i] * r.height])(map.getBoundingClientRect(), %d)`, maps))
	assert.True(t, evaluate[bool](b, fmt.Sprintf(`document.elementsFromPoint(%f, %f).some((e) => e.style.fillOpacity > 0 && e.getAttribute("d").includes("A"))`, spot[0], spot[1])))
	b.run(chromedp.MouseEvent(chromedp.MouseMoved, spot[0], spot[1]), chromedp.WaitVisible(chromedp.CSS("#tip strong")))
	assert.Equal(t, []string{markup}, b.texts("#tip strong"))
	b.run(chromedp.MouseClickXY(spot[0], spot[1]))
	assert.Contains(t, b.texts("#list strong"), "GeoNames")
	assert.NotContains(t, b.texts("#list strong"), "Twitter")

	// A click on open water lists everything again, and typing narrows that.
	corner := evaluate[[2]float64](b, `((r) => [r.left + 2, r.top + 2])(map.getBoundingClientRect())`)
	b.run(chromedp.MouseClickXY(corner[0], corner[1]), chromedp.Click(chromedp.CSS("#more")))
	assert.Greater(t, len(b.texts("#list li")), 100)
	b.run(chromedp.SendKeys(chromedp.CSS("#search"), "TOUR dates"))
	assert.Equal(t, []string{"Songkick", "Bandsintown"}, b.texts("#list strong"))
	assert.Equal(t, []string{fmt.Sprintf("2 of %d services", len(services))}, b.texts("#found"))

	b.run(chromedp.EmulateViewport(375, 800))
	assert.Equal(t, 375, evaluate[int](b, "document.documentElement.scrollWidth"))
	assert.Empty(t, evaluate[[]string](b, overlaps))
	requireQuiet(t, b, address)
}

func TestProgrammableWebIsLegible(t *testing.T) {
	dataset.Slow(t)
	cat, err := catalog.Load(dataset.Path(t, "programmableweb", "services.jsonl"), dataset.Path(t, "programmableweb", "compositions.jsonl"))
	require.NoError(t, err)
	b, address := openReport(t, cat, 1200)
	assert.Empty(t, evaluate[[]string](b, overlaps))
	b.run(chromedp.EmulateViewport(375, 800))
	assert.Equal(t, 375, evaluate[int](b, "document.documentElement.scrollWidth"))
	assert.Empty(t, evaluate[[]string](b, overlaps))
	requireQuiet(t, b, address)
}

func TestReportWithoutAMapStillSearches(t *testing.T) {
	cat, err := catalog.New([]catalog.Service{{ID: "Météo"}, {ID: "b"}}, nil)
	require.NoError(t, err)
	b, address := openReport(t, cat, 375)
	assert.Contains(t, b.texts("#clusters .missing")[0], "no map")
	b.run(chromedp.SendKeys(chromedp.CSS("#search"), "meteo"))
	assert.Equal(t, []string{"Météo"}, b.texts("#list strong"))
	requireQuiet(t, b, address)
}

// The other tests would pass if the browser's complaints went unheard.
func TestErrorsAndRequestsAreNoticed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "broken.html")
	require.NoError(t, os.WriteFile(path, []byte(`<img src="absent.png"><script>undefinedName</script>`), 0o600))
	requests, problems := open(t, "file://"+filepath.ToSlash(path), 800).seen()
	assert.Len(t, requests, 2)
	assert.Contains(t, strings.Join(problems, "\n"), "Uncaught")
}
