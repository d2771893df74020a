// Package loader turns files, folders and readers of WSDL, OpenAPI and MCP
// documents into catalogue services. The format is told from the contents.
//
// References never reach a network, nor a file outside the root. The root of a
// folder is that folder. The root of a lone file is the folder above its own, so
// that "../xsd/order.xsd" resolves; see [Config.Root].
package loader

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Config holds the settings of [Load] and [LoadFS]. The zero value works.
type Config struct {
	// Root is the folder that references may not leave, and must hold every path
	// given to Load. Default: the folder given or, for a lone file, the folder
	// above the file's own, without hidden files. Where that would be the home or
	// the temporary folder, or lie above one, it is the file's own folder.
	Root string
	// Mirrors maps the start of a URL to the slash-separated path inside the root
	// that stands in for it: "https://example.com/xsd/" to "vendor/xsd".
	Mirrors map[string]string
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is told how many files of a folder have been read.
	Progress func(done, total int)
}

// Result is what was read.
type Result struct {
	// Services are in the order of their paths. Each has a Spec, and that spec's
	// name and description.
	Services []catalog.Service
	// Warnings holds a [*fault.FileError] for each file or part that was left out.
	Warnings []error
}

// Load reads files and folders. A service's id is its slash-separated path in
// the folder, or the base name of a lone file.
//
// In a folder, a file that cannot be read costs a warning. A lone bad file, a
// folder with nothing readable, and two files with one id are errors.
func Load(ctx context.Context, paths []string, cfg Config) (Result, error) {
	var all Result
	origins := map[string]string{}
	for _, path := range paths {
		found, err := loadPath(ctx, path, cfg)
		if err != nil {
			return Result{}, err
		}
		all.Warnings = append(all.Warnings, found.Warnings...)
		for _, service := range found.Services {
			if first, taken := origins[service.ID]; !taken {
				all.Services, origins[service.ID] = append(all.Services, service), path
			} else if !os.SameFile(fileOf(first, service.ID), fileOf(path, service.ID)) {
				return Result{}, fault.Errorf(fault.ErrValue, "loader: %s and %s both give a service the id %q; name a folder that holds both instead", first, path, service.ID)
			}
		}
	}
	return all, nil
}

// fileOf describes the file that gave a service of a path, or is nil.
func fileOf(path, id string) fs.FileInfo {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		info, _ = os.Stat(filepath.Join(path, id))
	}
	return info
}

// LoadFS reads every document in fsys, which is also the root, as [Load] reads a folder.
func LoadFS(ctx context.Context, fsys fs.FS, cfg Config) (Result, error) {
	return folder{fsys: fsys, start: ".", cfg: cfg}.load(ctx)
}

// Read reads one document, which gets the given id. It can refer to no other file.
func Read(r io.Reader, id string) (Result, error) {
	return readOne(r, id, spec.Source{Name: id})
}

func readOne(r io.Reader, id string, source spec.Source) (Result, error) {
	var result Result
	var err error
	if source.Data, err = reading.ReadAll(r); err != nil {
		return Result{}, reading.New(source).Locate(reading.Place{File: source.Name}, err)
	}
	source.Warn = func(warning error) { result.Warnings = append(result.Warnings, warning) }
	service, err := parse(source)
	if err != nil {
		return Result{}, err
	}
	result.Services = []catalog.Service{entry(id, service)}
	return result, nil
}

func entry(id string, s *spec.Service) catalog.Service {
	return catalog.Service{ID: id, Name: s.Name, Description: s.Description, Spec: s}
}

func loadPath(ctx context.Context, path string, cfg Config) (Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return Result{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err = errors.Join(err, ctx.Err()); err != nil {
		return Result{}, err
	}
	dir, name, err := locate(path, info.IsDir(), cfg.Root)
	if err != nil {
		return Result{}, err
	}
	root, err := os.OpenRoot(dir) // Unlike os.DirFS, it also stops symbolic links.
	if err != nil && (info.IsDir() || cfg.Root != "") {
		return Result{}, err
	}
	source := spec.Source{Name: name, Dir: dir, Mirrors: cfg.Mirrors}
	if err == nil { // A lone file can be read though its folders cannot.
		defer root.Close()
		source.FS, source.Schema = root.FS(), schemasBeside(root.FS())
	}
	if info.IsDir() {
		return folder{fsys: source.FS, dir: dir, start: name, cfg: cfg}.load(ctx)
	}
	if source.FS != nil && cfg.Root == "" {
		source.FS = withoutHidden(source.FS, name)
	}
	return readOne(file, filepath.Base(path), source)
}
