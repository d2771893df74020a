package loader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
)

// Merge joins a catalogue's rows with services read from specs. A row and a spec
// with the same id are one service, in which the row's values win. The other
// specs follow the rows.
func Merge(rows, specs []catalog.Service) []catalog.Service {
	merged := slices.Clone(rows)
	positions := make(map[string]int, len(rows))
	for i, row := range rows {
		positions[row.ID] = i
	}
	for _, s := range specs {
		i, known := positions[s.ID]
		if !known {
			merged = append(merged, s)
			continue
		}
		row := &merged[i]
		row.Name, row.Description, row.Spec = cmp.Or(row.Name, s.Name), cmp.Or(row.Description, s.Description), cmp.Or(row.Spec, s.Spec)
	}
	return merged
}

// PerOperation puts, in place of each service that has a spec, one entry for
// each of its operations, with the id "<service id>#<name>". Where a name
// repeats within a service, later ids end in "~2", "~3" and so on.
//
// An entry has its operation's name, summary, description and tags, and its
// service's category and date. Its Spec is an excerpt whose context is the
// service's name and description.
func PerOperation(services []catalog.Service) []catalog.Service {
	var entries []catalog.Service
	for _, s := range services {
		if s.Spec == nil || s.Spec.Excerpt {
			entries = append(entries, s)
			continue
		}
		whole := *s.Spec
		whole.Name, whole.Description = cmp.Or(s.Name, whole.Name), cmp.Or(s.Description, whole.Description)
		keys, excerpts := whole.Split()
		for i, excerpt := range excerpts {
			op := excerpt.Operations[0]
			description := op.Description
			if !strings.HasPrefix(description, op.Summary) {
				description = strings.TrimSpace(op.Summary + "\n" + description)
			}
			entries = append(entries, catalog.Service{
				ID: s.ID + "#" + keys[i], Name: op.Name, Description: description, Tags: op.Tags,
				Category: s.Category, Published: s.Published, Spec: excerpt,
			})
		}
	}
	return entries
}
