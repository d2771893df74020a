// Package report draws a catalogue as one HTML page that works offline: an
// overview, a map of the services in named clusters, and the topics of
// composition with their strength over time and their evolution.
//
// [Build] fits what the page needs. Each plot is also a function here, whose
// result package [chart] writes as SVG or PNG.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/secolda"
)

// Config holds the settings of [Build]. The zero value works.
type Config struct {
	// Title heads the page. Default "Service catalogue".
	Title string
	// Note stands under the title, to say where the data is from.
	Note string
	// Clusters is the number of clusters on the map. By default it is chosen from the data.
	Clusters int
	// Topics is the number of topics. The default is one for each ten services
	// that were composed with another, from 2 to 35.
	Topics int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the work advances.
	Progress func(done, total int)
}

// Report is a finished page. A section that the data cannot support says what is missing.
type Report struct {
	page  page
	plots []Plot
}

// Plot is one of a report's charts.
type Plot struct {
	Name  string // Such as "clusters"; fit for a file's name.
	Chart chart.Chart
}

// Plots returns the charts that the data supports.
func (r *Report) Plots() []Plot { return append([]Plot(nil), r.plots...) }

// Build clusters a catalogue's services, finds the topics of its compositions,
// and draws both.
func Build(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Report, error) {
	if cat == nil {
		return nil, fault.Errorf(fault.ErrEmpty, "report: there is no catalogue")
	}
	if min(cfg.Clusters, cfg.Topics) < 0 || max(cfg.Clusters, cfg.Topics) > chart.MaxRows {
		return nil, fault.Errorf(fault.ErrConfig, "report: there may be up to %d clusters and topics, not %d and %d", chart.MaxRows, cfg.Clusters, cfg.Topics)
	}
	r := &Report{page: page{Title: cmp.Or(cfg.Title, "Service catalogue"), Note: cfg.Note}}
	for _, add := range []func(context.Context, *catalog.Catalog, Config) error{r.addOverview, r.addClusters, r.addTopics} {
		if err := cmp.Or(add(ctx, cat, cfg), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Report) addClusters(ctx context.Context, cat *catalog.Catalog, cfg Config) error {
	clustering, err := discovery.Cluster(ctx, cat, discovery.ClusterConfig{
		K: cfg.Clusters, Seed: cfg.Seed, Workers: cfg.Workers, Progress: progress.Func(cfg.Progress).Span(0, 90),
	})
	if errors.Is(err, fault.ErrEmpty) {
		r.page.Map.Missing = "There is no map: it needs services with telling words in their names, descriptions or tags."
		r.page.Directory = newDirectory(cat, nil, nil, nil)
		return nil
	} else if err != nil {
		return err
	}
	m, err := ClusterMap(ctx, cat, clustering)
	if err != nil {
		return err
	}
	places, err := m.Locate()
	if err != nil {
		return err
	}
	r.page.Directory = newDirectory(cat, clustering.Groups(), clustering.Members(), places)
	r.page.Unplaced = len(cat.Services()) - len(places)
	r.page.Map, err = r.figure("clusters", m)
	return err
}

func (r *Report) addTopics(ctx context.Context, cat *catalog.Catalog, cfg Config) error {
	model, err := fitTopics(ctx, cat, cfg)
	switch {
	case errors.Is(err, fault.ErrEmpty):
		r.page.NoTopics = "There are no topics: they need compositions that use two or more services."
		return nil
	case errors.Is(err, fault.ErrLimit):
		r.page.NoTopics = fmt.Sprintf("There are no topics: %v.", err)
		return nil
	case err != nil:
		return err
	}
	r.page.Topics, r.page.Patterns = topicCards(model), patternLists(model)
	strength, lack := TopicStrength(model)
	if r.page.Strength, err = r.dated("strength", strength, lack, "compositions"); err != nil {
		return err
	}
	graph, lack := EvolutionGraph(model)
	r.page.Graph, err = r.dated("evolution", graph, lack, "compositions")
	return err
}

func fitTopics(ctx context.Context, cat *catalog.Catalog, cfg Config) (*evolution.Model, error) {
	composed, counts, err := secolda.Documents(cat)
	if err != nil {
		return nil, err
	}
	topics := cmp.Or(cfg.Topics, min(35, max(2, len(composed)/10)))
	var tokens float64
	counts.DoNonZero(func(_, _ int, n float64) { tokens += n })
	// The paper's prior weighs as much as 50 tokens, which drowns the short documents of a small catalogue.
	prior := min(50, tokens/float64(len(composed))/2)
	return evolution.Fit(ctx, cat, evolution.Config{
		Topics: topics, Alpha: prior / float64(topics),
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: progress.Func(cfg.Progress).Span(90, 100),
	})
}
