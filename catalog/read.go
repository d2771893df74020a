package catalog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

func readServices(source Source) ([]Service, origin, error) {
	s, err := serviceKind().open(source)
	switch {
	case err != nil:
		return nil, origin{}, err
	case !s.has(idField) && !s.has(nameField):
		return nil, origin{}, s.missing(nameField, "no column is known to hold the services' ids or names")
	case !s.has(nameField) && !s.has(tagsField) && source.Columns.Name == "" && s.lacks(descriptionField) && slices.Contains(s.fields, extraField):
		return nil, origin{}, s.missing(descriptionField, "no column is known to hold the services' names or descriptions")
	}
	services := make([]Service, len(s.Rows))
	err = s.records(nil, func(i int, r Composition) {
		services[i] = Service{ID: r.ID, Name: r.Name, Description: r.Description, Tags: r.Tags, Category: r.Category, Published: r.Published, Extra: r.Extra}
	}, func(i int, day time.Time) { services[i].Published = day })
	if !s.has(idField) {
		makeUnique(len(services), func(i int) *string { return &services[i].ID })
	}
	return services, s.origin(), err
}

// readCompositions reads compositions. The services, if there are any, keep a
// name with a comma in it from being taken for a list.
func readCompositions(source Source, services *directory) ([]Composition, origin, error) {
	s, err := compositionKind().open(source)
	switch {
	case err != nil:
		return nil, origin{}, err
	case s.lacks(servicesField):
		return nil, origin{}, s.missing(servicesField, "no column is known to hold the compositions' services")
	case s.isSingular() && !s.has(idField) && !s.has(nameField) && !s.has(descriptionField):
		return nil, origin{}, s.missing(idField, "no column is known to say which composition a row belongs to")
	}
	pairs := s.settlePairs()
	split := services.mending(s.splitter(servicesField, !pairs))
	compositions, at := make([]Composition, len(s.Rows)), s.origin()
	err = s.records(split, func(i int, c Composition) { compositions[i] = c }, func(i int, day time.Time) { compositions[i].Published = day })
	if err != nil {
		return nil, at, err
	}
	if pairs {
		compositions, at.lines = s.mergePairs(compositions, at.lines)
	}
	if !s.has(idField) {
		numberNameless(compositions)
		makeUnique(len(compositions), func(i int) *string { return &compositions[i].ID })
	}
	return compositions, at, nil
}

func (s *sheet) origin() origin {
	at := origin{file: s.source.Path, lines: make([]int, len(s.Rows))}
	for i, row := range s.Rows {
		at.lines[i] = row.Line
	}
	return at
}

// records passes each row to use as a Composition, which has every field that a file can hold.
// Dates that only the whole column settles go to setDate afterwards.
func (s *sheet) records(splitServices splitFunc, use func(int, Composition), setDate func(int, time.Time)) error {
	dates, err := s.newDateColumn()
	if err != nil {
		return err
	}
	splits := [fieldCount]splitFunc{tagsField: s.splitter(tagsField, true), categoryField: splitCategories, servicesField: splitServices}
	wholeIDs, extraKeys := s.hasWholeIDs(), s.extraKeys()
	idIsName := s.has(idField) && s.keys[idField] == table.Key(s.source.Columns.Name)
	for i, row := range s.Rows {
		r, date, err := s.record(row, &splits, extraKeys)
		if err != nil {
			return err
		}
		if r.ID, err = s.id(&r, row.Line, wholeIDs); err != nil {
			return err
		}
		if r.Published, err = dates.read(i, date); err != nil {
			return err
		}
		if idIsName {
			r.Name = r.ID
		}
		use(i, r)
	}
	return dates.settle(setDate)
}

// record reads a row, with its date still as text. Of several categories, the later ones become tags.
func (s *sheet) record(row table.Row, splits *[fieldCount]splitFunc, extraKeys []string) (r Composition, date string, err error) {
	var texts [fieldCount]string
	var lists [fieldCount][]string
	for _, cell := range row.Cells {
		f := s.fields[cell.Column]
		switch {
		case f == extraField:
			r.Extra = keep(r.Extra, extraKeys[cell.Column], cell.String())
			continue
		case f != idField && f != nameField && f != servicesField && isNull(cell.Text):
			continue
		case splits[f] != nil:
			items, err := s.items(cell, row.Line, splits[f])
			if err != nil {
				return r, "", err
			}
			if lists[f] = join(lists[f], items); items != nil || f.isList() {
				continue
			}
		}
		if texts[f] != "" && texts[f] != cell.String() {
			return r, "", s.Errorf(row.Line, fault.ErrFormat, "two columns are headed %.80q, and their values differ: rename one", s.Columns[cell.Column])
		}
		texts[f] = cell.String()
	}
	for _, column := range s.standIns {
		if f := s.meanings[column].field; texts[f] == "" && !isNull(row.Text(column)) {
			texts[f] = row.Text(column)
		}
	}
	r.ID, r.Name, r.Description, r.Category = texts[idField], texts[nameField], texts[descriptionField], texts[categoryField]
	r.Tags, r.Services = lists[tagsField], lists[servicesField]
	for _, category := range lists[categoryField] {
		if r.Category == "" {
			r.Category = category
		} else {
			r.Tags = append(r.Tags, category)
		}
	}
	return r, texts[publishedField], nil
}

// join is append without a copy of the first items.
func join(items, more []string) []string {
	if items == nil && len(more) > 0 {
		return more
	}
	return append(items, more...)
}

// isNull reports whether text is how a database, a data frame or a spreadsheet writes a missing value.
func isNull(text string) bool {
	switch text {
	case "NULL", "null", `\N`, "NaN", "nan", "#N/A", "N/A", "n/a", "NA", "-":
		return true
	}
	return false
}

// id returns a record's own id, or else its name. A composition may have neither.
func (s *sheet) id(r *Composition, line int, whole bool) (string, error) {
	switch nameless := r.ID == "" && r.Name == ""; {
	case r.ID == "" && r.Services != nil && s.isSingular() && (s.has(idField) || nameless && s.has(nameField) && r.Description == ""):
		return "", s.Errorf(line, fault.ErrValue, "the row does not say which composition uses %.80q; if cells are merged, repeat their value in each row", r.Services[0])
	case r.ID == "" && s.has(idField):
		return "", s.Errorf(line, fault.ErrValue, "the %s has no id", s.kind.noun)
	case nameless && (s.kind == serviceKind() || r.Description == "" && r.Services == nil):
		return "", s.Errorf(line, fault.ErrValue, "the %s has neither an id nor a name", s.kind.noun)
	case whole:
		digits, exact := wholeNumber(r.ID)
		if !exact {
			return "", s.Errorf(line, fault.ErrValue, "the id %.40q was rounded by a spreadsheet: format the column as text, and save it again", r.ID)
		}
		return digits, nil
	}
	return cmp.Or(r.ID, r.Name), nil
}

// extraKeys returns the key in Extra of each column.
func (s *sheet) extraKeys() []string {
	keys := make([]string, len(s.Columns))
	for i, heading := range s.Columns {
		if s.fields[i] == extraField {
			keys[i] = strings.TrimPrefix(heading, "extra.") // As the catalogue's own form nests them.
		}
	}
	makeUnique(len(keys), func(i int) *string { return &keys[i] })
	return keys
}

func keep(extra map[string]string, key, value string) map[string]string {
	if value == "" {
		return extra
	}
	if extra == nil {
		extra = map[string]string{}
	}
	extra[key] = value
	return extra
}
