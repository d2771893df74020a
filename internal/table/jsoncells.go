package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

// record adds the JSON value that starts at an offset as a row. One without an id gets the given one, if any.
func (r *jsonReader) record(value any, id string, at int) error {
	r.line += bytes.Count(r.data[r.offset:at], []byte("\n"))
	r.offset, r.cells = at, r.cells[:0]
	object, ok := value.(map[string]any)
	if !ok {
		return r.Errorf(r.line, fault.ErrFormat, "a record must be a JSON object, such as {\"id\": \"...\"}")
	}
	if id != "" && object["id"] == nil {
		object["id"] = id
	}
	if len(object) <= MaxColumns {
		r.flatten("", object)
	}
	if max(len(object), len(r.Columns)) > MaxColumns {
		return r.Errorf(r.line, fault.ErrLimit, "the records have more than the limit of %d different keys", MaxColumns)
	}
	slices.SortFunc(r.cells, func(a, b Cell) int { return a.Column - b.Column })
	return r.add(r.line, r.cells)
}

// flatten adds a cell for each member. New columns are numbered in the order of their keys.
func (r *jsonReader) flatten(prefix string, object map[string]any) {
	var later []string
	for key, value := range object {
		column, seen := r.columns[prefix+key]
		if _, nested := value.(map[string]any); nested || !seen {
			later = append(later, key)
		} else {
			r.cell(column, value)
		}
	}
	slices.Sort(later)
	for _, key := range later {
		const longestPrefix = 60
		heading := prefix + key
		if inner, nested := object[key].(map[string]any); nested && len(heading) < longestPrefix {
			r.flatten(heading+".", inner)
			continue
		}
		if _, seen := r.columns[heading]; !seen {
			r.columns[heading], r.Columns = len(r.Columns), append(r.Columns, heading)
		}
		r.cell(r.columns[heading], object[key])
	}
}

func (r *jsonReader) cell(column int, value any) {
	cell := Cell{Column: column}
	var plain bool
	if items, isList := value.([]any); isList {
		cell.List, plain = list(items)
	} else {
		cell.Text, plain = scalar(value)
	}
	if !plain {
		text, _ := json.Marshal(value) // What was decoded can be encoded.
		cell.Text = string(text)
	}
	if cell.Text != "" || cell.List != nil {
		r.cells = append(r.cells, cell)
	}
}

// list returns the items' texts, unless one of them is not plain.
func list(items []any) (texts []string, plain bool) {
	texts = make([]string, 0, len(items))
	for _, item := range items {
		if text, ok := scalar(item); !ok {
			return nil, false
		} else if text != "" {
			texts = append(texts, text)
		}
	}
	return texts, true
}

// Items returns the items of a JSON array, or nil if the cell holds none. An
// object, in an array or alone, stands for its value under the earliest of the
// keys that it has; ok is false if one has none of them.
func (c Cell) Items(keys ...string) (items []string, ok bool) {
	if c.List != nil || !strings.Contains(c.Text, `":`) {
		return c.List, true
	}
	value, err := decodeValue([]byte(c.Text))
	if _, isText := value.(string); err != nil || isText {
		return nil, true
	}
	values, isList := value.([]any)
	if !isList {
		values = []any{value}
	}
	for i, v := range values {
		if object, isObject := v.(map[string]any); isObject {
			values[i] = label(object, keys)
		}
	}
	return list(values)
}

// label returns an object's value under the earliest of the keys, or else the object.
func label(object map[string]any, keys []string) any {
	var best any = object
	rank := len(keys)
	for _, name := range slices.Sorted(maps.Keys(object)) {
		if text, _ := scalar(object[name]); text != "" {
			if i := slices.Index(keys[:rank], Key(name)); i >= 0 {
				best, rank = text, i
			}
		}
	}
	return best
}

// decodeValue decodes exactly one value, and keeps its numbers as they are written.
func decodeValue(data []byte) (value any, err error) {
	d := json.NewDecoder(bytes.NewReader(data))
	d.UseNumber()
	if err = d.Decode(&value); err == nil && d.More() {
		err = errors.New("text follows the value")
	}
	return value, err
}

func scalar(value any) (text string, ok bool) {
	switch v := value.(type) {
	case string:
		return tidy(v), true
	case json.Number:
		return strings.TrimSuffix(string(v), ".0"), true
	case bool:
		return strconv.FormatBool(v), true
	}
	return "", value == nil
}
