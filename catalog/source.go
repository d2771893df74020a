package catalog

import (
	"fmt"
	"io"

	"github.com/svcmine/svcmine/fault"
)

// Source is a file of records, and how to read it. The format is told from the
// contents, so Path alone is usually enough.
type Source struct {
	// Path is the file to read. If Reader is set, it is only the name in messages.
	Path string
	// Reader, unless nil, is read in place of the file.
	Reader io.Reader
	// Columns names the columns that do not have one of their usual names.
	Columns Columns
	// DateOrder settles dates such as 01/02/2024. By default a column's other
	// dates settle them, and it is an error if none does.
	DateOrder DateOrder
	// Encoding is a name such as "windows-1252" or "gbk". The default is UTF-8.
	// A byte-order mark overrides it.
	Encoding string
}

// Load reads a catalogue from two files. Either path may be empty.
func Load(servicesPath, compositionsPath string) (*Catalog, error) {
	return Open(Source{Path: servicesPath}, Source{Path: compositionsPath})
}

// Open reads a catalogue from two sources, either of which may be the zero
// Source. More services, such as those read from specs, follow those of the
// file. With no services at all, they are those that the compositions name.
func Open(services, compositions Source, more ...Service) (*Catalog, error) {
	var records []Service
	var at origin
	var err error
	if services.given() {
		if records, at, err = readServices(services); err != nil {
			return nil, err
		}
	}
	d, err := newDirectory(append(records, more...), at)
	if err != nil {
		return nil, err
	}
	if !compositions.given() {
		return d.link(nil, origin{})
	}
	users, at, err := readCompositions(compositions, d)
	if err != nil {
		return nil, err
	}
	return d.link(users, at)
}

// ReadServices reads a file of services alone.
func ReadServices(source Source) ([]Service, error) {
	services, at, err := readServices(source)
	if err == nil {
		_, err = indexIDs("service", len(services), func(i int) string { return services[i].ID }, at)
	}
	if err != nil {
		return nil, err
	}
	return services, nil
}

// ReadCompositions reads a file of compositions alone. Their services stay as
// the file names them.
func ReadCompositions(source Source) ([]Composition, error) {
	none, _ := newDirectory(nil, origin{}) // No id can be at fault.
	compositions, at, err := readCompositions(source, none)
	if err == nil {
		_, err = indexIDs("composition", len(compositions), func(i int) string { return compositions[i].ID }, at)
	}
	if err != nil {
		return nil, err
	}
	return compositions, nil
}

func (s Source) given() bool { return s.Path != "" || s.Reader != nil }

// origin is where records came from. The zero origin is that of Go values.
type origin struct {
	file  string
	lines []int // Of the first records; any others were not read from the file.
}

// place puts an error at record i.
func (o origin) place(i int, err error) error {
	if i >= len(o.lines) {
		return fmt.Errorf("catalog: %w", err)
	}
	return &fault.FileError{File: o.file, Line: o.lines[i], Err: err}
}

// whole puts an error in the file, if there is one.
func (o origin) whole(err error) error {
	if o.file == "" {
		return err
	}
	return &fault.FileError{File: o.file, Err: err}
}

// describe says where record i stands.
func (o origin) describe(i int) string {
	if i >= len(o.lines) {
		return fmt.Sprintf("at position %d", i+1)
	}
	return fmt.Sprintf("on line %d", o.lines[i])
}
