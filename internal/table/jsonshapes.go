package table

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

// object reads a text that starts with an object: a wrapper of the records, a
// map of them by id, a data frame, or the first of the records.
func (r *jsonReader) object(s span, depth int) error {
	members, end := r.members(s)
	isRecord := r.hasKnown(members)
	if r.skip(end) < s.end {
		if isRecord || !r.wraps(members) {
			return r.records(s)
		}
		return r.pages(s)
	}
	for _, key := range r.Lists {
		m, ok := member(members, key)
		switch {
		case !ok:
		case r.opens(m, "[{"), r.opens(m, "[]") && !isRecord:
			return r.records(m)
		case r.opens(m, "[[") && !isRecord:
			return r.grid(r.headings(members), m)
		case r.opens(m, "{") && depth > 0 && !isRecord:
			return r.object(m, depth-1)
		}
	}
	opening := func(start string) []span {
		return slices.DeleteFunc(slices.Clone(members), func(m span) bool { return !r.opens(m, start) })
	}
	switch lists := opening("[{"); {
	case r.isFrame(members):
		return r.frame(members)
	case len(members) == 0 || isRecord:
		return r.records(s)
	case len(lists) == 1:
		return r.records(lists[0])
	case len(opening("{")) == len(members), r.Bare != "" && len(lists) == 0 && len(opening("[")) == len(members):
		return r.byID(members)
	}
	return r.records(s)
}

// wraps reports whether a member is a list of objects under one of the records' keys.
func (r *jsonReader) wraps(members []span) bool {
	return slices.ContainsFunc(members, func(m span) bool { return r.opens(m, "[{") && slices.Contains(r.Lists, Key(m.key)) })
}

// pages reads wrappers one after another, as the pages of an API's answer are saved.
func (r *jsonReader) pages(s span) error {
	for ; s.start < s.end; s.start = r.skip(s.start) {
		_, end := r.members(s)
		if end == s.start {
			return r.records(s)
		}
		if err := r.object(span{start: s.start, end: end}, 0); err != nil {
			return err
		}
		s.start = end
	}
	return nil
}

// members lists the members of the object that starts s, and returns its end.
// Without a sound object there, that is the start.
func (r *jsonReader) members(s span) (members []span, end int) {
	d := json.NewDecoder(bytes.NewReader(r.data[s.start:s.end]))
	_, err := d.Token()
	for err == nil && d.More() {
		var key json.Token
		var value length
		if key, err = d.Token(); err == nil {
			err = d.Decode(&value)
		}
		name, _ := key.(string)
		end := s.start + int(d.InputOffset())
		members = append(members, span{name, end - int(value), end})
	}
	if err == nil {
		_, err = d.Token()
	}
	if err != nil || !r.opens(s, "{") {
		return nil, s.start
	}
	return members, s.start + int(d.InputOffset())
}

// length decodes any JSON value as its number of bytes, which spares a copy.
type length int

func (n *length) UnmarshalJSON(value []byte) error {
	*n = length(len(value))
	return nil
}

func member(members []span, key string) (span, bool) {
	if i := slices.IndexFunc(members, func(m span) bool { return Key(m.key) == key }); i >= 0 {
		return members[i], true
	}
	return span{}, false
}

// opens reports whether a value starts with these marks, white space aside.
func (r *jsonReader) opens(s span, marks string) bool {
	at := s.start
	for i := range len(marks) {
		if at >= s.end || r.data[at] != marks[i] {
			return false
		}
		at = r.skip(at + 1)
	}
	return true
}

// hasKnown reports whether a member that is not an object has a known key.
func (r *jsonReader) hasKnown(members []span) bool {
	return slices.ContainsFunc(members, func(m span) bool {
		return r.data[m.start] != '{' && r.Known(m.key)
	})
}

// byID reads members whose keys are the ids of their values.
func (r *jsonReader) byID(members []span) error {
	for _, m := range members {
		value, _ := decodeValue(r.data[m.start:m.end]) // Members are sound.
		if r.opens(m, "[") {
			value = map[string]any{r.Bare: value}
		}
		if err := r.record(value, m.key, m.start); err != nil {
			return err
		}
	}
	return nil
}

// isFrame reports whether each member is a column, as data frames are saved: a
// list of values, or an object of them by row number. The ids or names show it.
func (r *jsonReader) isFrame(members []span) bool {
	named := false
	for _, m := range members {
		if !r.opens(m, "[") && !r.opens(m, "{") {
			return false
		}
		if key := Key(m.key); r.Known(m.key) && (strings.HasSuffix(key, "id") || strings.HasSuffix(key, "name") || strings.HasSuffix(key, "title")) {
			named = named || r.opens(m, "[") || slices.ContainsFunc(strings.Split("0123456789", ""), func(digit string) bool { return r.opens(m, `{"`+digit) })
		}
	}
	return named
}

// frame turns columns into records, all of which get the line of the first column.
func (r *jsonReader) frame(columns []span) error {
	rows := map[string]map[string]any{}
	for _, column := range columns {
		put := func(row string, value any) {
			if rows[row] == nil {
				rows[row] = map[string]any{}
			}
			rows[row][column.key] = value
		}
		switch values, _ := decodeValue(r.data[column.start:column.end]); values := values.(type) {
		case []any:
			for i, value := range values {
				put(strconv.Itoa(i), value)
			}
		case map[string]any:
			for row, value := range values {
				put(row, value)
			}
		}
	}
	byNumber := func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }
	for _, row := range slices.SortedFunc(maps.Keys(rows), byNumber) {
		if err := r.record(rows[row], "", columns[0].start); err != nil {
			return err
		}
	}
	return nil
}

// headings returns the list under "columns", if there is one.
func (r *jsonReader) headings(members []span) (headings []string) {
	if m, ok := member(members, "columns"); ok {
		value, _ := decodeValue(r.data[m.start:m.end])
		items, _ := value.([]any)
		headings = texts(items)
	}
	return headings
}

// grid reads an array of rows that are arrays. Without headings, the first row holds them.
func (r *jsonReader) grid(headings []string, s span) error {
	return r.values(s, func(value any, at int) error {
		values, isList := value.([]any)
		switch {
		case isList && len(headings) == 0:
			headings = named(texts(values))
			return nil
		case !isList || len(values) > len(headings):
			return r.Errorf(lineOf(r.data, at), fault.ErrFormat, "a row must be an array of up to %d values, one for each heading", len(headings))
		}
		object := make(map[string]any, len(values))
		for i, value := range values {
			if _, taken := object[headings[i]]; taken {
				return r.Errorf(lineOf(r.data, at), fault.ErrFormat, "two columns are headed %.80q: rename one", headings[i])
			}
			object[headings[i]] = value
		}
		return r.record(object, "", at)
	})
}

func texts(values []any) []string {
	found := make([]string, len(values))
	for i, value := range values {
		found[i], _ = scalar(value)
	}
	return found
}
