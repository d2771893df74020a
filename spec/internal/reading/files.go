package reading

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
)

// Main parses the document itself.
func Main[T any](j *Job, parse func(j *Job, name string, data []byte) (T, error)) (T, error) {
	if j.source.Data == nil {
		return Open(j, j.source.Name, parse)
	}
	if len(j.source.Data) > spec.MaxFileSize {
		var none T
		return none, j.Locate(Place{File: j.source.Name}, errTooLarge)
	}
	return parse(j, j.source.Name, j.source.Data)
}

// Open parses the file with a name that [Job.Resolve] gave.
func Open[T any](j *Job, name string, parse func(j *Job, name string, data []byte) (T, error)) (T, error) {
	data, err := j.read(name)
	if err != nil {
		var none T
		return none, j.Locate(Place{File: name}, err)
	}
	return parse(j, name, data)
}

func (j *Job) read(name string) ([]byte, error) {
	switch j.files++; {
	case j.source.FS == nil:
		return nil, fault.Errorf(fault.ErrEmpty, "the document was given without a folder in which to look")
	case j.files > spec.MaxFiles || j.Spent():
		return nil, fault.Errorf(fault.ErrLimit, "a document may draw in at most %d files and %d MiB", spec.MaxFiles, spec.MaxSize>>20)
	}
	data, err := ReadFile(j.source.FS, name)
	j.size = min(j.size+len(data), spec.MaxSize)
	return data, err
}

// Count returns how often the marks occur in data.
func Count(data []byte, marks ...string) (n int) {
	for _, mark := range marks {
		n += bytes.Count(data, []byte(mark))
	}
	return n
}

// Admit counts the items of a file against [spec.MaxItems] before it is parsed,
// since a parsed item takes a hundred times the bytes that mark it.
func (j *Job) Admit(name string, items int) error {
	if items += j.items; items > spec.MaxItems {
		return j.Errorf(Place{File: name}, fault.ErrLimit, "the document has more than the limit of %d lines, tags or values", spec.MaxItems)
	}
	j.items = items
	return nil
}

var errTooLarge = fault.Errorf(fault.ErrLimit, "the file is larger than the limit of %d MiB", spec.MaxFileSize>>20)

// ReadFile reads a regular file of at most [spec.MaxFileSize] bytes. Its errors
// do not name the file.
func ReadFile(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular(): // Opening a pipe could block for ever.
		return nil, fault.Errorf(fault.ErrFormat, "not a regular file")
	case info.Size() > spec.MaxFileSize:
		return nil, errTooLarge
	}
	data, err := fs.ReadFile(fsys, name)
	return data, Cause(err)
}

// ReadAll reads at most [spec.MaxFileSize] bytes.
func ReadAll(r io.Reader) ([]byte, error) {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > spec.MaxFileSize {
			return nil, errTooLarge
		}
	}
	data, err := io.ReadAll(io.LimitReader(r, spec.MaxFileSize+1))
	if len(data) > spec.MaxFileSize {
		return nil, errTooLarge
	}
	return data, Cause(err)
}

// Cause strips the operation and the path from an error of the file system.
func Cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

var absolute = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]*:|/)`)

// ErrAbsolute is what [Job.Resolve] says of a location that no mirror covers.
var ErrAbsolute = errors.New("URLs and absolute paths are never opened; map it to a local copy")

// Schema returns the name of the file that stands for a namespace, or "".
func (j *Job) Schema(importer, namespace string) string {
	if j.source.Schema == nil || namespace == "" {
		return ""
	}
	return j.source.Schema(importer, namespace)
}

// Resolve returns the name of the file that location means in the file from.
func (j *Job) Resolve(from, location string) (string, error) {
	location, _, _ = strings.Cut(strings.TrimSpace(location), "#")
	dir, longest := path.Dir(from), 0
	for start, mirror := range j.source.Mirrors {
		if len(start) > longest && strings.HasPrefix(location, start) {
			dir, longest = mirror, len(start)
		}
	}
	location = strings.ReplaceAll(Unescape(location[longest:]), `\`, "/")
	if longest == 0 && absolute.MatchString(location) {
		return "", ErrAbsolute
	}
	name := path.Join(dir, location)
	if !fs.ValidPath(name) {
		return "", errors.New("it lies outside the root folder")
	}
	return name, nil
}

// Unescape decodes the percent escapes of a reference. A percent sign that
// starts none means that the author did not escape it.
func Unescape(reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		return plain
	}
	return reference
}

// Decode turns text that starts with a byte-order mark into UTF-8 without one,
// and reports whether it did.
func Decode(data []byte) ([]byte, bool) {
	if !bytes.HasPrefix(data, []byte("\uFEFF")) && !bytes.HasPrefix(data, []byte{0xFF, 0xFE}) && !bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return data, false
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return data, false
	}
	return decoded, true
}
