package loader

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// folder is the part of a root whose files are read.
type folder struct {
	fsys  fs.FS
	dir   string // The root's name in messages.
	start string // The folder's path in fsys.
	cfg   Config
}

// document is the outcome of reading one file.
type document struct {
	name     string
	service  *spec.Service
	err      error
	warnings []error
	imports  []string
}

func (f folder) load(ctx context.Context) (Result, error) {
	documents, err := f.list(ctx)
	if err != nil {
		return Result{}, err
	}
	var reporting sync.Mutex
	done, schemas := 0, schemasBeside(f.fsys)
	err = parallel.For(ctx, f.cfg.Workers, len(documents), func(_, i int) error {
		if documents[i].err == nil {
			f.read(&documents[i], schemas)
		}
		reporting.Lock()
		defer reporting.Unlock()
		done++
		progress.Func(f.cfg.Progress).Report(done, len(documents))
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	result := f.gather(documents)
	if len(result.Services) == 0 {
		const named = 5
		err := fault.Errorf(fault.ErrEmpty, "the folder holds no WSDL, OpenAPI or MCP document that can be read")
		return Result{}, errors.Join(append([]error{f.locate(f.start, err)}, result.Warnings[:min(named, len(result.Warnings))]...)...)
	}
	return result, nil
}

func (f folder) locate(name string, err error) error {
	return &fault.FileError{File: filepath.Join(f.dir, name), Err: reading.Cause(err)}
}

// list finds the files to read. Hidden files and folders are passed over.
func (f folder) list(ctx context.Context) ([]document, error) {
	var documents []document
	err := fs.WalkDir(f.fsys, f.start, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			documents = append(documents, document{name: name, err: f.locate(name, err)})
		case name != f.start && strings.HasPrefix(entry.Name(), "."):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type() == fs.ModeSymlink && !f.leadsToFile(name):
			err := fault.Errorf(fault.ErrFormat, "a link is followed only to a file inside the root folder")
			documents = append(documents, document{name: name, err: f.locate(name, err)})
		case !entry.IsDir() && candidate(f.fsys, name):
			documents = append(documents, document{name: name})
		}
		return ctx.Err()
	})
	return documents, err
}

func (f folder) leadsToFile(name string) bool {
	info, err := fs.Stat(f.fsys, name)
	return err == nil && !info.IsDir()
}

func (f folder) read(d *document, schemas func(importer, namespace string) string) {
	data, err := reading.ReadFile(f.fsys, d.name)
	if err != nil {
		d.err = f.locate(d.name, err)
		return
	}
	d.service, d.err = parse(spec.Source{
		Name: d.name, Data: data, Dir: f.dir, Mirrors: f.cfg.Mirrors, Schema: schemas,
		FS:   watched{f.fsys, func(name string) error { d.imports = append(d.imports, name); return nil }},
		Warn: func(warning error) { d.warnings = append(d.warnings, warning) },
	})
}

// gather keeps the services. A file that others import, and that has no
// operations of its own, is only a part of them.
func (f folder) gather(documents []document) Result {
	imported := map[string]bool{}
	for _, d := range documents {
		for _, name := range d.imports {
			imported[name] = true
		}
	}
	var result Result
	warned := map[string]bool{} // A fault in a shared schema is met once for each importer.
	for _, d := range documents {
		own := d.err == nil && slices.ContainsFunc(d.service.Operations, func(op spec.Operation) bool { return !op.Imported })
		switch {
		case imported[d.name] && !own && (d.err == nil || errors.Is(d.err, fault.ErrUnsupported)):
			continue
		case d.err != nil:
			d.warnings = []error{d.err}
		default:
			result.Services = append(result.Services, entry(strings.TrimPrefix(d.name, f.start+"/"), d.service))
		}
		for _, warning := range d.warnings {
			if text := warning.Error(); !warned[text] {
				result.Warnings, warned[text] = append(result.Warnings, warning), true
			}
		}
	}
	return result
}
