package catalog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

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
	})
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
	split := s.splitter(servicesField, !pairs)
	if len(services.ids) > 0 {
		split = services.keepingNames(split)
	}
	compositions, at := make([]Composition, len(s.Rows)), s.origin()
	if err := s.records(split, func(i int, c Composition) { compositions[i] = c }); err != nil {
		return nil, at, err
	}
	if pairs {
		compositions, at.lines = s.mergePairs(compositions, at.lines)
	}
	if !s.has(idField) {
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
func (s *sheet) records(splitServices splitFunc, use func(int, Composition)) error {
	dates, err := s.dates()
	if err != nil {
		return err
	}
	splitTags, wholeIDs, extraKeys := s.splitter(tagsField, true), s.hasWholeIDs(), s.extraKeys()
	idIsName := s.has(idField) && s.keys[idField] == table.Key(s.source.Columns.Name)
	for i, row := range s.Rows {
		r := Composition{Published: dates[i]}
		var texts [fieldCount]string
		for _, cell := range row.Cells {
			switch f := s.fields[cell.Column]; {
			case f == extraField:
				r.Extra = keep(r.Extra, extraKeys[cell.Column], cell.String())
			case f == tagsField:
				r.Tags = appendItems(r.Tags, cell, splitTags)
			case f == servicesField && splitServices != nil:
				r.Services = appendItems(r.Services, cell, splitServices)
			case texts[f] != "" && texts[f] != cell.String():
				return s.Errorf(row.Line, fault.ErrFormat, "two columns are headed %.80q, and their values differ: rename one", s.Columns[cell.Column])
			default:
				texts[f] = cell.String()
			}
		}
		r.Name, r.Description, r.Category = texts[nameField], texts[descriptionField], texts[categoryField]
		if r.ID, err = s.id(i, texts[idField], &r, wholeIDs); err != nil {
			return err
		}
		if idIsName {
			r.Name = r.ID
		}
		use(i, r)
	}
	return nil
}

// id returns the id of row i: its own, or else its name, or else its number.
func (s *sheet) id(i int, id string, r *Composition, whole bool) (string, error) {
	line := s.Rows[i].Line
	switch {
	case s.has(idField) && id == "":
		return "", s.Errorf(line, fault.ErrValue, "the %s has no id", s.kind.noun)
	case id == "" && r.Name == "" && (s.kind == serviceKind() || r.Description == "" && r.Services == nil):
		return "", s.Errorf(line, fault.ErrValue, "the %s has neither an id nor a name", s.kind.noun)
	case whole:
		digits, exact := wholeNumber(id)
		if !exact {
			return "", s.Errorf(line, fault.ErrValue, "the id %.40q was rounded by a spreadsheet: format the column as text, and save it again", id)
		}
		return digits, nil
	case id != "" || r.Name != "":
		return cmp.Or(id, r.Name), nil
	}
	return strconv.Itoa(i + 1), nil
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
