package word2vec

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/atomicfile"
)

// Encoding is one of word2vec's two file formats. Both start with a line that
// gives the numbers of words and of dimensions.
type Encoding int

// The encodings.
const (
	// Text has a line for each word: the word and its numbers, parted by spaces.
	Text Encoding = iota
	// Binary has each word, a space, its numbers as little-endian float32, and a line feed.
	Binary
)

// SaveVectors is [Model.WriteVectors] to path, atomically.
func (m *Model) SaveVectors(path string, encoding Encoding) error {
	return atomicfile.Write(path, func(w io.Writer) error { return m.WriteVectors(w, encoding) })
}

// WriteVectors writes a word2vec file. The formats cannot hold a word that is
// empty or has a space, tab or line end in it, so then nothing is written.
func (m *Model) WriteVectors(w io.Writer, encoding Encoding) error {
	if encoding != Text && encoding != Binary {
		return fault.Errorf(fault.ErrConfig, "word2vec: Encoding %d is neither Text nor Binary", encoding)
	}
	for _, word := range m.words {
		if word == "" || len(word) > maxWordBytes || strings.ContainsAny(word, blanks) {
			return fault.Errorf(fault.ErrValue, "word2vec: the word %.40q is empty, too long or has a space in it, which this format cannot hold; Save keeps any word", word)
		}
	}
	out := bufio.NewWriter(w)
	record := fmt.Appendf(nil, "%d %d\n", m.Len(), m.dimensions)
	for i, word := range m.words {
		record = append(record, word...)
		for j, v := range m.vectors.Row(i)[:m.dimensions] {
			if encoding == Text || j == 0 {
				record = append(record, ' ')
			}
			if encoding == Text {
				record = strconv.AppendFloat(record, float64(v), 'g', -1, 32)
			} else {
				record = binary.LittleEndian.AppendUint32(record, math.Float32bits(v))
			}
		}
		if _, err := out.Write(append(record, '\n')); err != nil {
			return err
		}
		record = record[:0]
	}
	return out.Flush()
}
