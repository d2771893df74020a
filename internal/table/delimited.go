package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

func (t *Table) parseDelimited(data []byte, opt Options) error {
	l := findLayout(data, opt.Known)
	if opt.Headless != nil && l.known < 2 {
		t.Columns, l.start = opt.Headless, 0
	}
	if l.regular == 0 && l.filled == 1 && t.Columns == nil {
		l.separator = '\t' // One column, whose values may hold commas.
	}
	lines, err := t.countLines(data, byte(l.separator))
	if err != nil {
		return err
	}
	records := records{data: data, separator: l.separator}
	records.seek(l.start, lineOf(data, l.start))
	t.Rows = make([]Row, 0, min(lines, len(data)/64)+1)
	var header []string
	var cells []Cell
	for required := len(t.Columns); ; {
		fields, line, err := records.next()
		fields = t.unwrapped(fields, l)
		switch {
		case errors.Is(err, io.EOF):
			t.dropTotals()
			return nil
		case err != nil:
			return t.Errorf(line, fault.ErrFormat, "a quote is not closed, or text follows its closing quote; inside quotes, write a quote twice")
		case len(fields) > MaxColumns:
			return t.Errorf(line, fault.ErrLimit, "the row has %d fields; the limit is %d", len(fields), MaxColumns)
		}
		cells = tidyFields(cells[:0], fields)
		switch {
		case len(cells) == 0:
		case t.Columns == nil:
			header, required = slices.Clone(fields), cells[len(cells)-1].Column+1
			t.Columns = named(header)
		case slices.Equal(fields, header): // Files joined end to end repeat it.
		case t.isNote(cells, opt):
		case len(fields) < required || cells[len(cells)-1].Column >= len(t.Columns):
			return t.Errorf(line, fault.ErrFormat, "the row has %d fields where %d are expected; each needs its %q, and a value that holds one or a line break needs quotes",
				len(fields), required, l.separator)
		default:
			if err := t.add(line, cells); err != nil {
				return err
			}
		}
	}
}

// unwrapped opens a row that is quoted as a whole, if that gives the header or a full record.
func (t *Table) unwrapped(fields []string, l layout) []string {
	if len(fields) == 1 && len(t.Columns) != 1 && !notePattern.MatchString(fields[0]) {
		if inner := unwrap(fields, l.separator); len(inner) == len(t.Columns) || t.Columns == nil && l.known > 1 {
			return inner
		}
	}
	return fields
}

// tidyFields tidies the fields in place, and appends those that are not empty to cells.
func tidyFields(cells []Cell, fields []string) []Cell {
	for i, field := range fields {
		// Exports write ="007" to keep a spreadsheet from taking text for a number.
		if len(field) > 2 && field[:2] == `="` && strings.IndexByte(field[2:], '"') == len(field)-3 {
			field = field[2 : len(field)-1]
		}
		if fields[i] = tidy(field); fields[i] != "" {
			cells = append(cells, Cell{Column: i, Text: fields[i]})
		}
	}
	return cells
}

// countLines also spares the CSV reader a line whose fields would take far more
// memory than the file. It leaves room for separators inside quotes.
func (t *Table) countLines(data []byte, separator byte) (int, error) {
	const most = 1 << 20
	for at := 0; at+most < len(data); at += most { // So long a line spans one of these places.
		start := bytes.LastIndexByte(data[:at+most], '\n') + 1
		line, _, _ := bytes.Cut(data[start:], []byte("\n"))
		if bytes.Count(line, []byte{separator}) > most {
			return 0, t.Errorf(lineOf(data, start), fault.ErrLimit, "the row has more than the limit of %d fields", MaxColumns)
		}
		at = max(at, start+len(line)-most)
	}
	n := bytes.Count(data, []byte("\n"))
	if n > MaxRows {
		return 0, t.Errorf(0, fault.ErrLimit, "the file has more than the limit of %d lines", MaxRows)
	}
	return n, nil
}

// named gives each column without a heading its number for one.
func named(header []string) []string {
	columns := slices.Clone(header)
	for i, heading := range columns {
		if heading == "" {
			columns[i] = fmt.Sprintf("column %d", i+1)
		}
	}
	return columns
}
