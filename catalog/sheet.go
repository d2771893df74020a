package catalog

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

// sheet is a table whose columns have been given their meanings.
type sheet struct {
	*table.Table
	kind     *kind
	source   Source
	meanings []meaning          // What each column could hold.
	fields   []field            // What each column does hold.
	keys     [fieldCount]string // Of the column that holds each field; empty if none does.
	standIns []int              // The columns to fall back on where a name or a description is empty.
}

func (k *kind) open(source Source) (*sheet, error) {
	opt := table.Options{Encoding: source.Encoding, Lists: k.lists, Bare: k.bare, Known: func(heading string) bool {
		_, ok := k.meaning(heading, source.Columns)
		return ok
	}}
	s := &sheet{kind: k, source: source}
	var err error
	if source.Reader != nil {
		s.Table, err = table.Read(source.Reader, source.Path, opt)
	} else {
		s.Table, err = table.Load(source.Path, opt)
	}
	if err != nil {
		return nil, err
	}
	s.meanings = make([]meaning, len(s.Columns))
	for i, heading := range s.Columns {
		m, ok := k.meaning(heading, source.Columns)
		if s.meanings[i] = m; !ok || m.field == publishedField && m.rank > 0 && !s.mayHoldDates(i) {
			s.meanings[i] = meaning{field: extraField}
		}
	}
	if s.assign(""); !s.has(idField) && s.lacks(nameField) {
		s.findNames()
	}
	s.findStandIns()
	return s, s.checkMapping()
}

// findStandIns lists the columns such as "title" beside "name", or "summary"
// beside "description", unless the caller has chosen the field's column.
func (s *sheet) findStandIns() {
	for i, m := range s.meanings {
		key := table.Key(s.Columns[i])
		plain := m.field == nameField && (key == "title" || key == "displayname") ||
			m.field == descriptionField && (strings.Contains(key, "desc") || strings.HasSuffix(key, "summary"))
		if plain && s.fields[i] == extraField {
			s.standIns = append(s.standIns, i)
		}
	}
	slices.SortStableFunc(s.standIns, func(a, b int) int { return s.meanings[a].rank - s.meanings[b].rank })
}

// checkMapping makes sure that each column that the caller has named holds its field.
func (s *sheet) checkMapping() error {
	for f, heading := range s.source.Columns.byField() {
		holder := slices.Index(s.keys[:], table.Key(*heading))
		switch {
		case *heading == "" || *heading == "-":
		case holder < 0 || table.Key(*heading) == "":
			return s.missing(field(f), fmt.Sprintf("no column is headed %.80q", *heading))
		case holder != f && field(f) != nameField: // One column may serve as both id and name.
			return fault.Errorf(fault.ErrConfig, "catalog: the column %.80q is given for both %s and %s", *heading, fieldNames[holder], fieldNames[f])
		}
	}
	return nil
}

// assign gives each field the surest of the columns that could hold it, other
// than those with the ignored key. Only a list is spread over different headings.
func (s *sheet) assign(ignored string) {
	s.fields, s.keys = slices.Repeat([]field{extraField}, len(s.Columns)), [fieldCount]string{}
	var best [fieldCount]int
	for i, m := range s.meanings {
		if key := table.Key(s.Columns[i]); m.field != extraField && key != ignored && (!s.has(m.field) || m.rank < best[m.field]) {
			s.keys[m.field], best[m.field] = key, m.rank
		}
	}
	for i, m := range s.meanings {
		if m.field != extraField && m.rank == best[m.field] && (m.field.isList() || table.Key(s.Columns[i]) == s.keys[m.field]) {
			s.fields[i] = m.field
		}
	}
}

// findNames takes for the names a column such as "Product Name", if it is the
// only one so headed and its values tell the rows apart.
func (s *sheet) findNames() {
	var found []int
	for i, heading := range s.Columns {
		key := table.Key(heading)
		if s.fields[i] == extraField && !strings.Contains(heading, ".") && (strings.HasSuffix(key, "name") || strings.HasSuffix(key, "title")) {
			found = append(found, i)
		}
	}
	if len(found) != 1 || s.isSingular() {
		return
	}
	names := map[string]bool{}
	for _, row := range s.Rows {
		names[row.Text(found[0])] = true
	}
	if !names[""] && 10*len(names) >= 9*len(s.Rows) {
		s.meanings[found[0]] = meaning{nameField, 1}
		s.assign("")
	}
}

func (s *sheet) has(f field) bool { return s.keys[f] != "" }

// lacks reports whether no column holds f, though the caller has not said so.
func (s *sheet) lacks(f field) bool { return !s.has(f) && *s.source.Columns.byField()[f] != "-" }

// cells yields each cell that holds f, with the index of its row.
func (s *sheet) cells(f field) iter.Seq2[int, table.Cell] {
	return func(yield func(int, table.Cell) bool) {
		for i := 0; i < len(s.Rows) && s.has(f); i++ {
			for _, cell := range s.Rows[i].Cells {
				if s.fields[cell.Column] == f && !yield(i, cell) {
					return
				}
			}
		}
	}
}

// missing is the error for a field that cannot be found.
func (s *sheet) missing(f field, problem string) error {
	return s.Errorf(0, fault.ErrFormat, "%s; the columns found are %s: name the right one with %s", problem, s.Headings(), s.option(f, "HEADING"))
}

// option spells the mapping of a field for the command line and for Go.
func (s *sheet) option(f field, heading string) string {
	return fmt.Sprintf("--%s-column %s=%s (Source.Columns)", s.kind.noun, fieldNames[f], heading)
}
