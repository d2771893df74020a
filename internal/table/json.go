package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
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
	r := &jsonReader{Table: t, Options: opt, data: data, columns: map[string]int{}, line: 1}
	whole := span{start: r.skip(0), end: len(data)}
	if data[whole.start] == '{' {
		return r.object(whole, 2)
	}
	return r.records(whole, "")
}

// object reads a text that starts with an object: a wrapper of the records, a
// map of them by id, or the first of them.
func (r *jsonReader) object(s span, depth int) error {
	members := r.members(s)
	for _, key := range r.Lists {
		for _, m := range members {
			switch {
			case Key(m.key) != key:
			case r.isList(m) && (r.data[r.skip(m.start+1)] == '{' || !r.hasKnown(members)):
				return r.records(m, "")
			case r.data[m.start] == '{' && depth > 0 && !r.hasKnown(members):
				return r.object(m, depth-1)
			}
		}
	}
	if len(members) == 0 || r.hasKnown(members) {
		return r.records(s, "")
	}
	if lists := slices.DeleteFunc(slices.Clone(members), func(m span) bool { return !r.isList(m) }); len(lists) == 1 {
		return r.records(lists[0], "")
	}
	if slices.ContainsFunc(members, func(m span) bool { return r.data[m.start] != '{' }) {
		return r.records(s, "")
	}
	for _, m := range members {
		if err := r.records(m, m.key); err != nil {
			return err
		}
	}
	return nil
}

// members lists the members of s, or none unless s is exactly one sound object.
func (r *jsonReader) members(s span) []span {
	d := json.NewDecoder(bytes.NewReader(r.data[s.start:s.end]))
	var members []span
	_, err := d.Token()
	for err == nil && d.More() {
		var key json.Token
		var value json.RawMessage
		if key, err = d.Token(); err == nil {
			err = d.Decode(&value)
		}
		name, _ := key.(string)
		end := s.start + int(d.InputOffset())
		members = append(members, span{name, end - len(value), end})
	}
	if err == nil {
		_, err = d.Token()
	}
	if err != nil || r.skip(s.start+int(d.InputOffset())) < s.end {
		return nil
	}
	return members
}

// isList reports whether s is an array that is empty or starts with an object.
func (r *jsonReader) isList(s span) bool {
	return r.data[s.start] == '[' && strings.IndexByte("{]", r.data[r.skip(s.start+1)]) >= 0
}

// hasKnown reports whether a member that is not an object has a known key.
func (r *jsonReader) hasKnown(members []span) bool {
	return slices.ContainsFunc(members, func(m span) bool {
		return r.data[m.start] != '{' && r.Known(Key(m.key))
	})
}

// skip returns the offset of the first byte from offset on that is not white space.
func (r *jsonReader) skip(offset int) int {
	return len(r.data) - len(bytes.TrimLeft(r.data[offset:], " \t\n"))
}

// records reads a run of objects, or of arrays of them. Those without an id get the given one.
func (r *jsonReader) records(s span, id string) error {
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
				if err := r.record(value, id, at); err != nil {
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
	return r.Errorf(line, fault.ErrFormat, "bad JSON: %v", err)
}
