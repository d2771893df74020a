package main

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

// query is a line of a --queries file. Each command reads one of its fields.
type query struct {
	ID          identifier   `json:"id"`
	Description string       `json:"description"`
	Services    []identifier `json:"services"`
	Spec        string       `json:"spec"`
	line        int
}

// identifier is an id that JSON may write as a string or as a number.
type identifier string

func (id *identifier) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, (*string)(id))
	}
	return json.Unmarshal(data, (*json.Number)(id))
}

func readQueries(path string) ([]query, error) {
	data, err := table.LoadText(path, "")
	if err != nil {
		return nil, err
	}
	var queries []query
	number := 0
	for line := range bytes.Lines(data) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		q := query{line: number}
		if err = json.Unmarshal(line, &q); err == nil && q.ID == "" {
			err = errors.New(`the query has no "id"`)
		}
		if err != nil {
			return nil, &fault.FileError{File: path, Line: number, Err: err}
		}
		queries = append(queries, q)
	}
	return queries, nil
}
