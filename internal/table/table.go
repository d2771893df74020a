// Package table reads records from CSV, TSV, JSON and JSON Lines, as people and
// spreadsheets save them. The format is told from the contents. What the
// columns mean is the caller's business.
package table

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/svcmine/svcmine/fault"
)

// The limits on input.
const (
	MaxFileBytes  = 1<<31 - 1
	MaxFieldBytes = 16 << 20
	MaxRows       = 20_000_000
	MaxColumns    = 16384
)

// Options say what to expect of a file.
type Options struct {
	// Encoding is a WHATWG name; the default is UTF-8. A byte-order mark overrides it.
	Encoding string
	// Known reports whether a heading means something to the caller.
	// It tells the header from the titles above it.
	Known func(heading string) bool
	// Headless, unless nil, names the columns of a delimited file in which no row
	// has two known headings. All its rows are then records.
	Headless []string
	// Lists holds the keys under which a JSON object may wrap the records, the
	// likeliest first.
	Lists []string
	// Bare, unless empty, heads the lists of a JSON object that maps ids straight
	// to lists of plain values.
	Bare string
}

// Table is a file's records.
type Table struct {
	// Columns holds the headings. Those of nested JSON objects are joined by dots.
	Columns []string
	Rows    []Row
	file    string
	spare   []Cell // Room for the next rows' cells.
}

// Row is one record.
type Row struct {
	Line  int    // Where it starts.
	Cells []Cell // Those that are not empty, by rising column.
}

// Cell is one value. Its text is trimmed and in Unicode's composed form.
type Cell struct {
	Column int
	Text   string   // JSON text, for a value that is too deep to have columns of its own.
	List   []string // Not nil for a JSON array of plain values.
}

// String returns the cell's text, or its list joined by commas.
func (c Cell) String() string {
	if c.List == nil {
		return c.Text
	}
	return strings.Join(c.List, ", ")
}

// Text returns the row's value in a column, or "".
func (r Row) Text(column int) string {
	for _, cell := range r.Cells {
		if cell.Column == column {
			return cell.String()
		}
	}
	return ""
}

// Key reduces a heading to its letters and digits, in lower case.
func Key(heading string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, heading)
}

// Headings lists the columns for a message.
func (t *Table) Headings() string {
	const most = 30
	var found []string
	for _, heading := range t.Columns[:min(len(t.Columns), most)] {
		found = append(found, fmt.Sprintf("%.40q", heading))
	}
	if len(t.Columns) > most {
		found = append(found, fmt.Sprintf("and %d more", len(t.Columns)-most))
	}
	return strings.Join(found, ", ")
}

// Errorf returns an error of the given kind at a line of the table's file, or
// in the whole file if line is 0.
func (t *Table) Errorf(line int, kind error, format string, args ...any) error {
	return &fault.FileError{File: t.file, Line: line, Err: fault.Errorf(kind, format, args...)}
}

var markupStart = regexp.MustCompile(`(?i)^\s*<(\?xml|!doctype|html)`)

// parse reads the records of a file. There is at least one.
func (t *Table) parse(data []byte, opt Options) (err error) {
	if opt.Known == nil {
		opt.Known = func(string) bool { return false }
	}
	switch data = unfence(data); {
	case isJSON(data):
		err = t.parseJSON(data, opt)
	case markupStart.Match(data[:min(len(data), 256)]):
		err = t.Errorf(0, fault.ErrFormat, "this is XML or a web page, where CSV, TSV, JSON or JSON Lines is expected")
	default:
		err = t.parseDelimited(data, opt)
	}
	if err == nil && len(t.Rows) == 0 {
		return t.Errorf(0, fault.ErrEmpty, "the file has no records")
	}
	return err
}

// unfence drops the Markdown fence around text that was copied with it. Lines keep their numbers.
func unfence(data []byte) []byte {
	const fence = "```"
	end := bytes.IndexByte(data, '\n')
	if end < 0 || !bytes.HasPrefix(data, []byte(fence)) {
		return data
	}
	return bytes.TrimSuffix(bytes.TrimRight(data[end:], " \n"), []byte(fence))
}

// add appends a copy of the cells as a row, unless there are none.
func (t *Table) add(line int, cells []Cell) error {
	if len(cells) == 0 {
		return nil
	}
	if len(t.Rows) == MaxRows {
		return t.tooManyRecords(line)
	}
	for _, cell := range cells {
		size := len(cell.Text)
		for _, item := range cell.List {
			size += len(item)
		}
		if size > MaxFieldBytes {
			return t.Errorf(line, fault.ErrLimit, "the field %.80q has %d bytes; the limit is %d MiB", t.Columns[cell.Column], size, MaxFieldBytes>>20)
		}
	}
	if len(t.spare) < len(cells) {
		t.spare = make([]Cell, len(cells)+min(len(t.Rows), 4096))
	}
	n := copy(t.spare, cells)
	t.Rows, t.spare = append(t.Rows, Row{line, t.spare[:n:n]}), t.spare[n:]
	return nil
}

func (t *Table) tooManyRecords(line int) error {
	return t.Errorf(line, fault.ErrLimit, "the file has more than the limit of %d records", MaxRows)
}

// tidy removes the differences between texts that the eye cannot see.
func tidy(s string) string {
	if !isASCII(s) {
		s = norm.NFC.String(strings.ReplaceAll(s, "\u00a0", " "))
	}
	if s == "" || s[0] > ' ' && s[0] < 0x80 && s[len(s)-1] > ' ' && s[len(s)-1] < 0x80 {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r <= '\ufeff' && unicode.Is(unicode.Cf, r) // Cf has the marks of no width.
	})
}

func isASCII(s string) bool {
	var bits uint64
	for ; len(s) >= 8; s = s[8:] {
		bits |= binary.LittleEndian.Uint64([]byte(s[:8]))
	}
	for i := range len(s) {
		bits |= uint64(s[i])
	}
	return bits&0x8080808080808080 == 0
}
