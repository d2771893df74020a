package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// isSingular reports whether the heading of the services promises one a row.
func (s *sheet) isSingular() bool {
	key := s.keys[servicesField]
	return key != "" && !strings.HasSuffix(key, "s") && !strings.HasSuffix(key, "list") && !strings.HasSuffix(key, "sused") && !isDigits(key[len(key)-1:])
}

// settlePairs reports whether a row is one pair of a composition and a service,
// as in a call log. A log's own "id" or "request_id" numbers the calls, so it is set aside.
func (s *sheet) settlePairs() bool {
	for _, cell := range s.cells(servicesField) {
		if cell.List != nil || isBracketed(cell.Text) {
			return false
		}
	}
	if !s.isSingular() {
		return s.separator(servicesField, true) == "" && s.repeats()
	}
	if s.repeats() {
		return true
	}
	if s.keys[idField] != "id" && s.keys[idField] != "requestid" || s.source.Columns.ID != "" {
		return false
	}
	s.assign(s.keys[idField])
	key := cmp.Or(s.keys[idField], s.keys[nameField])
	if slices.ContainsFunc(s.kind.subjects, func(subject string) bool { return strings.HasPrefix(key, subject) }) && s.repeats() {
		return true
	}
	s.assign("")
	return false
}

// repeats reports whether two rows have one id, or failing ids one name, or failing names one description.
func (s *sheet) repeats() bool {
	f := idField
	if !s.has(f) {
		f = nameField
	}
	if !s.has(f) && s.isSingular() {
		f = descriptionField
	}
	seen := map[string]bool{}
	for _, cell := range s.cells(f) {
		key := s.pairKey(cell.Text)
		if seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}

// pairKey is what the rows of one composition share: its id, or its name however typed.
func (s *sheet) pairKey(id string) string {
	if s.has(idField) {
		return id
	}
	return sameName(id)
}

// mergePairs joins the rows of each composition, which is as old as its
// earliest. Rows that share an id but differ in name or description stay apart.
func (s *sheet) mergePairs(rows []Composition, lines []int) ([]Composition, []int) {
	var merged []Composition
	var firstLines []int
	latest := map[string]int{}
	keys := map[string]string{} // A log repeats each id many times.
	agree := func(a, b string) bool { return a == b || a == "" || b == "" || sameName(a) == sameName(b) }
	described := strings.Contains(s.keys[descriptionField], "desc") // A log's "details" or "query" is of one call.
	for i, row := range rows {
		id := cmp.Or(row.ID, row.Description)
		key, ok := keys[id]
		if !ok {
			key = s.pairKey(id)
			keys[id] = key
		}
		n, ok := latest[key]
		if !ok || key == "" || !agree(merged[n].Name, row.Name) || described && !agree(merged[n].Description, row.Description) {
			n, latest[key] = len(merged), len(merged)
			merged, firstLines = append(merged, Composition{ID: row.ID, Extra: row.Extra}), append(firstLines, lines[i])
		}
		merged[n].fillFrom(row)
	}
	dropRepeats(merged)
	return merged, firstLines
}

// dropRepeats keeps each composition's first use of each service.
func dropRepeats(compositions []Composition) {
	lastUser := map[string]int{} // One past it.
	for i := range compositions {
		compositions[i].Services = slices.DeleteFunc(compositions[i].Services, func(service string) bool {
			repeated := lastUser[service] > i
			if !repeated {
				lastUser[service] = i + 1
			}
			return repeated
		})
	}
}

func (c *Composition) fillFrom(row Composition) {
	c.Name, c.Description, c.Category = cmp.Or(c.Name, row.Name), cmp.Or(c.Description, row.Description), cmp.Or(c.Category, row.Category)
	c.Services = append(c.Services, row.Services...)
	if c.Tags == nil {
		c.Tags = row.Tags
	}
	if c.Published.IsZero() || !row.Published.IsZero() && row.Published.Before(c.Published) {
		c.Published = row.Published
	}
}
