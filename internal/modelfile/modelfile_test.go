package modelfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/random"
)

type tally struct {
	words  []string
	counts []uint16
}

var tallyFormat = modelfile.Format[tally]{
	Kind: "tally", Version: 1,
	Layout: func(t *tally, c *modelfile.Codec) {
		c.Strings(&t.words)
		modelfile.Numbers(c, &t.counts)
	},
	Restore: func(t *tally) error {
		if len(t.words) != len(t.counts) {
			return modelfile.Damaged("the words and the counts disagree")
		}
		return nil
	},
}

func (t *tally) WriteTo(w io.Writer) (int64, error) { return tallyFormat.Write(w, t) }

func Example() {
	var file bytes.Buffer
	if _, err := tallyFormat.Write(&file, &tally{[]string{"rain"}, []uint16{258}}); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", file.Bytes()[modelfile.HeaderSize:])
	fmt.Println(tallyFormat.Read(&file))
	// Output:
	// "\ntally\x02\x02\brain\x02\x02\x01"
	// &{[rain] [258]} <nil>
}

func TestHeaderIsAsDocumented(t *testing.T) {
	// The check value of CRC-32C is 0xe3069283.
	want := "SVCMINE\x00" + "\x01\x00\x00\x00" + "\x83\x92\x06\xe3" + "\x09\x00\x00\x00\x00\x00\x00\x00" + "123456789"
	require.Equal(t, want, string(modelfile.Seal([]byte("123456789"))))
}

// record has a field of every type.
type record struct {
	seed    uint64
	flag    bool
	real    float64
	when    time.Time
	name    string
	ints    []int
	singles []float32
	small   *int8
	matrix  *mat.Dense
	inner   *tally
}

var recordsFormat = modelfile.Format[[]record]{Kind: "records", Version: 1, Layout: func(all *[]record, c *modelfile.Codec) {
	modelfile.Slice(c, all, func(r *record) {
		c.Uint64(&r.seed)
		c.Bool(&r.flag)
		c.Float64(&r.real)
		c.Time(&r.when)
		c.String(&r.name)
		c.Ints(&r.ints)
		modelfile.Numbers(c, &r.singles)
		modelfile.Optional(c, &r.small, func(v *int8) { modelfile.Integer(c, v) })
		c.Dense(&r.matrix)
		modelfile.Nested(c, &r.inner, tallyFormat.Read)
	})
}}

func fullRecord() record {
	return record{
		math.MaxUint64, true, -0.1, time.Date(1900, 1, 2, 3, 4, 5, 0, time.UTC), "météo", []int{math.MinInt, 0, math.MaxInt},
		[]float32{1.5}, new(int8(-128)), mat.NewDense(2, 1, []float64{1, 2}), &tally{[]string{""}, []uint16{7}},
	}
}

func encode[M any](t *testing.T, f modelfile.Format[M], m M) []byte {
	t.Helper()
	var file bytes.Buffer
	n, err := f.Write(&file, &m)
	require.NoError(t, err)
	require.Equal(t, int64(file.Len()), n)
	return file.Bytes()
}

func written(t *testing.T, file []byte) string {
	path := filepath.Join(t.TempDir(), "model")
	require.NoError(t, os.WriteFile(path, file, 0o600))
	return path
}

// The file is many windows long, with fields of every length across their edges.
func TestEveryFieldSurvives(t *testing.T) {
	rng := random.New(1)
	records := []record{{matrix: mat.NewDense(1, 1, nil), inner: &tally{}}}
	for i := range 6000 {
		r := fullRecord()
		r.seed, r.real, r.name = rng.Uint64(), rng.NormFloat64(), strings.Repeat(fmt.Sprint(i), rng.IntN(4))
		if i%200 == 0 {
			r.name, r.singles = strings.Repeat(fmt.Sprint(i), rng.IntN(60000)), slices.Repeat([]float32{1, float32(i)}, 1+rng.IntN(25000))
		}
		records = append(records, r)
	}
	path := filepath.Join(t.TempDir(), "model")
	require.NoError(t, recordsFormat.Save(path, &records))
	loaded, err := recordsFormat.Load(path)
	require.NoError(t, err)
	require.True(t, assert.ObjectsAreEqual(records, *loaded))
	kind, err := modelfile.Kind(path)
	require.NoError(t, err)
	require.Equal(t, "records", kind)
}

func TestMatrixViewSavesAsItsCopy(t *testing.T) {
	r := fullRecord()
	want := encode(t, recordsFormat, []record{r})
	r.matrix = mat.NewDense(2, 2, []float64{9, 1, 9, 2}).Slice(0, 2, 1, 2).(*mat.Dense)
	require.Equal(t, want, encode(t, recordsFormat, []record{r}))
}

func TestReadStopsAfterOneModel(t *testing.T) {
	models := []tally{{[]string{"a"}, []uint16{1}}, {[]string{"b"}, []uint16{2}}}
	stream := iotest.OneByteReader(bytes.NewReader(append(encode(t, tallyFormat, models[0]), encode(t, tallyFormat, models[1])...)))
	for _, want := range models {
		got, err := tallyFormat.Read(stream)
		require.NoError(t, err)
		require.Equal(t, want, *got)
	}
}

func TestEveryCutAndEveryFlippedBitIsRefused(t *testing.T) {
	file := encode(t, recordsFormat, []record{fullRecord()})
	for i := range file {
		_, err := recordsFormat.Read(bytes.NewReader(file[:i]))
		require.ErrorIs(t, err, fault.ErrFormat)
		_, err = recordsFormat.Read(bytes.NewReader(modelfile.Seal(file[min(i, modelfile.HeaderSize):i])))
		require.ErrorIs(t, err, fault.ErrFormat)
		for bit := range 8 {
			file[i] ^= 1 << bit
			_, err = recordsFormat.Read(bytes.NewReader(file))
			require.True(t, errors.Is(err, fault.ErrFormat) || errors.Is(err, fault.ErrVersion), "byte %d, bit %d: %v", i, bit, err)
			file[i] ^= 1 << bit
		}
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	good := encode(t, tallyFormat, tally{[]string{strings.Repeat("rain", 10)}, []uint16{1}})
	sealed := func(body string) []byte { return modelfile.Seal([]byte(body)) }
	for want, file := range map[string][]byte{
		"is empty":                                  nil,
		"not a svcmine model file":                  []byte("id,name\n"),
		"cut short inside its header":               good[:10],
		"52 bytes expected after the header, 14 fo": good[:len(good)/2],
		"checksum does not match":                   append(good[:len(good)-1:len(good)-1], 9),
		"bytes follow":                              append(slices.Clone(good), '\n'),
		"bytes follow the model":                    sealed("\ntally\x02\x00\x00!"),
		`kind "records", not "tally"`:               encode(t, recordsFormat, nil),
		"version is below 1":                        sealed("\ntally\x00\x00\x00"),
		"runs past its end":                         sealed("\ntally\x02\x01\x00"),
		"the words and the counts disagree":         sealed("\ntally\x02\x02\x00\x00"),
	} {
		path := written(t, file)
		_, err := tallyFormat.Load(path)
		require.ErrorIs(t, err, fault.ErrFormat, want)
		require.ErrorContains(t, err, path+": ")
		require.ErrorContains(t, err, want)
	}
	_, err := modelfile.Kind(written(t, good[:modelfile.HeaderSize+2]))
	require.ErrorContains(t, err, "cut short")
	_, err = tallyFormat.Load(filepath.Join(t.TempDir(), "missing"))
	require.ErrorIs(t, err, fs.ErrNotExist)
	folder := t.TempDir()
	_, err = tallyFormat.Load(folder)
	require.Equal(t, 1, strings.Count(err.Error(), folder), err)
}

func TestVersions(t *testing.T) {
	second := modelfile.Format[tally]{Kind: "tally", Version: 2, Layout: func(t *tally, c *modelfile.Codec) {
		if tallyFormat.Layout(t, c); c.Version() >= 2 {
			c.Int(new(0))
		}
	}}
	model := tally{[]string{"a"}, []uint16{1}}
	old := encode(t, tallyFormat, model)
	got, err := second.Read(bytes.NewReader(old))
	require.NoError(t, err)
	require.Equal(t, model, *got)

	path := written(t, encode(t, second, model))
	_, err = tallyFormat.Load(path)
	require.ErrorIs(t, err, fault.ErrVersion)
	require.EqualError(t, err, path+": a newer svcmine wrote this file (tally version 2; this one reads up to 1): upgrade to open it")

	old[8] = 2
	_, err = modelfile.Kind(written(t, old))
	require.ErrorIs(t, err, fault.ErrVersion)
	require.ErrorContains(t, err, "container version 2")
}

func TestModelThatIsNotFiniteIsNotSaved(t *testing.T) {
	path := written(t, []byte("old"))
	nan, infinite := fullRecord(), fullRecord()
	nan.real, infinite.singles[0] = math.NaN(), float32(math.Inf(-1))
	for _, r := range []record{nan, infinite} {
		require.ErrorIs(t, recordsFormat.Save(path, &[]record{r}), fault.ErrValue)
	}
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, "old", string(kept))
}

func TestCraftedFieldsAreRefused(t *testing.T) {
	body := string(encode(t, recordsFormat, []record{fullRecord()})[modelfile.HeaderSize:])
	for want, edit := range map[string][2]string{
		"not finite":   {"\x00\x00\xc0\x3f", "\x00\x00\xc0\x7f"},
		"out of range": {"\x3f\x02\xff\x01", "\x3f\x02\xff\x02"},
		"wrong shape":  {"\xff\x01\x02\x04", "\xff\x01\x06\x04"},
	} {
		_, err := recordsFormat.Read(bytes.NewReader(modelfile.Seal([]byte(strings.Replace(body, edit[0], edit[1], 1)))))
		require.ErrorContains(t, err, want)
	}
}

func TestFalseCountsAllocateLittle(t *testing.T) {
	const size = 1 << 20
	count := modelfile.Format[int]{Kind: "records", Version: 1, Layout: func(n *int, c *modelfile.Codec) { c.Int(n) }}
	falseCount := modelfile.Seal(append(encode(t, count, size)[modelfile.HeaderSize:], make([]byte, size)...))
	falseSize := encode(t, recordsFormat, nil)
	falseSize[19] = 0x7f
	for _, file := range [][]byte{falseCount, falseSize} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := recordsFormat.Read(bytes.NewReader(file))
		runtime.ReadMemStats(&after)
		require.ErrorIs(t, err, fault.ErrFormat)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(40*size))
	}
}

func TestStreamErrorsAreReturned(t *testing.T) {
	broken := errors.New("broken")
	r, w := io.Pipe()
	r.CloseWithError(broken)
	_, err := tallyFormat.Write(w, &tally{})
	require.ErrorIs(t, err, broken)
	for _, n := range []int{3, modelfile.HeaderSize + 3} {
		_, err = tallyFormat.Read(io.MultiReader(bytes.NewReader(encode(t, tallyFormat, tally{})[:n]), iotest.ErrReader(broken)))
		require.ErrorIs(t, err, broken)
	}
}
