package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startServer runs examples/server on a free port of loopback, and returns its URL.
func startServer(t *testing.T, args ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "server.exe")
	output, err := exec.Command("go", "-C", "..", "build", "-o", program, "./examples/server").CombinedOutput()
	require.NoError(t, err, string(output))

	server := exec.CommandContext(t.Context(), program, append(args, "-addr", "127.0.0.1:0")...)
	log, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The test's context has killed it.
	for lines := bufio.NewScanner(log); lines.Scan(); t.Log(lines.Text()) {
		if _, url, found := strings.Cut(lines.Text(), "url="); found {
			return url
		}
	}
	require.FailNow(t, "the server did not start")
	return ""
}

// await waits until the elements that a selector matches have these texts.
func (b *tab) await(selector string, want ...string) {
	b.t.Helper()
	for deadline := time.Now().Add(time.Minute); fmt.Sprint(b.texts(selector)) != fmt.Sprint(want); time.Sleep(20 * time.Millisecond) {
		require.True(b.t, time.Now().Before(deadline), "%s has %q, not %q", selector, b.texts(selector), want)
	}
}

func TestSearchPage(t *testing.T) {
	findChromium(t)
	quoted, err := json.Marshal(markup)
	require.NoError(t, err)
	services, compositions := filepath.Join(t.TempDir(), "services.jsonl"), filepath.Join(t.TempDir(), "apps.jsonl")
	require.NoError(t, os.WriteFile(services, fmt.Appendf(nil, `{"id":"a&b=c","name":%[1]s,"description":%[1]s,"category":%[1]s,"tags":["atlas"]}
{"id":"gigs","name":"Gigs","description":"Lists concerts."}`, quoted), 0o600))
	require.NoError(t, os.WriteFile(compositions, fmt.Appendf(nil, `{"id":%s,"services":["a&b=c","gigs"]}`, quoted), 0o600))
	address := startServer(t, "-services", services, "-compositions", compositions)
	b := open(t, address, 375)

	// Typing searches, and markup stays text.
	b.run(chromedp.SendKeys(chromedp.CSS("#need"), "atlas"))
	b.await("#hits strong", markup)
	assert.Equal(t, []string{markup, markup}, b.texts("#hits .category, #hits .description"))

	// Choosing a service shows what goes with it, and why.
	evaluate[string](b, `document.getElementById("need").value = ""`)
	b.run(chromedp.Click(chromedp.CSS("#hits button")))
	b.await("#hits strong", "Gigs")
	assert.Equal(t, []string{markup}, b.texts("#chosen button"))
	assert.Contains(t, b.texts("#hits .why")[0], markup)
	assert.Zero(t, evaluate[int](b, `document.querySelectorAll("#made").length`))
	assert.Equal(t, 375, evaluate[int](b, "document.documentElement.scrollWidth"))

	b.run(chromedp.Click(chromedp.CSS("#chosen button")), chromedp.SendKeys(chromedp.CSS("#need"), "zzqxw"))
	b.await("#message, #hits li, #chosen button", "Nothing matches.")

	requests, problems := b.seen()
	assert.Empty(t, problems)
	assert.Contains(t, requests, address+"api/search?q=atlas")
	for _, request := range requests {
		assert.True(t, strings.HasPrefix(request, address), request)
	}
}
