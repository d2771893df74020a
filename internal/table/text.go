package table

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/svcmine/svcmine/fault"
)

// Load reads the table at path. It has at least one row.
func Load(path string, opt Options) (*Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var size int64
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		size = info.Size()
	}
	return read(file, path, size, opt)
}

// Read is [Load] from a reader, which errors call by the given name.
func Read(r io.Reader, name string, opt Options) (*Table, error) { return read(r, name, 0, opt) }

func read(r io.Reader, name string, size int64, opt Options) (*Table, error) {
	var data []byte
	var err error
	switch {
	case size == 0: // Unknown.
		data, err = io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	case size <= MaxFileBytes:
		data = make([]byte, size)
		_, err = io.ReadFull(r, data)
	}
	if max(size, int64(len(data))) > MaxFileBytes {
		err = fault.Errorf(fault.ErrLimit, "the file is larger than the limit of 2 GiB")
	}
	if err != nil {
		return nil, &fault.FileError{File: name, Err: err}
	}
	t := &Table{file: name}
	if data, err = t.decode(data, opt.Encoding); err != nil {
		return nil, err
	}
	if err := t.parse(data, opt); err != nil {
		return nil, err
	}
	return t, nil
}

// decode returns the text as UTF-8, with each line ended by a line feed alone.
func (t *Table) decode(raw []byte, name string) ([]byte, error) {
	for _, magic := range []string{"PK\x03\x04", "\xd0\xcf\x11\xe0", "\x1f\x8b", "PAR1\x15", "SQLite format 3\x00"} {
		if bytes.HasPrefix(raw, []byte(magic)) {
			return nil, t.Errorf(0, fault.ErrFormat, "this is a workbook, a database or an archive: save it as CSV, or unpack it")
		}
	}
	encoding, err := htmlindex.Get(cmp.Or(name, "utf-8"))
	if err != nil {
		return nil, t.Errorf(0, fault.ErrConfig, "the encoding %.40q is not supported; use a name such as utf-8, utf-16le, windows-1252, gbk or shift_jis", name)
	}
	text, bad := bytes.TrimPrefix(raw, []byte("\ufeff")), -1
	if encoding != unicode.UTF8 || !utf8.Valid(raw) {
		if text, _, err = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), raw); err != nil {
			return nil, &fault.FileError{File: t.file, Err: err}
		}
		bad = firstInvalid(text, raw)
	}
	if bytes.IndexByte(text[:min(2, len(text))], 0) >= 0 { // As UTF-16 without its mark starts.
		bad = 0
	}
	if bad >= 0 {
		return nil, t.Errorf(lineOf(text, bad), fault.ErrFormat,
			"the text is not valid %s: save it as UTF-8, or give its encoding, such as windows-1252 or utf-16le, with --encoding (Source.Encoding)", cmp.Or(name, "UTF-8"))
	}
	return evenLines(text), nil
}

// evenLines ends each line with a line feed alone, in place. It also drops the
// byte-order mark that starts a line where files were joined.
func evenLines(text []byte) []byte {
	even := text[:0]
	for end := bytes.IndexByte(text, '\r'); end >= 0; end = bytes.IndexByte(text, '\r') {
		even, text = append(append(even, text[:end]...), '\n'), bytes.TrimPrefix(text[end+1:], []byte("\n"))
	}
	if len(even) > 0 {
		text = append(even, text...)
	}
	if bytes.Contains(text, []byte("\ufeff")) {
		return bytes.ReplaceAll(text, []byte("\n\ufeff"), []byte("\n"))
	}
	return text
}

// firstInvalid returns where decoding failed, or -1. Decoders mark the place
// with U+FFFD, which a UTF-16 file may also hold in its own right.
func firstInvalid(text, raw []byte) int {
	for _, own := range [][2]string{{"\xff\xfe", "\xfd\xff"}, {"\xfe\xff", "\xff\xfd"}} {
		if bytes.HasPrefix(raw, []byte(own[0])) && bytes.Count(text, []byte("\ufffd")) <= bytes.Count(raw, []byte(own[1])) {
			return -1
		}
	}
	return bytes.IndexRune(text, utf8.RuneError)
}

func lineOf(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }
