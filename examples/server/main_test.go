package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
)

var silent = slog.New(slog.DiscardHandler)

func listen(t *testing.T) (listener net.Listener, url string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener, "http://" + listener.Addr().String()
}

// start runs a server until the test ends, and returns its URL.
func start(t *testing.T, set settings) string {
	t.Helper()
	listener, url := listen(t)
	stopped := make(chan error)
	go func() { stopped <- run(t.Context(), listener, set, silent) }()
	t.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		assert.NoError(t, <-stopped)
	})
	return url
}

func get(t *testing.T, url string) (code int, body string) {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Error(err)
		return 0, ""
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		t.Error(err)
	}
	return response.StatusCode, string(data)
}

// search returns the ids that a request finds. Any goroutine may call it.
func search(t *testing.T, url, query string) (ids []string) {
	t.Helper()
	code, body := get(t, url+"/api/search?"+query)
	var found answer
	if err := json.Unmarshal([]byte(body), &found); err != nil || code != http.StatusOK {
		t.Errorf("status %d: %s", code, body)
	}
	for _, h := range found.Hits {
		ids = append(ids, h.ID)
	}
	return ids
}

// forecaster returns an index of one service.
func forecaster(t *testing.T, id string, plugins discovery.Plugins) *discovery.Index {
	t.Helper()
	cat, err := catalog.New([]catalog.Service{{ID: id, Description: "weather"}}, nil)
	require.NoError(t, err)
	index, err := discovery.Build(t.Context(), cat, discovery.Config{Plugins: plugins})
	require.NoError(t, err)
	return index
}

func TestAPIOnTheSample(t *testing.T) {
	url := start(t, settings{})
	assert.Equal(t, []string{"songkick"}, search(t, url, "q=Songkick&top=1"))
	assert.Len(t, search(t, url, "q=map"), 10)
	assert.NotContains(t, search(t, url, "with=stripe&top=100"), "stripe")
	assert.Equal(t, []string{"bing-maps"}, search(t, url, "q=map&with=Stripe&category=mapping&tag=aerial"))

	for _, c := range []struct {
		path string
		code int
		body string
	}{
		{"/", 200, "<title>Service search"},
		{"/api/status", 200, `"services":165`},
		{"/api/search?q=Songkick", 200, `"name":"Songkick"`},
		{"/api/search?q=concerts", 200, `"signal":"words"`},
		{"/api/search?q=zzqxw", 200, `{"hits":[]}`},
		{"/api/search?with=zzqxw", 404, "no service"},
		{"/api/search?q=+", 400, "give a need"},
		{"/api/search?q=%zz", 400, "invalid URL escape"},
		{"/api/search?q=map&top=0", 400, "from 1 to 100"},
		{"/api/search?q=map&top=101", 400, "from 1 to 100"},
		{"/api/search?q=map&top=ten", 400, "from 1 to 100"},
		{"/api/search?q=" + strings.Repeat("a", maxTextBytes+1), 400, "at most 4096 bytes"},
		{"/api/search?q=map" + strings.Repeat("&with=stripe", maxRepeats+1), 400, "at most 50 times"},
		{"/api/search?q=" + strings.Repeat("a", 2*maxHeaderBytes), 431, "Too Large"},
	} {
		code, body := get(t, url+c.path)
		assert.Equal(t, c.code, code, "%.60s", c.path)
		assert.Contains(t, body, c.body, "%.60s", c.path)
	}
}

func TestOwnFiles(t *testing.T) {
	file := filepath.Join(t.TempDir(), "services.csv")
	require.NoError(t, os.WriteFile(file, []byte("name,description\nRainy,Forecasts the weather\n"), 0o600))
	assert.Equal(t, []string{"Rainy"}, search(t, start(t, settings{services: file}), "q=weather"))

	listener, _ := listen(t)
	for message, set := range map[string]settings{
		"not both":     {model: file, services: file},
		"-poll":        {model: file},
		"services.csv": {model: file, poll: time.Second},
		"absent.csv":   {services: "absent.csv"},
	} {
		assert.ErrorContains(t, run(t.Context(), listener, set, silent), message)
	}
}

func TestStaysLocal(t *testing.T) {
	assert.True(t, netip.MustParseAddrPort(defaultAddr).Addr().IsLoopback())
	url := start(t, settings{})
	for host, want := range map[string]int{"localhost:8080": 200, "[::1]:8080": 200, "127.0.0.1": 200, "other.example": 403, "localhost.example:8080": 403} {
		request, err := http.NewRequest(http.MethodGet, url+"/api/status", nil)
		require.NoError(t, err)
		request.Host = host // Only the header changes; the request still goes to the test's server.
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Equal(t, want, response.StatusCode, host)
	}
}

func TestSwapsModelsWithoutDroppingRequests(t *testing.T) {
	model := filepath.Join(t.TempDir(), "live.model")
	require.NoError(t, forecaster(t, "first", discovery.Plugins{}).Save(model))
	url := start(t, settings{model: model, poll: time.Millisecond})

	var clients sync.WaitGroup
	var done atomic.Bool
	defer clients.Wait()
	defer done.Store(true)
	for range 4 {
		clients.Go(func() {
			for !done.Load() && assert.Len(t, search(t, url, "q=weather"), 1) {
				time.Sleep(100 * time.Microsecond)
			}
		})
	}
	for n := range 10 {
		id := fmt.Sprint("version-", n)
		require.NoError(t, forecaster(t, id, discovery.Plugins{}).Save(model))
		require.Eventually(t, func() bool { return strings.Join(search(t, url, "q=weather"), " ") == id }, time.Minute, time.Millisecond)
	}
}

func TestABadModelLeavesTheOldOneServing(t *testing.T) {
	model := filepath.Join(t.TempDir(), "live.model")
	require.NoError(t, forecaster(t, "first", discovery.Plugins{}).Save(model))
	var live liveIndex
	for _, want := range []bool{true, false} {
		swapped, err := live.refresh(t.Context(), model)
		require.NoError(t, err)
		require.Equal(t, want, swapped)
	}
	first := live.Load()
	refused := func(kind error) {
		_, err := live.refresh(t.Context(), model)
		require.ErrorIs(t, err, kind)
		require.Same(t, first, live.Load())
	}
	require.NoError(t, os.Truncate(model, 100))
	refused(fault.ErrFormat)
	require.NoError(t, forecaster(t, "second", discovery.Plugins{Tokenizer: strings.Fields}).Save(model))
	refused(fault.ErrUnsupported)
	require.NoError(t, os.Remove(model))
	refused(os.ErrNotExist)
}

func TestShutdownFinishesRequestsUnderWay(t *testing.T) {
	listener, url := listen(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var finished atomic.Bool
	slow := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		stop()
		time.Sleep(50 * time.Millisecond)
		_, _ = fmt.Fprint(w, "cancelled: ", r.Context().Err() != nil)
		finished.Store(true)
	})
	var client sync.WaitGroup
	defer client.Wait()
	client.Go(func() {
		_, body := get(t, url)
		assert.Equal(t, "cancelled: false", body)
	})
	require.NoError(t, serve(ctx, listener, slow))
	assert.True(t, finished.Load())
}

func TestASlowAnswerTimesOut(t *testing.T) {
	index := forecaster(t, "first", discovery.Plugins{})
	synctest.Test(t, func(t *testing.T) {
		response := httptest.NewRecorder()
		slow := func() *discovery.Index { time.Sleep(2 * answerTimeout); return index }
		newHandler(slow, silent).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/api/search?q=weather", nil))
		assert.Equal(t, http.StatusServiceUnavailable, response.Code)
		assert.JSONEq(t, `{"error":"the answer took too long"}`, response.Body.String())
		time.Sleep(2 * answerTimeout) // The abandoned handler must end inside the test.
	})
}
