package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/rank"
)

// The limits of one request. No route reads a body.
const (
	maxHeaderBytes = 32 << 10 // The URL counts as a header.
	maxTextBytes   = 4 << 10
	maxRepeats     = 50
	maxTop         = 100
	answerTimeout  = 5 * time.Second
)

//go:embed page
var files embed.FS

type api struct {
	index func() *discovery.Index // Call it once a request, so that one index gives the whole answer.
	log   *slog.Logger
}

func newHandler(index func() *discovery.Index, log *slog.Logger) http.Handler {
	a := api{index, log}
	page, _ := fs.Sub(files, "page") // It fails only on an invalid path.
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /api/search", a.search)
	mux.HandleFunc("GET /api/status", a.status)
	timed := http.TimeoutHandler(mux, answerTimeout, `{"error":"the answer took too long"}`)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		timed.ServeHTTP(w, r)
	})
}

// localOnly refuses requests made to another host's name. Without it, a web page
// could point its own name at 127.0.0.1 and read the catalogue through the browser.
func localOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host := (&url.URL{Host: r.Host}).Hostname()
		if ip, _ := netip.ParseAddr(host); !ip.IsLoopback() && !strings.EqualFold(host, "localhost") {
			reply(w, http.StatusForbidden, failure{"this server answers only to localhost and loopback addresses"})
			return
		}
		next.ServeHTTP(w, r)
	})
}

type (
	answer struct {
		Hits []hit `json:"hits"`
	}
	hit struct {
		rank.Hit
		Name        string `json:"name,omitempty"`
		Description string `json:"description,omitempty"`
		Category    string `json:"category,omitempty"`
	}
	status struct {
		Services     int `json:"services"`
		Compositions int `json:"compositions"`
	}
	failure struct {
		Error string `json:"error"`
	}
)

// search answers GET /api/search?q=TEXT&with=ID&tag=T&category=C&top=N.
func (a api) search(w http.ResponseWriter, r *http.Request) {
	req, err := parse(r.URL.RawQuery)
	if err != nil {
		reply(w, http.StatusBadRequest, failure{err.Error()})
		return
	}
	index := a.index() // To check permissions, add Where(discovery.Filter{Keep: ...}) here.
	for _, chosen := range req.query.Chosen {
		if _, err := index.Find(chosen); err != nil {
			reply(w, http.StatusNotFound, failure{err.Error()})
			return
		}
	}
	hits, err := index.Where(req.filter).Recommend(r.Context(), req.query, discovery.Options{Top: req.top, Explain: true})
	if err != nil {
		if r.Context().Err() == nil { // Otherwise nobody is waiting.
			a.log.Error("search failed", "error", err)
		}
		reply(w, http.StatusInternalServerError, failure{"the search failed"})
		return
	}
	found := answer{Hits: make([]hit, len(hits))}
	for i, h := range hits {
		service, _ := index.Service(h.ID)
		found.Hits[i] = hit{h, service.Name, service.Description, service.Category}
	}
	reply(w, http.StatusOK, found)
}

// status answers GET /api/status, which also serves as a check of readiness.
func (a api) status(w http.ResponseWriter, _ *http.Request) {
	var s status
	s.Services, s.Compositions = a.index().Size()
	reply(w, http.StatusOK, s)
}

type request struct {
	query  discovery.Query
	filter discovery.Filter
	top    int
}

func parse(rawQuery string) (request, error) {
	values, err := url.ParseQuery(rawQuery)
	req := request{
		query:  discovery.Query{Text: strings.TrimSpace(values.Get("q")), Chosen: values["with"]},
		filter: discovery.Filter{Tags: values["tag"], Categories: values["category"]},
	}
	switch {
	case err != nil:
		return req, err
	case req.query.Text == "" && len(req.query.Chosen) == 0:
		return req, errors.New("give a need as q, services as with, or both")
	case len(req.query.Text) > maxTextBytes:
		return req, fmt.Errorf("q may have at most %d bytes", maxTextBytes)
	case max(len(req.query.Chosen), len(req.filter.Tags), len(req.filter.Categories)) > maxRepeats:
		return req, fmt.Errorf("with, tag and category may each repeat at most %d times", maxRepeats)
	case !values.Has("top"):
		return req, nil
	}
	if req.top, err = strconv.Atoi(values.Get("top")); err != nil || req.top < 1 || req.top > maxTop {
		return req, fmt.Errorf("top must be a number from 1 to %d", maxTop)
	}
	return req, nil
}

func reply[T answer | status | failure](w http.ResponseWriter, code int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(code)
	_ = json.NewEncoder(w).Encode(body) // It fails only when the client has gone.
}
