package table

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

// record adds the JSON value that starts at an offset as a row.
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
	if r.flatten("", object); len(r.Columns) > MaxColumns {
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

// list returns the items' texts, and whether they say all that the items hold.
func list(items []any) (texts []string, plain bool) {
	texts, plain = make([]string, 0, len(items)), true
	for _, item := range items {
		text, ok := scalar(item)
		if !ok {
			if text, plain = label(item), false; text == "" {
				return nil, false
			}
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	return texts, plain
}

// label returns an object's id, or else its name.
func label(value any) string {
	object, _ := value.(map[string]any)
	keys := slices.Sorted(maps.Keys(object))
	for _, want := range []string{"id", "name", "title"} {
		for _, key := range keys {
			if text, _ := scalar(object[key]); text != "" && Key(key) == want {
				return text
			}
		}
	}
	return ""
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
