package eval

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

// The headings of a file of labels, the likeliest first.
var (
	labelledKeys = []string{"id", "serviceid", "apiid", "service", "api", "path", "name", "servicename", "apiname"}
	labelKeys    = []string{"label", "labels", "category", "categories", "primarycategory", "class", "group", "cluster", "topic"}
)

// WithLabels reads a file of labels and returns the services of cat that it
// names, each with its label as its category. It warns of each row that names no
// such service or has no label.
//
// The file is CSV, TSV, JSON or JSON Lines, with columns such as id and label, or
// else two columns and no header. A service may be given by its name. Labels that
// differ only in letter case, width, spacing or a final full stop are one. An
// empty encoding means UTF-8.
func WithLabels(cat *catalog.Catalog, path, encoding string) (labelled *catalog.Catalog, warnings []error, err error) {
	t, err := table.Load(path, table.Options{
		Encoding: encoding, Headless: []string{"id", "label"}, Lists: []string{"labels", "services"},
		Known: func(heading string) bool {
			return slices.Contains(labelledKeys, table.Key(heading)) || slices.Contains(labelKeys, table.Key(heading))
		},
	})
	if err != nil {
		return nil, nil, err
	}
	idColumn, labelColumn := firstColumn(t, labelledKeys), firstColumn(t, labelKeys)
	if idColumn < 0 || labelColumn < 0 {
		return nil, nil, t.Errorf(0, fault.ErrFormat, "labels need the columns id and label; found %s", t.Headings())
	}
	labels, spellings := make([]string, len(cat.Services())), map[string]string{}
	for _, row := range t.Rows {
		id, label := row.Text(idColumn), row.Text(labelColumn)
		key := strings.ToLower(strings.Join(strings.Fields(strings.TrimRight(norm.NFKC.String(label), ".")), " "))
		label = cmp.Or(spellings[key], label)
		spellings[key] = label
		switch i, err := cat.Find(id); {
		case err != nil:
			warnings = append(warnings, t.Errorf(row.Line, fault.ErrUnknown, "%v", err))
		case label == "":
			warnings = append(warnings, t.Errorf(row.Line, fault.ErrValue, "%q has no label", id))
		case labels[i] != "" && labels[i] != label:
			return nil, nil, t.Errorf(row.Line, fault.ErrValue, "%q is labelled both %q and %q", id, labels[i], label)
		default:
			labels[i] = label
		}
	}
	var services []catalog.Service
	for i, s := range cat.Services() {
		if s.Category = labels[i]; s.Category != "" {
			services = append(services, s)
		}
	}
	if len(services) == 0 {
		return nil, nil, t.Errorf(0, fault.ErrEmpty, "no row labels a service of the catalogue; the first is: %w", warnings[0])
	}
	labelled, err = catalog.New(services, nil)
	return labelled, warnings, err
}

// firstColumn returns the column headed by the earliest of keys, or −1.
func firstColumn(t *table.Table, keys []string) int {
	for _, key := range keys {
		if column := slices.IndexFunc(t.Columns, func(heading string) bool { return table.Key(heading) == key }); column >= 0 {
			return column
		}
	}
	return -1
}
