// Package judgment holds graded answers to "what could replace this service?",
// on which matchers are trained and measured, and reads them in TREC's form.
package judgment

import (
	"encoding/csv"
	"io"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Query is a service to be matched, with the grades of its answers.
type Query struct {
	// ID names the query. An indexed service with this id is never an answer.
	ID string
	// Spec is the query. Nil means the indexed service with this ID.
	Spec *spec.Service
	// Grades has the grade of each judged service, by id. A higher one is better,
	// one above zero is relevant, and a service with none counts as zero.
	Grades map[string]float64
}

// Load is [Read] for the file at path.
func Load(path string) ([]Query, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file, path)
}

// Read reads TREC judgments (qrels), and names them name in errors. Each line is
//
//	query 0 service grade
//
// Ids may hold spaces, as those of operations do. With tabs, commas or semicolons
// between the columns, the 0 may be left out. Empty lines, lines that start with
// #, a title and a header are skipped. Queries come in the order of first mention,
// without Spec.
func Read(r io.Reader, name string) ([]Query, error) {
	data, err := reading.ReadAll(r)
	if err != nil {
		return nil, &fault.FileError{File: name, Err: err}
	}
	data, _ = reading.Decode(data)
	p := parser{positions: map[string]int{}}
	for i, line := range lineEnd.Split(string(data), -1) {
		if err := p.line(line); err != nil {
			return nil, &fault.FileError{File: name, Line: i + 1, Err: err}
		}
	}
	if len(p.queries) == 0 {
		return nil, &fault.FileError{File: name, Err: fault.Errorf(fault.ErrEmpty, `the file holds no judgment of the form "query 0 service grade"`)}
	}
	return p.queries, nil
}

type parser struct {
	queries   []Query
	positions map[string]int
}

var (
	lineEnd   = regexp.MustCompile(`\r\n?|\n`)
	spaced    = regexp.MustCompile(`^(.+?)\s+(?:0|Q0)\s+(.+?)\s+(\S+)$`)
	iteration = regexp.MustCompile(`^Q?\d+$`)
	graded    = regexp.MustCompile(`(?i)[\s,;"](-?\pN{1,3}([.,]\pN+)?(e[-+]?\d+)?|nan|-?inf)"?$`)
)

// columns returns the query, the service and the grade of a line, or nil.
func columns(line string) []string {
	if match := spaced.FindStringSubmatch(line); match != nil {
		return match[1:]
	}
	for _, separator := range "\t;, " {
		r := csv.NewReader(strings.NewReader(line))
		r.Comma, r.TrimLeadingSpace = separator, true
		cells, _ := r.Read() // With the wrong separator, quotes may not parse.
		if last := len(cells) - 1; separator != ' ' && (last == 2 || last == 3) || last == 3 && iteration.MatchString(cells[1]) {
			return []string{strings.TrimSpace(cells[0]), strings.TrimSpace(cells[last-1]), strings.TrimSpace(cells[last])}
		}
	}
	return nil
}

func (p *parser) line(line string) error {
	if line = strings.Trim(line, " \t,;"); line == "" || line[0] == '#' {
		return nil
	}
	if len(p.queries) == 0 && !graded.MatchString(line) && !spaced.MatchString(line) {
		return nil // A title or a header.
	}
	cells := columns(line)
	if cells == nil {
		return fault.Errorf(fault.ErrFormat, "expected \"query 0 service grade\", and found %.80q", line)
	}
	id, service := cells[0], cells[1]
	if !utf8.ValidString(line) {
		return fault.Errorf(fault.ErrFormat, "the text is not UTF-8: save it as that")
	}
	grade, err := strconv.ParseFloat(cells[2], 64)
	if err != nil || math.IsNaN(grade) || math.IsInf(grade, 0) {
		return fault.Errorf(fault.ErrFormat, "the grade %.40q is not a number", cells[2])
	}
	if _, known := p.positions[id]; !known {
		p.positions[id] = len(p.queries)
		p.queries = append(p.queries, Query{ID: id, Grades: map[string]float64{}})
	}
	grades := p.queries[p.positions[id]].Grades
	if earlier, judged := grades[service]; judged && earlier != grade {
		return fault.Errorf(fault.ErrValue, "%.80q already has the grade %v for the query %.80q", service, earlier, id)
	}
	grades[service] = grade
	return nil
}
