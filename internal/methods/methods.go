// Package methods is the command line's table of --method names.
package methods

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/catalog"
)

// Default names the method that is used when none is given.
const Default = "default"

// Model is a fitted method. The questions that it serves are the interfaces of
// package eval that it satisfies.
type Model interface{ Save(path string) error }

// RunSettings holds the flags that every method takes. The tags are for the flag parser.
type RunSettings struct {
	Seed     uint64                `help:"Seed of the random streams."`
	Workers  int                   `help:"Goroutines to use; it never changes the result (default: every core)."`
	Progress func(done, total int) `kong:"-"`
}

// Settings holds the flags of all the methods that `build` offers.
type Settings struct {
	RunSettings
	TopicSettings
	RuleSettings
	VectorSettings
	MatchSettings
}

// Method is a method that `build` offers.
type Method = Row[Model, Settings]

// Methods is a table of them.
type Methods = Table[Model, Settings]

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

// All returns every method that `build` offers.
func All() Methods {
	return slices.Concat(searchMethods(), completionMethods(), factorMethods(), matchMethods())
}

// Where returns the methods that pass one of the tests, such as [Serves].
func Where(tests ...func(Method) bool) Methods {
	return slices.DeleteFunc(All(), func(m Method) bool {
		return !slices.ContainsFunc(tests, func(test func(Method) bool) bool { return test(m) })
	})
}

// Serves reports whether a method's models satisfy Q, such as eval.Searcher.
func Serves[Q any](m Method) bool {
	_, ok := m.blank.(Q)
	return ok
}

// Load opens the model of any method that `build` offers. The method
// returned is the first whose models are of that kind.
func Load(path string) (Model, Method, error) {
	return All().load(path, "answers no query; make one with `svcmine build`")
}
