package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec/loader"
)

// specFlags name the specs that join a catalogue.
type specFlags struct {
	Specs        []string `sep:"none" placeholder:"PATH" help:"A WSDL, OpenAPI or MCP file, or a folder of them. It may repeat."`
	PerOperation bool     `help:"Make each operation of a spec an entry, with the id SERVICE#NAME."`
	referenceFlags
}

// referenceFlags say where the references in specs may lead.
type referenceFlags struct {
	SpecRoot   string   `group:"Reading files" placeholder:"FOLDER" help:"The folder that references in specs may not leave (default: the folder given, or the one above a lone file's)."`
	SpecMirror []string `group:"Reading files" sep:"none" placeholder:"URL=PATH" help:"Read what starts with URL from PATH, inside that folder. Nothing is ever fetched."`
}

func (f *referenceFlags) read(ctx context.Context, paths []string, progress func(done, total int)) (loader.Result, error) {
	cfg := loader.Config{Root: f.SpecRoot, Mirrors: map[string]string{}, Progress: progress}
	for _, mirror := range f.SpecMirror {
		at := strings.LastIndexByte(mirror, '=') // A URL may end in "?xsd=1".
		if at < 1 {
			return loader.Result{}, wrongCall("--spec-mirror takes URL=PATH, not %q", mirror)
		}
		cfg.Mirrors[mirror[:at]] = mirror[at+1:]
	}
	return loader.Load(ctx, paths, cfg)
}

// entries reads specs, joins them to a catalogue's rows, and prints their warnings.
func (f *specFlags) entries(ctx context.Context, con *console, rows []catalog.Service, paths []string) ([]catalog.Service, error) {
	read, err := f.read(ctx, paths, con.progress("reading specs"))
	if err != nil {
		return nil, err
	}
	con.warn(read.Warnings)
	services := loader.Merge(rows, read.Services)
	if f.PerOperation {
		services = loader.PerOperation(services)
	}
	return services, nil
}

// open reads the catalogue of two sources and the specs.
func (f *specFlags) open(ctx context.Context, con *console, services, compositions catalog.Source) (*catalog.Catalog, error) {
	if len(f.Specs) == 0 {
		if f.PerOperation {
			return nil, wrongCall("--per-operation needs --specs")
		}
		return interruptible(ctx, func() (*catalog.Catalog, error) { return catalog.Open(services, compositions) })
	}
	var rows []catalog.Service
	if services.Path != "" {
		var err error
		if rows, err = catalog.ReadServices(services); err != nil {
			return nil, err
		}
	}
	entries, err := f.entries(ctx, con, rows, f.Specs)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "%s: the specs have no operation", strings.Join(f.Specs, ", "))
	}
	return catalog.Open(catalog.Source{}, compositions, entries...)
}
