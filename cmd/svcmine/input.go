package main

import (
	"context"

	"github.com/svcmine/svcmine/catalog"
)

// catalogFlags name the files of a catalogue, and say how to read them.
type catalogFlags struct {
	Services     string `placeholder:"FILE" help:"Services, as CSV, TSV, JSON or JSON Lines."`
	Compositions string `placeholder:"FILE" help:"Past compositions: mashups, apps or requests, each with the services that it used."`
	specFlags

	ServiceColumn     []string          `group:"Reading files" sep:"none" placeholder:"FIELD=HEADING" help:"Take a service's id, name, description, tags, category or published from this column."`
	CompositionColumn []string          `group:"Reading files" sep:"none" placeholder:"FIELD=HEADING" help:"The same for compositions, which also have services."`
	DateOrder         catalog.DateOrder `group:"Reading files" enum:",dmy,mdy,ymd" default:"" placeholder:"ORDER" help:"Read 01/02/03 as dmy, mdy or ymd."`
	Encoding          string            `group:"Reading files" placeholder:"NAME" help:"The files' encoding, such as windows-1252 (default: UTF-8)."`
}

// load reads the catalogue and prints its warnings.
func (f *catalogFlags) load(ctx context.Context, con *console) (*catalog.Catalog, error) {
	if f.Services == "" && f.Compositions == "" && len(f.Specs) == 0 {
		return nil, wrongCall("give --services, --compositions or --specs")
	}
	services, err := f.source(f.Services, f.ServiceColumn)
	if err != nil {
		return nil, err
	}
	compositions, err := f.source(f.Compositions, f.CompositionColumn)
	if err != nil {
		return nil, err
	}
	cat, err := f.open(ctx, con, services, compositions)
	if err != nil {
		return nil, err
	}
	con.warn(cat.Warnings())
	return cat, nil
}

// readCompositions reads a file of compositions alone.
func (f *catalogFlags) readCompositions(ctx context.Context, path string) ([]catalog.Composition, error) {
	source, err := f.source(path, f.CompositionColumn)
	if err != nil {
		return nil, err
	}
	return interruptible(ctx, func() ([]catalog.Composition, error) { return catalog.ReadCompositions(source) })
}

func (f *catalogFlags) source(path string, columns []string) (catalog.Source, error) {
	if path == "" {
		return catalog.Source{}, nil
	}
	source := catalog.Source{Path: path, DateOrder: f.DateOrder, Encoding: f.Encoding}
	for _, column := range columns {
		if err := source.Columns.Set(column); err != nil {
			return source, wrongCall("%w", err)
		}
	}
	return source, nil
}
