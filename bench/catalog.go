package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/svcmine/svcmine/catalog"
)

// catalogRows times reading catalogues against a bare pass of the standard
// decoder, which is the limit.
func catalogRows() []row {
	read := func(name string) func(*trial) error {
		return func(t *trial) error {
			return t.fastest(5, func() error {
				services, err := catalog.ReadServices(catalog.Source{Path: t.file(name)})
				t.Quality = float64(len(services))
				return err
			})
		}
	}
	rows := []row{
		{name: "catalog/read/jsonl", ours: read("services.jsonl"), peers: []peer{{"encoding/json", bareJSON}}},
		{name: "catalog/read/csv", ours: read("services.csv"), peers: []peer{{"encoding/csv", bareCSV}}},
		{name: "catalog/grow/jsonl", ours: read("services.jsonl")},
		{name: "catalog/grow/csv", ours: read("services.csv")},
		{name: "catalog/grow/saved", ours: readSavedCatalog},
	}
	for i := range rows {
		rows[i].quality, rows[i].serial, rows[i].prepare = "records", true, writeCatalogFiles
	}
	return rows
}

// programmableWeb returns the services and the named file of compositions,
// repeated t.scale times under new ids.
func (t *trial) programmableWeb(compositionsFile string) (*catalog.Catalog, error) {
	base, err := catalog.Load(t.data("programmableweb", "services.jsonl"), t.data("programmableweb", compositionsFile))
	if err != nil || t.scale == 1 {
		return base, err
	}
	var services []catalog.Service
	var compositions []catalog.Composition
	for n := range t.scale {
		prefix := ""
		if n > 0 {
			prefix = fmt.Sprintf("%d/", n)
		}
		for _, s := range base.Services() {
			s.ID = prefix + s.ID
			services = append(services, s)
		}
		for _, c := range base.Compositions() {
			used := make([]string, len(c.Services))
			for i, id := range c.Services {
				used[i] = prefix + id
			}
			c.ID, c.Services = prefix+c.ID, used
			compositions = append(compositions, c)
		}
	}
	return catalog.New(services, compositions)
}

func writeCatalogFiles(t *trial) error {
	cat, err := t.programmableWeb("compositions.jsonl")
	if err != nil {
		return err
	}
	var lines, table, saved bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	rows := [][]string{{"id", "name", "description", "tags", "category", "published"}}
	for _, s := range cat.Services() {
		if err := encoder.Encode(s); err != nil {
			return err
		}
		date := ""
		if !s.Published.IsZero() {
			date = s.Published.Format(time.DateOnly)
		}
		rows = append(rows, []string{s.ID, s.Name, s.Description, strings.Join(s.Tags, "|"), s.Category, date})
	}
	_, err = cat.WriteTo(&saved)
	return errors.Join(err, csv.NewWriter(&table).WriteAll(rows),
		os.WriteFile(t.file("services.jsonl"), lines.Bytes(), 0o600),
		os.WriteFile(t.file("services.csv"), table.Bytes(), 0o600),
		os.WriteFile(t.file("catalog.model"), saved.Bytes(), 0o600))
}

// timeReading times a pass over a scratch file that counts its records.
func timeReading(t *trial, name string, count func(io.Reader) (int, error)) error {
	return t.fastest(5, func() error {
		file, err := os.Open(t.file(name))
		if err != nil {
			return err
		}
		defer file.Close()
		n, err := count(file)
		t.Quality = float64(n)
		return err
	})
}

func readSavedCatalog(t *trial) error {
	return timeReading(t, "catalog.model", func(r io.Reader) (int, error) {
		cat, err := catalog.Read(r)
		if err != nil {
			return 0, err
		}
		return len(cat.Services()), nil
	})
}

func bareJSON(t *trial) error {
	type record struct {
		ID, Name, Description, Category, Published string
		Tags                                       []string
	}
	return timeReading(t, "services.jsonl", func(r io.Reader) (int, error) {
		var records []record
		for decoder := json.NewDecoder(r); decoder.More(); {
			var next record
			if err := decoder.Decode(&next); err != nil {
				return 0, err
			}
			records = append(records, next)
		}
		return len(records), nil
	})
}

func bareCSV(t *trial) error {
	return timeReading(t, "services.csv", func(r io.Reader) (int, error) {
		rows, err := csv.NewReader(r).ReadAll()
		return len(rows) - 1, err
	})
}
