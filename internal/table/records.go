package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// records reads by the rules of CSV, and gives a line that breaks them a second
// try. Reading loosely throughout would let one stray quote swallow the file.
type records struct {
	data      []byte
	separator rune
	reader    *csv.Reader
	start     int // The offset at which reader started.
	firstLine int // The line there.
}

func (r *records) seek(offset, line int) {
	r.reader, r.start, r.firstLine = newReader(r.data[offset:], r.separator), offset, line
}

// next returns the next record and its line, or [io.EOF].
func (r *records) next() (fields []string, line int, err error) {
	offset := r.start + int(r.reader.InputOffset())
	if fields, err = r.reader.Read(); err == nil {
		line, _ = r.reader.FieldPos(0)
		return fields, r.firstLine + line - 1, nil
	}
	broken, ok := errors.AsType[*csv.ParseError](err)
	if !ok {
		return nil, 0, err
	}
	line = r.firstLine + broken.StartLine - 1
	text, rest, _ := bytes.Cut(bytes.TrimLeft(r.data[offset:], "\n"), []byte("\n"))
	r.seek(len(r.data)-len(rest), line+1)
	if r.separator == '\t' { // Many TSV files have no quoting at all.
		return strings.Split(string(text), "\t"), line, nil
	}
	if fields := r.reread(text, errors.Is(err, csv.ErrBareQuote) && broken.Line == broken.StartLine); fields != nil {
		return fields, line, nil
	}
	return nil, line, err
}

var spacedQuotePattern = regexp.MustCompile(`" +([,;|]|$)`)

// reread returns the fields of a line with one of the usual faults of quoting, or nil.
func (r *records) reread(text []byte, bareQuote bool) []string {
	if bareQuote { // As in 5" disk. The line feed shows a quote left open.
		loose := newReader(append(slices.Clip(text), '\n'), r.separator)
		loose.LazyQuotes = true
		if fields, err := loose.Read(); err == nil && !strings.HasSuffix(fields[len(fields)-1], "\n") {
			return fields
		}
		return nil
	}
	// People type a space after a closing quote, and some databases write \" inside quotes.
	for _, mended := range [][]byte{spacedQuotePattern.ReplaceAll(text, []byte(`"$1`)), []byte(backslashes.Replace(string(text)))} {
		if fields, err := newReader(mended, r.separator).Read(); err == nil {
			return fields
		}
	}
	return nil
}

var backslashes = strings.NewReplacer(`\"`, `""`, `\\`, `\`)

// unwrap returns the fields of a row that is quoted as a whole, or else the row.
// A spreadsheet that expects another separator saves rows so.
func unwrap(fields []string, separator rune) []string {
	if len(fields) == 1 && strings.ContainsRune(fields[0], separator) {
		r := newReader([]byte(fields[0]), separator)
		if inner, err := r.Read(); err == nil && int(r.InputOffset()) == len(fields[0]) {
			return inner
		}
	}
	return fields
}

func newReader(data []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord = separator, -1, true
	r.TrimLeadingSpace = separator != '\t' // It would trim tabs too.
	return r
}
