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
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/atomicfile"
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
	body := c.out.all()
	var written int64
	for _, part := range slices.Insert(body, 0, headerOf(body...)) {
		n, err := w.Write(part)
		if written += int64(n); err != nil {
			return written, err
		}
	}
	return written, nil
}

// Load reads the model at path.
func (f Format[M]) Load(path string) (*M, error) {
	return withFile(path, func(file *os.File) (*M, error) {
		info, err := file.Stat()
		if err != nil || !info.Mode().IsRegular() {
			return f.Read(file)
		}
		h, err := readHeader(file)
		if err != nil {
			return nil, err
		}
		return f.decode(h, io.NewSectionReader(file, HeaderSize, info.Size()-HeaderSize))
	})
}

// Read reads one model from r, and nothing after it.
func (f Format[M]) Read(r io.Reader) (*M, error) {
	if outer, ok := r.(*Codec); ok {
		return f.restore(outer)
	}
	h, err := readHeader(r)
	if err != nil {
		return nil, err
	}
	// Memory grows with the bytes that arrive, not with the header's claim.
	body, err := io.ReadAll(io.LimitReader(r, h.size))
	if err != nil {
		return nil, err
	}
	return f.decode(h, io.NewSectionReader(bytes.NewReader(body), 0, int64(len(body))))
}

// decode passes over the body twice, to check it and then to fill the model, so
// that a large file is never in memory beside its model.
func (f Format[M]) decode(h header, body *io.SectionReader) (*M, error) {
	buffer := make([]byte, min(h.size+1, windowSize))
	if err := h.verify(body, buffer); err != nil {
		return nil, err
	}
	c := &Codec{loading: true, in: input{source: io.NewSectionReader(body, 0, h.size), unread: int(h.size), buffer: buffer}}
	m, err := f.restore(c)
	if err == nil && c.in.left() > 0 {
		return nil, errTrailing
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
	case version < 1:
		c.Fail(Damaged("its version is below 1"))
	case version > f.Version:
		c.Fail(newer(kind, int64(version), int64(f.Version)))
	default:
		outer := c.version
		c.version = version
		f.Layout(m, c)
		c.version = outer
	}
}

// Kind returns the kind of the model at path, without checking the rest. The
// caller will open path again, so it must not be a pipe.
func Kind(path string) (string, error) {
	return withFile(path, func(file *os.File) (kind string, err error) {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			return "", fault.Errorf(fault.ErrUnsupported, "a model cannot be read from a pipe; save it as a file")
		}
		h, err := readHeader(file)
		if err != nil {
			return "", err
		}
		const enough = 256
		start, err := io.ReadAll(io.LimitReader(file, enough))
		if found := int64(len(start)); err == nil && found < min(h.size, enough) {
			err = h.cutShort(found)
		}
		c := &Codec{loading: true, in: input{window: start}, err: err}
		c.String(&kind)
		return kind, c.err
	})
}

// withFile opens path for use, and names it in any error.
func withFile[T any](path string, use func(*os.File) (T, error)) (result T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	result, err = use(file)
	if _, named := errors.AsType[*fs.PathError](err); err != nil && !named {
		err = &fault.FileError{File: path, Err: err}
	}
	return result, err
}

// Damaged returns the error for a model file that is wrong in the given way.
func Damaged(how string) error {
	return fault.Errorf(fault.ErrFormat, "the model file is damaged: %s", how)
}

var (
	errOverrun  = Damaged("a field runs past its end")
	errTrailing = Damaged("bytes follow the model")
)

func newer(what string, found, known int64) error {
	return fault.Errorf(fault.ErrVersion, "a newer svcmine wrote this file (%s version %d; this one reads up to %d): upgrade to open it", what, found, known)
}
