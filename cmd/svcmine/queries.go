package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

// query is a record of a --queries file. Each command reads one of its fields.
type query struct {
	ID, Description, Spec string
	Services              []string
	line                  int
}

var queryKeys = []string{"id", "description", "services", "spec"}

// readQueries reads a file of queries, in which some record must have the needed key.
func readQueries(path, encoding, needed string) ([]query, error) {
	load := table.Load
	if path == "-" {
		load = func(name string, opt table.Options) (*table.Table, error) { return table.Read(os.Stdin, name, opt) }
	}
	t, err := load(path, table.Options{
		Encoding: encoding,
		Known:    func(heading string) bool { return slices.Contains(queryKeys, table.Key(heading)) },
	})
	if errors.Is(err, fault.ErrEmpty) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	keys := make([]string, len(t.Columns))
	for i, heading := range t.Columns {
		keys[i] = table.Key(heading)
	}
	if !slices.Contains(keys, "id") {
		return nil, t.Errorf(0, fault.ErrFormat, `no query has an "id"; write each as a line such as {"id":"q1",...}`)
	}
	queries := make([]query, len(t.Rows))
	for i, row := range t.Rows {
		if queries[i] = newQuery(row, keys); queries[i].ID == "" {
			return nil, t.Errorf(row.Line, fault.ErrValue, `the query has no "id"`)
		}
	}
	if !slices.Contains(keys, needed) {
		return nil, t.Errorf(0, fault.ErrFormat, "no query has %q; the keys found are %s", needed, t.Headings())
	}
	return queries, nil
}

func newQuery(row table.Row, keys []string) query {
	q := query{line: row.Line}
	for _, cell := range row.Cells {
		switch keys[cell.Column] {
		case "id":
			q.ID = cell.String()
		case "description":
			q.Description = cell.String()
		case "spec":
			q.Spec = cell.String()
		case "services":
			if q.Services, _ = cell.Items("id", "name"); q.Services != nil {
				continue
			}
			for item := range strings.FieldsFuncSeq(cell.Text, func(r rune) bool { return strings.ContainsRune("|;,", r) }) {
				q.Services = append(q.Services, strings.TrimSpace(item))
			}
		}
	}
	return q
}
