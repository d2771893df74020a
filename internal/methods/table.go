package methods

import (
	"context"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
)

// Row is a method that fits models of type M with settings of type S.
type Row[M, S any] struct {
	Name string
	Fit  func(ctx context.Context, cat *catalog.Catalog, s S) (M, error)
	// Flags names the settings that it reads, other than [RunSettings].
	Flags []string

	kind  string // As its model files state it.
	load  func(path string) (M, error)
	blank M // A nil model of its type, to ask which interfaces it has.
}

// taking returns the row with more Flags.
func (r Row[M, S]) taking(flags ...string) Row[M, S] {
	r.Flags = slices.Concat(r.Flags, flags)
	return r
}

// Table lists methods, the default first.
type Table[M, S any] []Row[M, S]

// Names lists the methods for a message.
func (t Table[M, S]) Names() string {
	names := make([]string, len(t))
	for i, row := range t {
		names[i] = row.Name
	}
	return strings.Join(names, ", ")
}

// Find returns the method with the given name, in any letter case.
func (t Table[M, S]) Find(name string) (Row[M, S], error) {
	for _, row := range t {
		if strings.EqualFold(row.Name, strings.TrimSpace(name)) {
			return row, nil
		}
	}
	return Row[M, S]{}, fault.Errorf(fault.ErrConfig, "this command has no method %q; its methods are %s", name, t.Names())
}

// Choose returns the named methods, of which there must be one at least. The name "all" means every one.
func (t Table[M, S]) Choose(names []string) (chosen Table[M, S], err error) {
	if slices.Contains(names, "all") {
		return t, nil
	} else if len(names) == 0 {
		names = []string{""}
	}
	chosen = make(Table[M, S], len(names))
	for i, name := range names {
		if chosen[i], err = t.Find(name); err != nil {
			return nil, err
		}
	}
	return chosen, nil
}

// Takes reports whether any of the methods reads a flag.
func (t Table[M, S]) Takes(flag string) bool {
	return slices.ContainsFunc(t, func(row Row[M, S]) bool { return slices.Contains(row.Flags, flag) })
}

// load opens the model of any of the methods. The advice ends the error for one of another kind.
func (t Table[M, S]) load(path, advice string) (model M, row Row[M, S], err error) {
	kind, err := modelfile.Kind(path)
	if err != nil {
		return model, row, err
	}
	i := slices.IndexFunc(t, func(row Row[M, S]) bool { return row.kind == kind })
	if i < 0 {
		return model, row, &fault.FileError{File: path, Err: fault.Errorf(fault.ErrUnsupported, "a model of kind %.40q %s", kind, advice)}
	}
	model, err = t[i].load(path)
	return model, t[i], err
}
