// Package modelfile is the container in which every model is saved.
//
// A file is, with integers in little-endian order:
//
//	bytes 0-7    "SVCMINE\x00"
//	bytes 8-11   uint32, the container's version
//	bytes 12-15  uint32, CRC-32C of the body
//	bytes 16-23  uint64, the body's length
//	bytes 24-    the body: one model
//
// A model is its kind (a string), its kind's version (an integer), and the
// fields that its [Format] lays out, which may include other models. [Codec]
// describes the fields' encoding.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"io"
	"os"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/atomicfile"
)

const (
	magic            = "SVCMINE\x00"
	containerVersion = 1
	// HeaderSize is the number of bytes before the body.
	HeaderSize = 24
)

// Format saves and loads models of type M.
type Format[M any] struct {
	// Kind names the model in files and in errors. It never changes.
	Kind string
	// Version rises with each change of layout; see [Codec.Version].
	Version int
	// Layout passes each stored field to the codec, which writes it or fills
	// it. Nothing read can be trusted yet, so it must not index or allocate by it.
	Layout func(*M, *Codec)
	// Restore checks every size and index of a model just read, and derives what
	// is not stored. It may be nil.
	Restore func(*M) error
}

// Save writes m to path atomically.
func (f Format[M]) Save(path string, m *M) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := f.Write(w, m)
		return err
	})
}

// Write writes m to w.
func (f Format[M]) Write(w io.Writer, m *M) (int64, error) {
	if outer, ok := w.(*Codec); ok {
		f.code(outer, m)
		return 0, outer.err
	}
	c := &Codec{}
	if f.code(c, m); c.err != nil {
		return 0, c.err
	}
	head, err := w.Write(header(c.data))
	if err != nil {
		return int64(head), err
	}
	body, err := w.Write(c.data)
	return int64(head + body), err
}

// Load reads the model at path.
func (f Format[M]) Load(path string) (*M, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := f.decode(data)
	if err != nil {
		return nil, &fault.FileError{File: path, Err: err}
	}
	return m, nil
}

// Read reads one model from r, and nothing after it.
func (f Format[M]) Read(r io.Reader) (*M, error) {
	if outer, ok := r.(*Codec); ok {
		return f.restore(outer)
	}
	// The buffer grows with the bytes that arrive, not with the header's claim.
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(r, HeaderSize)); err != nil {
		return nil, err
	}
	size, err := bodySize(data.Bytes())
	if err != nil {
		return nil, err
	}
	if _, err := data.ReadFrom(io.LimitReader(r, int64(size))); err != nil {
		return nil, err
	}
	return f.decode(data.Bytes())
}

func (f Format[M]) decode(data []byte) (*M, error) {
	size, err := bodySize(data)
	if err != nil {
		return nil, err
	}
	body := data[HeaderSize:]
	switch {
	case uint64(len(body)) < size:
		return nil, fault.Errorf(fault.ErrFormat, "the model file is cut short: %d bytes expected after the header, %d found", size, len(body))
	case !bytes.Equal(header(body), data[:HeaderSize]):
		return nil, Damaged("its checksum does not match")
	}
	c := &Codec{data: body, loading: true}
	m, err := f.restore(c)
	if err == nil && len(c.data) > 0 {
		return nil, Damaged("bytes follow the model")
	}
	return m, err
}

func (f Format[M]) restore(c *Codec) (*M, error) {
	m := new(M)
	if f.code(c, m); c.err == nil && f.Restore != nil {
		c.Fail(f.Restore(m))
	}
	if c.err != nil {
		return nil, c.err
	}
	return m, nil
}

func (f Format[M]) code(c *Codec, m *M) {
	kind, version := f.Kind, f.Version
	c.String(&kind)
	c.Int(&version)
	switch {
	case c.err != nil:
	case kind != f.Kind:
		c.Fail(fault.Errorf(fault.ErrFormat, "the file holds a model of kind %.40q, not %q", kind, f.Kind))
	case version > f.Version:
		c.Fail(newer(kind, version, f.Version))
	default:
		outer := c.version
		c.version = version
		f.Layout(m, c)
		c.version = outer
	}
}

// Kind returns the kind of the model at path, without checking the rest.
func Kind(path string) (string, error) {
	const enough = HeaderSize + 256
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, enough))
	if err != nil {
		return "", err
	}
	var kind string
	if _, err = bodySize(start); err == nil {
		c := &Codec{data: start[HeaderSize:], loading: true}
		c.String(&kind)
		err = c.err
	}
	if err != nil {
		return "", &fault.FileError{File: path, Err: err}
	}
	return kind, nil
}

// Seal makes a file of any body, so that tests can reach the checks behind the checksum.
func Seal(body []byte) []byte { return append(header(body), body...) }

// Damaged returns the error for a model file that is wrong in the given way.
func Damaged(how string) error {
	return fault.Errorf(fault.ErrFormat, "the model file is damaged: %s", how)
}

func header(body []byte) []byte {
	head := binary.LittleEndian.AppendUint32([]byte(magic), containerVersion)
	head = binary.LittleEndian.AppendUint32(head, crc32.Checksum(body, crc32.MakeTable(crc32.Castagnoli)))
	return binary.LittleEndian.AppendUint64(head, uint64(len(body)))
}

func bodySize(data []byte) (uint64, error) {
	switch {
	case len(data) == 0:
		return 0, fault.Errorf(fault.ErrFormat, "the model file is empty")
	case !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]):
		return 0, fault.Errorf(fault.ErrFormat, "not a svcmine model file")
	case len(data) < HeaderSize:
		return 0, fault.Errorf(fault.ErrFormat, "the model file is cut short inside its header")
	}
	if version := binary.LittleEndian.Uint32(data[8:]); version > containerVersion {
		return 0, newer("container", int(version), containerVersion)
	}
	return binary.LittleEndian.Uint64(data[16:]), nil
}

func newer(what string, found, known int) error {
	return fault.Errorf(fault.ErrVersion, "a newer svcmine wrote this file (%s version %d; this one reads up to %d): upgrade to open it", what, found, known)
}
