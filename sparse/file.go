package sparse

import (
	"io"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/modelfile"
)

var format = modelfile.Format[Matrix]{Kind: "sparse", Version: 1, Layout: (*Matrix).layout, Restore: (*Matrix).restore}

// WriteTo writes the matrix to w in svcmine's model format.
func (m *Matrix) WriteTo(w io.Writer) (int64, error) {
	if m.Rows() == 0 {
		m = &Matrix{cols: m.Cols(), starts: []int{0}} // The zero value has no starts.
	}
	return format.Write(w, m)
}

// Read reads a matrix that [Matrix.WriteTo] wrote.
func Read(r io.Reader) (*Matrix, error) { return format.Read(r) }

func (m *Matrix) layout(c *modelfile.Codec) {
	c.Int(&m.cols)
	c.Ints(&m.starts)
	modelfile.Numbers(c, &m.columns)
	modelfile.Numbers(c, &m.values)
}

func (m *Matrix) restore() error {
	if m.cols < 0 || m.cols > math.MaxInt32 || len(m.columns) != len(m.values) || len(m.starts) == 0 ||
		m.starts[0] != 0 || m.starts[len(m.starts)-1] != len(m.values) || !slices.IsSorted(m.starts) {
		return modelfile.Damaged("a sparse matrix has a wrong shape")
	}
	for i := range m.Rows() {
		columns, _ := m.Row(i)
		last := int32(-1)
		for _, j := range columns {
			if j <= last || int(j) >= m.cols {
				return modelfile.Damaged("a sparse matrix has a wrong column")
			}
			last = j
		}
	}
	return nil
}
