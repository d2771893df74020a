// Package methods is the command line's table of --method names.
package methods

import (
	"context"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
)

// Model is a fitted method. The questions that it serves are the interfaces of
// package eval that it satisfies.
type Model interface{ Save(path string) error }

// Settings holds the flags that methods take. The tags are for the flag parser.
type Settings struct {
	Seed     uint64                `help:"Seed of the random streams."`
	Workers  int                   `help:"Goroutines to use; it never changes the result (default: every core)."`
	Progress func(done, total int) `kong:"-"`

	TopicSettings
	VectorSettings
	MatchSettings
}

// Method is one row of the table.
type Method struct {
	Name string
	Fit  func(ctx context.Context, cat *catalog.Catalog, s Settings) (Model, error)

	kind  string // As its model files state it.
	load  func(path string) (Model, error)
	blank Model // A nil model of its type, to ask which interfaces it has.
}

// row makes a Method of a package's own Fit and Load.
func row[M Model](name, kind string, load func(string) (M, error), fit func(context.Context, *catalog.Catalog, Settings) (M, error)) Method {
	return Method{
		Name:  name,
		Fit:   func(ctx context.Context, cat *catalog.Catalog, s Settings) (Model, error) { return fit(ctx, cat, s) },
		kind:  kind,
		load:  func(path string) (Model, error) { return load(path) },
		blank: *new(M),
	}
}

// Serves reports whether a method's models satisfy Q, such as eval.Searcher.
func Serves[Q any](m Method) bool {
	_, ok := m.blank.(Q)
	return ok
}

// All returns every method that `build` offers, the default first.
func All() []Method {
	return slices.Concat(searchMethods(), completionMethods(), factorMethods(), matchMethods())
}

// Names returns the names of [All].
func Names() []string {
	var names []string
	for _, m := range All() {
		names = append(names, m.Name)
	}
	return names
}

// Find returns the method with the given name, in any letter case.
func Find(name string) (Method, error) {
	for _, m := range All() {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
	}
	return Method{}, fault.Errorf(fault.ErrConfig, "there is no method %q; the methods are %s", name, strings.Join(Names(), ", "))
}

// Load opens the model of any method, and returns it with the kind that its file states.
func Load(path string) (model Model, kind string, err error) {
	if kind, err = modelfile.Kind(path); err != nil {
		return nil, "", err
	}
	for _, m := range All() {
		if m.kind == kind {
			model, err = m.load(path)
			return model, kind, err
		}
	}
	return nil, kind, &fault.FileError{File: path, Err: fault.Errorf(fault.ErrUnsupported, "a model of kind %.40q answers no query; make one with `svcmine build`", kind)}
}
