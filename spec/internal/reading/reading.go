// Package reading holds what the readers of all formats share while they read
// one document: its files, its warnings, its budget and its unfinished types.
package reading

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
)

// MaxWarnings is the most warnings given for one document.
const MaxWarnings = 100

// Place is a line of a file, which is named by its path in the source's FS.
type Place struct {
	File string
	Line int
}

// Job is the reading of one document.
type Job struct {
	source  spec.Source
	files   int
	size    int
	items   int
	warned  map[string]bool
	types   []*spec.Type
	fills   []func()
	scalars [spec.Array + 1]*spec.Type
}

// New starts to read a document.
func New(source spec.Source) *Job { return &Job{source: source, warned: map[string]bool{}} }

// Errorf returns an error of the given kind at a place.
func (j *Job) Errorf(at Place, kind error, format string, args ...any) error {
	return j.Locate(at, fault.Errorf(kind, format, args...))
}

// Locate puts err at a place.
func (j *Job) Locate(at Place, err error) error {
	name := at.File
	if j.source.Dir != "" {
		name = filepath.Join(j.source.Dir, name)
	}
	// With the root above the working folder, "api.yaml" has become "../here/api.yaml".
	if j.source.Dir == ".." {
		if short, err := Relative(".", name); err == nil {
			name = short
		}
	}
	return &fault.FileError{File: name, Line: at.Line, Err: err}
}

// Relative returns the path from base to target, each of which may be relative.
func Relative(base, target string) (string, error) {
	base, baseErr := filepath.Abs(base)
	target, targetErr := filepath.Abs(target)
	name, err := filepath.Rel(base, target)
	return name, errors.Join(baseErr, targetErr, err)
}

// Warnf reports a part that is left out, once however often it is met.
func (j *Job) Warnf(at Place, format string, args ...any) {
	if j.source.Warn == nil || len(j.warned) > MaxWarnings {
		return
	}
	warning := j.Errorf(at, fault.ErrFormat, format, args...)
	if len(j.warned) == MaxWarnings {
		warning = j.Errorf(Place{File: j.source.Name}, fault.ErrLimit, "warnings after the first %d are not listed", MaxWarnings)
	}
	if text := warning.Error(); !j.warned[text] {
		j.warned[text] = true
		j.source.Warn(warning)
	}
}

// Spend counts one part of the tree, with its texts, against [spec.MaxSize], and
// reports whether there is still room. References can repeat a part without end.
func (j *Job) Spend(texts ...string) bool {
	const overhead = 128
	for _, text := range texts {
		j.size = min(j.size+len(text), spec.MaxSize)
	}
	j.size = min(j.size+overhead, spec.MaxSize)
	return !j.Spent()
}

// Spent reports whether the document has outgrown [spec.MaxSize].
func (j *Job) Spent() bool { return j.size >= spec.MaxSize }

// Scalar returns the shared nameless type of a kind.
func (j *Job) Scalar(kind spec.Kind) *spec.Type {
	if j.scalars[kind] == nil {
		j.scalars[kind] = &spec.Type{Kind: kind}
	}
	return j.scalars[kind]
}

// Later leaves t for [Job.Finish] to fill. So a type can refer to itself, and a
// long chain of references takes no stack.
func (j *Job) Later(t *spec.Type, fill func()) {
	j.types, j.fills = append(j.types, t), append(j.fills, fill)
}

// Finish fills the types that are waiting, and those that they lead to.
func (j *Job) Finish() error {
	for i := 0; i < len(j.fills) && j.Spend(); i++ {
		j.fills[i]()
	}
	if j.Spent() {
		return j.Errorf(Place{File: j.source.Name}, fault.ErrLimit, "with all that it refers to, the document is larger than the limit of %d MiB", spec.MaxSize>>20)
	}
	// A derived type follows its user in the list, so few passes are needed.
	for range 3 {
		for _, t := range slices.Backward(j.types) {
			for i := 0; t.Kind == spec.Any && i < len(t.Includes); i++ {
				t.Kind = t.Includes[i].Kind
			}
		}
	}
	return nil
}

// Include adds other, unless it is nil, to the types that t includes.
func Include(t, other *spec.Type) {
	if other != nil {
		t.Includes = append(t.Includes, other)
	}
}
