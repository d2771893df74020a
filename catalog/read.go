package catalog

import (
	"bytes"
	"encoding/json"
	"io"
	"os"

	"github.com/svcmine/svcmine/fault"
)

func readServices(source Source) ([]Service, origin, error) {
	return readLines(source, form.service)
}

func readCompositions(source Source) ([]Composition, origin, error) {
	return readLines(source, form.composition)
}

func readLines[T any](source Source, convert func(form) T) (records []T, at origin, err error) {
	var data []byte
	if at.file = source.Path; source.Reader != nil {
		data, err = io.ReadAll(source.Reader)
	} else {
		data, err = os.ReadFile(source.Path)
	}
	if err != nil {
		return nil, at, err
	}
	n := 0
	for line := range bytes.Lines(data) {
		if n++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var f form
		if err := json.Unmarshal(line, &f); err != nil {
			return nil, at, &fault.FileError{File: at.file, Line: n, Err: fault.Errorf(fault.ErrFormat, "%w", err)}
		}
		records, at.lines = append(records, convert(f)), append(at.lines, n)
	}
	return records, at, nil
}
