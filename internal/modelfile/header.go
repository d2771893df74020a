package modelfile

import (
	"encoding/binary"
	"hash/crc32"
	"io"
	"math"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

const (
	magic            = "SVCMINE\x00"
	containerVersion = 1
	// HeaderSize is the number of bytes before the body.
	HeaderSize = 24
)

// header is what a file says of its body.
type header struct {
	checksum uint32
	size     int64
}

// Seal makes a file of any body, so that tests can reach the checks behind the checksum.
func Seal(body []byte) []byte { return append(headerOf(body), body...) }

func headerOf(body ...[]byte) []byte {
	checksum, size := crc32.New(crc32.MakeTable(crc32.Castagnoli)), 0
	for _, part := range body {
		n, _ := checksum.Write(part) // A hash never fails.
		size += n
	}
	raw := binary.LittleEndian.AppendUint32([]byte(magic), containerVersion)
	raw = binary.LittleEndian.AppendUint32(raw, checksum.Sum32())
	return binary.LittleEndian.AppendUint64(raw, uint64(size))
}

func readHeader(r io.Reader) (header, error) {
	raw, err := io.ReadAll(io.LimitReader(r, HeaderSize))
	switch {
	case err != nil:
		return header{}, err
	case len(raw) == 0:
		return header{}, fault.Errorf(fault.ErrFormat, "the model file is empty")
	case !strings.HasPrefix(magic, string(raw[:min(len(raw), len(magic))])):
		return header{}, fault.Errorf(fault.ErrFormat, "not a svcmine model file")
	case len(raw) < HeaderSize:
		return header{}, fault.Errorf(fault.ErrFormat, "the model file is cut short inside its header")
	}
	version, size := binary.LittleEndian.Uint32(raw[8:]), binary.LittleEndian.Uint64(raw[16:])
	switch {
	case version > containerVersion:
		return header{}, newer("container", int64(version), containerVersion)
	case version == 0 || size >= math.MaxInt:
		return header{}, Damaged("its header is wrong")
	}
	return header{checksum: binary.LittleEndian.Uint32(raw[12:]), size: int64(size)}, nil
}

// verify checks the body's length and checksum, reading it through buffer.
func (h header) verify(body *io.SectionReader, buffer []byte) error {
	if body.Size() < h.size {
		return h.cutShort(body.Size())
	} else if body.Size() > h.size {
		return errTrailing
	}
	checksum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	if _, err := io.CopyBuffer(checksum, body, buffer); err != nil {
		return err
	}
	if checksum.Sum32() != h.checksum {
		return Damaged("its checksum does not match")
	}
	return nil
}

func (h header) cutShort(found int64) error {
	return fault.Errorf(fault.ErrFormat, "the model file is cut short: %d bytes expected after the header, %d found", h.size, found)
}
