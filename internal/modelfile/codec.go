package modelfile

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/exp/constraints"
	"golang.org/x/sys/cpu"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
)

// Codec moves fields between a model and its file. The same calls serve both
// directions, so a layout is written once. After the first error every call
// does nothing. Saving never writes through the pointers it is given.
//
// Single integers and lengths are varints; floats are IEEE 754; slices are a
// length and then their elements. NaN and the infinities are refused both ways.
type Codec struct {
	in      input
	out     output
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

// Integer codes an integer of any type.
func Integer[T constraints.Integer](c *Codec, v *T) {
	if !c.loading {
		c.out.last = binary.AppendVarint(c.out.room(binary.MaxVarintLen64), int64(*v))
	} else if x := c.varint(); int64(T(x)) != x {
		c.Fail(Damaged("an integer is out of range"))
	} else if c.err == nil {
		*v = T(x)
	}
}

func (c *Codec) varint() int64 {
	if len(c.in.window) < binary.MaxVarintLen64 {
		c.Fail(c.in.refill())
	}
	x, n := binary.Varint(c.in.window)
	if n <= 0 {
		c.Fail(errOverrun)
		return 0
	}
	c.in.window = c.in.window[n:]
	return x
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
		c.out.last = binary.LittleEndian.AppendUint64(c.out.room(8), math.Float64bits(*v))
	} else if c.err == nil {
		var raw [8]byte
		c.Fail(c.in.copyTo(raw[:]))
		*v = math.Float64frombits(binary.LittleEndian.Uint64(raw[:]))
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
	if c.Int(&n); c.loading && (n < 0 || n > c.in.left() || size > 1 && n > c.in.left()/size) {
		c.Fail(errOverrun)
	}
	if c.err != nil {
		return 0
	}
	return n
}

// String codes a string.
func (c *Codec) String(v *string) {
	if n := c.length(len(*v), 1); !c.loading {
		c.out.last = append(c.out.room(n), (*v)[:n]...)
	} else if c.err == nil {
		*v, c.err = c.in.string(n)
	}
}

// Strings codes a slice of strings, as [Slice] would. Records hold many short
// ones, so those are cut from shared allocations.
func (c *Codec) Strings(v *[]string) {
	n := c.length(len(*v), 1)
	if c.loading {
		*v = c.in.strings(n)
	}
	for i := 0; i < n && c.err == nil; i++ {
		c.String(&(*v)[i])
	}
}

// Ints codes a slice of ints.
func (c *Codec) Ints(v *[]int) { Slice(c, v, c.Int) }

// Slice codes a slice whose elements each codes. An empty one loads as nil.
func Slice[T any](c *Codec, v *[]T, each func(*T)) {
	n := c.length(len(*v), 1)
	if !c.loading {
		for i := 0; i < n && c.err == nil; i++ {
			each(&(*v)[i])
		}
		return
	}
	// An element can be far larger in memory than in the file, so a count is
	// trusted only so far. Beyond that, the slice grows as elements arrive.
	const trust = 16
	*v = slices.Grow([]T(nil), min(n, c.in.left()/int(unsafe.Sizeof(*new(T))/trust+1)))
	for i := 0; i < n && c.err == nil; i++ {
		*v = append(*v, *new(T))
		each(&(*v)[i])
	}
	*v = slices.Clip(*v) // Snapshots of a model may each append to it.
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

// Numbers codes a slice of numbers in bulk. An empty one loads as nil. Saving
// does not copy a long one, which must not change until the model is written.
func Numbers[T Number](c *Codec, v *[]T) {
	size := int(unsafe.Sizeof(T(0)))
	n := c.length(len(*v), size)
	if n == 0 {
		return
	}
	if c.loading {
		*v = make([]T, n)
	}
	raw := unsafe.Slice((*byte)(unsafe.Pointer(&(*v)[0])), n*size)
	switch {
	case c.loading:
		if c.Fail(c.in.read(raw)); cpu.IsBigEndian {
			reverseEach(raw, size)
		}
	case cpu.IsBigEndian:
		c.out.borrow(reverseEach(slices.Clone(raw), size))
	default:
		c.out.borrow(raw)
	}
	requireFinite(c, *v)
}

func reverseEach(raw []byte, size int) []byte {
	for number := range slices.Chunk(raw, size) {
		slices.Reverse(number)
	}
	return raw
}

func requireFinite[T Number](c *Codec, values []T) {
	if whole := T(1)/2 == 0; whole {
		return
	}
	for _, x := range values {
		if x*0 == 0 { // False of NaN and the infinities alone.
			continue
		}
		if c.loading {
			c.Fail(Damaged("a number is not finite"))
		} else {
			c.Fail(fault.Errorf(fault.ErrValue, "the model holds %v, so it cannot be saved", x))
		}
		return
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
