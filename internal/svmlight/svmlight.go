// Package svmlight reads and writes the text format that SVMlight, LIBSVM,
// LETOR and libFM share. Each line is
//
//	target [qid:query] index:value index:value ... [# comment]
//
// A feature's index is its column, so files that count from 1 leave column 0
// empty. Indices may come in any order; the values of a repeated one add up.
package svmlight

import (
	"bufio"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sparse"
)

// The limits of a file.
const (
	MaxIndex     = 1<<26 - 1
	MaxLineBytes = 1 << 28
)

// Table is the content of a file.
type Table struct {
	Features *sparse.Matrix
	Targets  []float64
	Queries  []int // Nil when the lines have no qid.
}

// Load is [Read] for the file at path.
func Load(path string, columns int) (Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return Table{}, err
	}
	defer file.Close()
	return Read(file, path, columns)
}

// Read reads a table; name is for errors. If columns is above zero it is the
// table's width, and features past it are left out.
func Read(r io.Reader, name string, columns int) (Table, error) {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(make([]byte, 1<<16), MaxLineBytes)
	p := parser{width: max(columns, 0), fixed: columns > 0}
	number := 1
	for ; lines.Scan(); number++ {
		if err := p.line(lines.Text()); err != nil {
			return Table{}, &fault.FileError{File: name, Line: number, Err: err}
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return Table{}, &fault.FileError{File: name, Line: number, Err: fault.Errorf(fault.ErrLimit, "the line is longer than %d bytes", MaxLineBytes)}
	case err != nil:
		return Table{}, &fault.FileError{File: name, Err: err}
	case len(p.Targets) == 0:
		return Table{}, &fault.FileError{File: name, Err: fault.Errorf(fault.ErrEmpty, "the file has no rows")}
	}
	var err error
	p.Features, err = p.rows.Matrix(p.width)
	return p.Table, err
}

type parser struct {
	Table
	rows  sparse.Builder
	width int
	fixed bool
}

func (p *parser) line(text string) error {
	if strings.Contains(strings.TrimSpace(text), "\r") {
		return fault.Errorf(fault.ErrFormat, "lines end in a bare carriage return; save the file with LF or CRLF line ends")
	}
	text, _, _ = strings.Cut(text, "#")
	fields := strings.Fields(text)
	if len(fields) == 0 {
		return nil
	}
	target, ok := finite(fields[0])
	if !ok {
		return fault.Errorf(fault.ErrFormat, "the line starts with %.40q; a number, the target, is expected", fields[0])
	}
	p.Targets, fields = append(p.Targets, target), fields[1:]
	if len(fields) > 0 && strings.HasPrefix(strings.ToLower(fields[0]), "qid:") {
		query, err := strconv.Atoi(fields[0][len("qid:"):])
		if err != nil {
			return fault.Errorf(fault.ErrFormat, "the query in %.40q is not a whole number", fields[0])
		}
		p.Queries, fields = append(p.Queries, query), fields[1:]
	}
	if p.Queries != nil && len(p.Queries) != len(p.Targets) {
		return fault.Errorf(fault.ErrFormat, "some lines have a qid and others have none")
	}
	for _, field := range fields {
		if err := p.feature(field); err != nil {
			return err
		}
	}
	p.rows.EndRow()
	return nil
}

func (p *parser) feature(field string) error {
	before, after, _ := strings.Cut(field, ":")
	index, err := strconv.Atoi(before)
	value, ok := finite(after)
	switch {
	case err != nil || index < 0 || !ok:
		return fault.Errorf(fault.ErrFormat, "%.40q is not a feature; a whole number, a colon and a finite number are expected, as in 3:0.5", field)
	case p.fixed && index >= p.width:
	case index > MaxIndex:
		return fault.Errorf(fault.ErrLimit, "feature index %d is past the limit of %d", index, MaxIndex)
	default:
		p.width = max(p.width, index+1)
		p.rows.Add(index, value)
	}
	return nil
}

func finite(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && v*0 == 0
}

// Write writes a table whose parts have one length, with every digit that [Read] needs to restore it.
func Write(w io.Writer, t Table) error {
	out := bufio.NewWriter(w)
	for i, target := range t.Targets {
		line := strconv.AppendFloat(out.AvailableBuffer(), target, 'g', -1, 64)
		if t.Queries != nil {
			line = strconv.AppendInt(append(line, " qid:"...), int64(t.Queries[i]), 10)
		}
		t.Features.DoRowNonZero(i, func(_, j int, v float64) {
			line = strconv.AppendInt(append(line, ' '), int64(j), 10)
			line = strconv.AppendFloat(append(line, ':'), v, 'g', -1, 64)
		})
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
	}
	return out.Flush()
}
