package discovery

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/directory"
	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/rank/boost"
	"github.com/svcmine/svcmine/text"
)

// Config holds the settings of [Build]. Its zero value gives the best answers
// that the catalogue allows.
type Config struct {
	// Plugins holds the caller's own tokenizer and embeddings. Default: none.
	Plugins Plugins
	// Matching holds an ontology and weights for [Index.Match]. Default: none, and the shipped weights.
	Matching Matching
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the build advances.
	Progress func(done, total int)
}

// Index answers questions about one catalogue. It never changes and is safe
// for concurrent use; [Index.With] and [Index.Where] return new ones that share its memory.
type Index struct {
	services *directory.Directory
	history  *history.History
	meanings embeddings
	ranker   *boost.Model // Nil where the history was too short to improve on the blend.
	reliance float64      // What the blend of a search multiplies the history's signals by.
	specs    specIndex

	plugins         Plugins
	customTokenizer bool
	filters         []Filter
	warnings        []error
}

// Build indexes a catalogue and learns from its compositions how to rank. A nil
// catalogue gives an empty index, for [Index.With] to fill.
func Build(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Index, error) {
	var all Changes
	if cat != nil {
		all = Changes{Services: cat.Services(), Compositions: cat.Compositions()}
	}
	empty := &Index{
		services:        &directory.Directory{},
		history:         &history.History{},
		reliance:        1,
		specs:           newSpecIndex(cfg.Matching),
		plugins:         cfg.Plugins,
		customTokenizer: cfg.Plugins.Tokenizer != nil,
	}
	report := progress.Func(cfg.Progress)
	report.Report(0, 1000)
	x, err := empty.with(ctx, all, cfg.Workers)
	if err != nil {
		return nil, err
	}
	if x.history, err = x.history.Train(ctx, x.analyzer(), cfg.Seed, cfg.Workers); err != nil {
		return nil, err
	}
	if err := x.learn(ctx, cfg, report.Span(10, 100)); err != nil {
		return nil, err
	}
	report.Report(1000, 1000)
	return x, nil
}

func (x *Index) analyzer() text.Analyzer { return text.Analyzer{Tokenizer: x.plugins.Tokenizer} }

// Size counts the services that the index may return, and the compositions.
func (x *Index) Size() (services, compositions int) {
	for number := range int32(x.services.Numbers()) {
		if x.visible(number) {
			services++
		}
	}
	return services, x.history.Len()
}

// Service returns the record of a service that the index may return. Its tags
// and other parts are the index's own memory and must not be changed.
func (x *Index) Service(id string) (catalog.Service, bool) {
	if number, ok := x.services.Number(id); ok && x.visible(number) {
		return *x.services.Service(number), true
	}
	return catalog.Service{}, false
}

// Find returns the record of the service that has the reference as its id, or
// else as its name, give or take letter case, punctuation and a final "API". The
// error is a [fault.ErrUnknown] if there is none, or more than one.
func (x *Index) Find(reference string) (catalog.Service, error) {
	number, err := x.find(reference, x.visible)
	if err != nil {
		return catalog.Service{}, err
	}
	return *x.services.Service(number), nil
}

// Catalog returns the services that the index may return, and its compositions,
// which in a view name no others. Pass it to [Build] to learn afresh after many updates.
func (x *Index) Catalog() (*catalog.Catalog, error) { return x.catalog(x.visible) }

func (x *Index) catalog(keep func(number int32) bool) (*catalog.Catalog, error) {
	services := make([]catalog.Service, 0, x.services.Numbers())
	for number := range int32(x.services.Numbers()) {
		if keep(number) {
			services = append(services, *x.services.Service(number))
		}
	}
	// Resolved in a second step, since New would take a catalogue with no
	// services to mean those that the compositions name.
	cat, err := catalog.New(services, nil)
	if err != nil {
		return nil, err
	}
	var compositions []catalog.Composition
	for _, r := range x.history.Records() {
		c := *r.Composition
		if len(x.filters) > 0 {
			c.Services = slices.DeleteFunc(slices.Clone(c.Services), func(id string) bool { _, ok := cat.Index(id); return !ok })
		}
		compositions = append(compositions, c)
	}
	return cat.WithCompositions(compositions)
}

// Warnings returns a [fault.ErrUnknown] for each time that a composition in the
// latest [Build] or [Index.With] named a service that the index lacks.
func (x *Index) Warnings() []error { return slices.Clone(x.warnings) }
