package word2vec

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/kernel"
)

const (
	blanks        = " \t\r\n" // A no-break space is a part of its word.
	maxWordBytes  = 1 << 12
	maxDimensions = 1 << 16
	maxLineBytes  = 32 * maxDimensions
)

// LoadVectors is [ReadVectors] for the file at path.
func LoadVectors(path string, limit int) (*Model, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readVectors(file, path, limit)
}

// ReadVectors reads word2vec's text or binary format, fastText's .vec or GloVe's
// text, plain or in gzip, and tells them apart by their content. If limit is
// above zero it reads only that many words; such files put frequent words first.
// Words keep their bytes, except that a byte-order mark selects UTF-16, and one that
// comes twice keeps its first vector. Vectors may have up to 65,536 dimensions.
func ReadVectors(r io.Reader, limit int) (*Model, error) { return readVectors(r, "", limit) }

func readVectors(r io.Reader, name string, limit int) (*Model, error) {
	v := &vectorReader{model: &Model{}, seen: map[string]bool{}, promised: -1}
	err := v.open(r)
	if err == nil {
		err = v.readAll(limit)
	}
	if err != nil {
		return nil, &fault.FileError{File: name, Line: v.line, Err: err}
	}
	return v.model, nil
}

type vectorReader struct {
	in       *bufio.Reader
	model    *Model
	seen     map[string]bool
	promised int // The header's count of words, or -1.
	line     int // 0 when the place is not a line.
	fields   []string
	vector   []float32
}

func malformed(format string, args ...any) error {
	return fault.Errorf(fault.ErrFormat, format, args...)
}

func (v *vectorReader) open(r io.Reader) error {
	raw := bufio.NewReader(r)
	r = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(raw); err != nil {
			return malformed("the gzip header is damaged: %w", err)
		}
	}
	v.in = bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxLineBytes)
	return nil
}

func (v *vectorReader) readAll(limit int) error {
	next, err := v.start()
	found := 0
	for ; err == nil && (limit <= 0 || found < limit); found++ {
		var word string
		if word, err = next(); err != nil {
			break
		}
		if !v.seen[word] {
			m := v.model
			word = strings.Clone(word)
			v.seen[word], m.words, m.vectors.Data = true, append(m.words, word), append(m.vectors.Data, v.vector...)
		}
	}
	ended := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if err != nil && !ended {
		return err
	}
	switch v.line = 0; {
	case ended && v.promised >= 0 && found != v.promised:
		return malformed("the header gives the number of words: %d expected, %d found", v.promised, found)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return malformed("the file is cut short after %d words", found)
	case found == 0:
		return fault.Errorf(fault.ErrEmpty, "the file holds no word vectors")
	}
	return v.model.derive()
}

// start reads the first line, and returns the function that reads a word and fills v.vector.
func (v *vectorReader) start() (func() (string, error), error) {
	if err := v.nextFields(); err != nil {
		return nil, err
	}
	dimensions := len(v.fields) - 1
	if len(v.fields) == 2 {
		words, err1 := strconv.Atoi(v.fields[0])
		width, err2 := strconv.Atoi(v.fields[1])
		if err1 == nil && err2 == nil && words >= 0 {
			v.promised, dimensions, v.fields = words, width, nil
		}
	}
	switch {
	case dimensions <= 0:
		return nil, malformed("the file starts with neither a word and its numbers, parted by spaces, nor the counts of words and dimensions")
	case dimensions > maxDimensions:
		return nil, fault.Errorf(fault.ErrLimit, "the vectors have %d dimensions; the limit is %d", dimensions, maxDimensions)
	}
	v.model.dimensions, v.model.vectors.Width = dimensions, kernel.Stride(dimensions)
	if v.vector = make([]float32, v.model.vectors.Width); v.promised >= 0 && v.isBinary() {
		v.line = 0
		return v.nextBinary, nil
	}
	return v.nextText, nil
}

// isBinary reports whether what follows the header neither parses as a line of text nor looks like a faulty one.
func (v *vectorReader) isBinary() bool {
	ahead, _ := v.in.Peek(maxLineBytes)
	line, _, _ := bytes.Cut(ahead, []byte("\n"))
	if _, err := v.parse(strings.FieldsFunc(string(line), isBlank)); err == nil {
		return false
	}
	_, numbers, _ := bytes.Cut(ahead, []byte(" "))
	return bytes.ContainsFunc(numbers[:min(len(numbers), 4*v.model.dimensions+64)], func(r rune) bool {
		return r == utf8.RuneError || r < ' ' && !isBlank(r)
	})
}

func isBlank(r rune) bool { return r == ' ' || r == '\t' || r == '\r' || r == '\n' }

// nextFields splits the next line that is not blank, unless the last one is still unused.
func (v *vectorReader) nextFields() error {
	for len(v.fields) == 0 {
		v.line++
		line, err := v.in.ReadSlice('\n')
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			return fault.Errorf(fault.ErrLimit, "the line is longer than %d bytes", maxLineBytes)
		case err != nil && (len(line) == 0 || !errors.Is(err, io.EOF)):
			return err
		case bytes.ContainsRune(bytes.Trim(line, blanks), '\r'):
			return malformed("lines end in a bare carriage return; save the file with LF or CRLF line ends")
		}
		v.fields = slices.AppendSeq(v.fields, strings.FieldsFuncSeq(string(line), isBlank))
	}
	return nil
}

func (v *vectorReader) nextText() (string, error) {
	if err := v.nextFields(); err != nil {
		return "", err
	}
	fields := v.fields
	v.fields = v.fields[:0]
	return v.parse(fields)
}

// parse takes the last fields as the vector. Some GloVe files have words with spaces in them.
func (v *vectorReader) parse(fields []string) (string, error) {
	first := len(fields) - v.model.dimensions
	if first < 1 || first > 1 && isNumber(fields[first-1]) {
		return "", malformed("the line has %d fields; a word and %d numbers expected", len(fields), v.model.dimensions)
	}
	for j, field := range fields[first:] {
		number, err := strconv.ParseFloat(field, 32)
		if v.vector[j] = float32(number); err != nil || number*0 != 0 {
			return "", malformed("%.40q is not a finite number", field)
		}
	}
	return strings.Join(fields[:first], " "), nil
}

func isNumber(field string) bool {
	_, err := strconv.ParseFloat(field, 64)
	return err == nil
}

// nextBinary allows for writers that put no line feed after a vector.
func (v *vectorReader) nextBinary() (string, error) {
	start, err := v.in.ReadSlice(' ')
	word := strings.Trim(string(start), blanks)
	switch {
	case len(word) > maxWordBytes || errors.Is(err, bufio.ErrBufferFull):
		return "", fault.Errorf(fault.ErrLimit, "the word %.40q is longer than %d bytes", word, maxWordBytes)
	case err != nil:
		return "", err
	}
	raw, err := v.in.Peek(4 * v.model.dimensions)
	if err != nil {
		return "", err
	}
	for j := range v.model.dimensions {
		v.vector[j] = math.Float32frombits(binary.LittleEndian.Uint32(raw[4*j:]))
	}
	_, err = v.in.Discard(len(raw))
	return word, err
}
