package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

// jsonStart also takes in a comment, so that it is refused as JSON, but not a title such as [Export].
var jsonStart = regexp.MustCompile(`^\s*(\{|\[\s*([\[\]{"0-9]|$)|/[/*].*\s*[\[{])`)

func isJSON(data []byte) bool { return jsonStart.Match(data[:min(len(data), 4096)]) }

// span is a stretch of the file: one JSON value, with its key if it has one.
type span struct {
	key        string
	start, end int
}

// jsonReader adds the objects of a JSON text to a table.
type jsonReader struct {
	*Table
	Options
	data         []byte
	columns      map[string]int
	cells        []Cell
	offset, line int // The start of the latest record.
}

func (t *Table) parseJSON(data []byte, opt Options) error {
	if len(data) > MaxRows && bytes.Count(data, []byte("\n{")) > MaxRows { // Before they fill the memory.
		return t.tooManyRecords(0)
	}
	r := &jsonReader{Table: t, Options: opt, data: data, columns: map[string]int{}, line: 1}
	whole := span{start: r.skip(0), end: len(data)}
	if data[whole.start] == '{' {
		return r.object(whole, 2)
	}
	if r.opens(whole, "[[") {
		return r.grid(nil, whole)
	}
	return r.records(whole)
}

// skip returns the offset of the first byte from offset on that is not white space.
func (r *jsonReader) skip(offset int) int {
	return len(r.data) - len(bytes.TrimLeft(r.data[offset:], " \t\n"))
}

// records reads a run of objects, or of arrays of them.
func (r *jsonReader) records(s span) error {
	return r.values(s, func(value any, at int) error { return r.record(value, "", at) })
}

// values passes on each of a run of values, or of arrays of them, with its offset.
func (r *jsonReader) values(s span, use func(value any, at int) error) error {
	d := json.NewDecoder(bytes.NewReader(r.data[s.start:s.end]))
	d.UseNumber()
	for open := false; ; {
		at := r.skip(s.start + int(d.InputOffset()))
		var err error
		switch {
		case at >= s.end && !open:
			return nil
		case at >= s.end:
			err = io.ErrUnexpectedEOF
		case !open && r.data[at] == '[', open && r.data[at] == ']':
			_, err = d.Token()
			open = !open
		default:
			if open && r.data[at] == ',' {
				at = r.skip(at + 1)
			}
			var value any
			if err = d.Decode(&value); err == nil {
				if err := use(value, at); err != nil {
					return err
				}
			}
		}
		if err != nil {
			return r.syntaxError(at, err)
		}
	}
}

// syntaxError describes the failure to decode the value at an offset.
func (r *jsonReader) syntaxError(at int, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return r.Errorf(lineOf(r.data, at), fault.ErrFormat, "the JSON is cut short: the file ends inside a value")
	}
	// A stream's offsets leave out the tokens between values, so decode this one alone.
	again := json.NewDecoder(bytes.NewReader(r.data[at:])).Decode(new(json.RawMessage))
	place := at
	if syntax, ok := errors.AsType[*json.SyntaxError](again); ok {
		place += int(syntax.Offset) - 1
	}
	line, start := lineOf(r.data, place), lineOf(r.data, at)
	switch {
	case strings.Contains(err.Error(), "max depth"):
		return r.Errorf(line, fault.ErrLimit, "the JSON nests deeper than the limit of 10,000 levels")
	case line > start && r.data[place-1] == '\n' && r.data[place] == '{':
		return r.Errorf(start, fault.ErrFormat, "bad JSON: the record is not closed before the next begins")
	}
	return r.Errorf(line, fault.ErrFormat, "bad JSON: %v%s", err, advice(r.data[at:place], r.data[place:]))
}

// advice names the usual habit, if any, that makes the text after before bad JSON.
func advice(before, rest []byte) string {
	switch first := string(rest[:min(1, len(rest))]); {
	case first == "/":
		return "; JSON has no comments"
	case first == "," && len(before) == 0:
		return "; put [ and ] around records that have commas between them"
	case first == "'":
		return "; JSON has double quotes only"
	case bytes.HasPrefix(rest, []byte("NaN")), bytes.HasPrefix(rest, []byte("None")):
		return "; write a missing value as null"
	case (first == "]" || first == "}") && (len(before) == 0 || bytes.HasSuffix(bytes.TrimSpace(before), []byte(","))):
		return "; no comma may follow the last item"
	}
	return ""
}
