package modelfile

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"time"

	"golang.org/x/exp/constraints"
	"gonum.org/v1/gonum/mat"
)

// Codec moves fields between a model and its file. The same calls serve both
// directions, so a layout is written once. After the first error every call
// does nothing. Saving never writes through the pointers it is given.
//
// Single integers and lengths are varints; floats are IEEE 754; slices are a
// length and then their elements. Loading refuses NaN and infinities.
type Codec struct {
	data    []byte // The output so far, or the input that is left.
	loading bool
	version int
	err     error
}

// Loading reports whether fields are being filled rather than written.
func (c *Codec) Loading() bool { return c.loading }

// Version returns the version of the current model's kind in the file, so that
// a layout can still read older ones.
func (c *Codec) Version() int { return c.version }

// Fail stops the codec with err, unless err is nil or it has already stopped.
func (c *Codec) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Read and Write exist so that [Nested] can pass the codec to a model's public
// methods, whose [Format] recognises it.
func (c *Codec) Read([]byte) (int, error)  { return 0, errors.ErrUnsupported }
func (c *Codec) Write([]byte) (int, error) { return 0, errors.ErrUnsupported }

// take consumes n bytes, or stops the codec and returns nil.
func (c *Codec) take(n int) []byte {
	if n > len(c.data) {
		c.Fail(Damaged("a field runs past its end"))
	}
	if c.err != nil {
		return nil
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// Integer codes an integer of any type.
func Integer[T constraints.Integer](c *Codec, v *T) {
	if !c.loading {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	x, n := binary.Varint(c.data)
	if n <= 0 || int64(T(x)) != x {
		c.Fail(Damaged("an integer is cut short or out of range"))
	} else if c.take(n) != nil {
		*v = T(x)
	}
}

// Int codes an int.
func (c *Codec) Int(v *int) { Integer(c, v) }

// Uint64 codes a uint64, such as a seed.
func (c *Codec) Uint64(v *uint64) { Integer(c, v) }

// Bool codes a bool.
func (c *Codec) Bool(v *bool) {
	var bit uint8
	if *v {
		bit = 1
	}
	if Integer(c, &bit); c.loading {
		*v = bit != 0
	}
}

// Float64 codes a float64.
func (c *Codec) Float64(v *float64) {
	if !c.loading {
		c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*v))
	} else if raw := c.take(8); raw != nil {
		*v = math.Float64frombits(binary.LittleEndian.Uint64(raw))
	}
	requireFinite(c, []float64{*v})
}

// Time codes an instant, to the second. It loads in UTC.
func (c *Codec) Time(v *time.Time) {
	seconds := v.Unix()
	if Integer(c, &seconds); c.loading {
		*v = time.Unix(seconds, 0).UTC()
	}
}

// length codes a count of elements that take at least size bytes each, which
// keeps a false count from allocating more than the file could fill.
func (c *Codec) length(n, size int) int {
	if c.Int(&n); c.loading && (n < 0 || n > len(c.data)/size) {
		c.Fail(Damaged("a length runs past its end"))
	}
	if c.err != nil {
		return 0
	}
	return n
}

// String codes a string.
func (c *Codec) String(v *string) {
	if n := c.length(len(*v), 1); c.loading {
		*v = string(c.take(n))
	} else {
		c.data = append(c.data, *v...)
	}
}

// Strings codes a slice of strings.
func (c *Codec) Strings(v *[]string) { Slice(c, v, c.String) }

// Ints codes a slice of ints.
func (c *Codec) Ints(v *[]int) { Slice(c, v, c.Int) }

// Slice codes a slice whose elements each codes. An empty one loads as nil.
func Slice[T any](c *Codec, v *[]T, each func(*T)) {
	n := c.length(len(*v), 1)
	if c.loading && n > 0 {
		*v = make([]T, n)
	}
	for i := 0; i < n && c.err == nil; i++ {
		each(&(*v)[i])
	}
}

// Optional codes a pointer that may be nil.
func Optional[T any](c *Codec, v **T, each func(*T)) {
	present := *v != nil
	if c.Bool(&present); !present || c.err != nil {
		return
	}
	if c.loading {
		*v = new(T)
	}
	each(*v)
}

// Number is an element that [Numbers] stores at its full width.
type Number interface {
	uint8 | uint16 | int32 | uint32 | int64 | uint64 | float32 | float64
}

// Numbers codes a slice of numbers in bulk. An empty one loads as nil.
func Numbers[T Number](c *Codec, v *[]T) {
	size := binary.Size(T(0))
	n := c.length(len(*v), size)
	if n == 0 {
		return
	}
	var err error
	if c.loading {
		*v = make([]T, n)
		_, err = binary.Decode(c.take(n*size), binary.LittleEndian, *v)
	} else {
		c.data, err = binary.Append(slices.Grow(c.data, n*size), binary.LittleEndian, *v)
	}
	c.Fail(err)
	requireFinite(c, *v)
}

func requireFinite[T Number](c *Codec, values []T) {
	for _, x := range values {
		if x*0 != 0 { // True of NaN and the infinities alone.
			c.Fail(Damaged("a number is not finite"))
			return
		}
	}
}

// Dense codes a matrix that is neither nil nor empty.
func (c *Codec) Dense(v **mat.Dense) {
	var cols int
	var values []float64
	if !c.loading {
		raw := (*v).RawMatrix()
		if raw.Stride != raw.Cols {
			raw = mat.DenseCopyOf(*v).RawMatrix()
		}
		cols, values = raw.Cols, raw.Data[:raw.Rows*raw.Cols]
	}
	c.Int(&cols)
	Numbers(c, &values)
	if cols <= 0 || len(values) == 0 || len(values)%cols != 0 {
		c.Fail(Damaged("a matrix has a wrong shape"))
	} else if c.loading && c.err == nil {
		*v = mat.NewDense(len(values)/cols, cols, values)
	}
}

// Nested codes a model inside another, through its WriteTo method and its
// package's Read function. The model must not be nil.
func Nested[M io.WriterTo](c *Codec, v *M, read func(io.Reader) (M, error)) {
	if c.err != nil {
		return
	}
	var err error
	if c.loading {
		*v, err = read(c)
	} else {
		_, err = (*v).WriteTo(c)
	}
	c.Fail(err)
}
