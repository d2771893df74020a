package main

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/svcmine/svcmine/catalog"
)

type inspectCmd struct{ catalogFlags }

func (*inspectCmd) Help() string {
	return `Prints how many records have each field, and the first few. With --json it prints every record as it was read.

Examples:

	svcmine inspect --services services.csv --compositions mashups.csv
	svcmine inspect --services export.csv --service-column name=Title --json`
}

func (c *inspectCmd) Run(ctx context.Context, con *console) error {
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	services := cat.Services()
	if !con.json {
		summarize(con, "service", serviceRows(services), "operations")
		summarize(con, "composition", compositionRows(cat.Compositions()), "services")
		return nil
	}
	if c.Services == "" && len(c.Specs) == 0 {
		services = nil // The compositions imply them; no file holds them as records.
	}
	for _, s := range services {
		if err := con.line(s); err != nil {
			return err
		}
	}
	for _, composition := range cat.Compositions() {
		if err := con.line(composition); err != nil {
			return err
		}
	}
	return nil
}

func serviceRows(services []catalog.Service) [][]string {
	rows := make([][]string, len(services))
	for i, s := range services {
		operations := ""
		if s.Spec != nil {
			operations = strconv.Itoa(len(s.Spec.Operations))
		}
		rows[i] = []string{s.ID, s.Name, s.Description, strings.Join(s.Tags, ", "), s.Category, day(s.Published), operations}
	}
	return rows
}

func compositionRows(compositions []catalog.Composition) [][]string {
	rows := make([][]string, len(compositions))
	for i, c := range compositions {
		rows[i] = []string{c.ID, c.Name, c.Description, strings.Join(c.Tags, ", "), c.Category, day(c.Published), strings.Join(c.Services, ", ")}
	}
	return rows
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

// summarize prints, for each field, how many records fill it and the first values.
func summarize(con *console, what string, records [][]string, lastField string) {
	if len(records) == 0 {
		return
	}
	const examples, width = 2, 36
	var table [][]string
	for f, field := range []string{"id", "name", "description", "tags", "category", "published", lastField} {
		row, filled := []string{field, ""}, 0
		for _, record := range records {
			if record[f] == "" {
				continue
			}
			if filled++; filled <= examples {
				row = append(row, clip(record[f], width))
			}
		}
		row[1] = strconv.Itoa(filled)
		table = append(table, append(row, make([]string, 2+examples-len(row))...))
	}
	con.printf("%s", counted(len(records), what))
	con.table([]string{"FIELD", "FILLED", "FIRST", "SECOND"}, table)
	con.printf("")
}
