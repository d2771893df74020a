package reading_test

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/spectest"
)

func Example() {
	job := reading.New(spec.Source{Name: "wsdl/svc.wsdl"})
	fmt.Println(job.Resolve("wsdl/svc.wsdl", "../xsd/order.xsd"))
	_, err := job.Resolve("wsdl/svc.wsdl", "../../secret")
	fmt.Println(err)
	// Output:
	// xsd/order.xsd <nil>
	// it lies outside the root folder
}

func TestResolve(t *testing.T) {
	job := reading.New(spec.Source{Mirrors: map[string]string{"http://example.com/": "all", "http://example.com/x/": "x", "urn:one": "one.xsd"}})
	for location, want := range map[string]string{
		"./b.xsd#part": "a/b.xsd", `..\c\d.xsd`: "c/d.xsd", "my%20types.xsd": "a/my types.xsd", "100%.xsd": "a/100%.xsd",
		"http://example.com/y.xsd": "all/y.xsd", "http://example.com/x/y.xsd": "x/y.xsd", "urn:one": "one.xsd",
		"../../b": "", "%2e%2e/%2e%2e/b": "", "/b": "", `C:\b`: "", "file:///b": "", "https://example.org/b": "", "http://example.com/../../b": "",
	} {
		name, err := job.Resolve("a/svc.wsdl", " "+location+" ")
		require.Equal(t, want, name, location)
		require.Equal(t, want == "", err != nil, location)
	}
}

func text(_ *reading.Job, _ string, data []byte) (string, error) { return string(data), nil }

type sized struct {
	fs.FileInfo
	fstest.MapFS
}

func (s sized) Stat(string) (fs.FileInfo, error) { return s, nil }
func (sized) Size() int64                        { return spec.MaxFileSize + 1 }
func (sized) Mode() fs.FileMode                  { return 0 }

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { return len(p), nil }

func TestFiles(t *testing.T) {
	source, _ := spectest.Source("a", "main", "dir/b", "other")
	source.Dir = "root"
	job := reading.New(source)
	got, err := reading.Main(job, text)
	require.NoError(t, err)
	require.Equal(t, "main", got)
	_, err = reading.Open(job, "gone", text)
	require.ErrorIs(t, err, fs.ErrNotExist)
	require.ErrorContains(t, err, "root")
	_, err = reading.Open(job, "dir", text)
	require.ErrorContains(t, err, "not a regular file")
	for range spec.MaxFiles {
		_, err = reading.Open(job, "dir/b", text)
	}
	require.ErrorIs(t, err, fault.ErrLimit)

	job = reading.New(spec.Source{Data: []byte("given")})
	got, _ = reading.Main(job, text)
	require.Equal(t, "given", got)
	_, err = reading.Open(job, "b", text)
	require.ErrorContains(t, err, "without a folder")
}

func TestLargeFilesAreRefused(t *testing.T) {
	_, err := reading.ReadFile(sized{}, "a")
	require.ErrorIs(t, err, fault.ErrLimit)
	_, err = reading.ReadAll(zeros{})
	require.ErrorIs(t, err, fault.ErrLimit)
	_, err = reading.Main(reading.New(spec.Source{Data: make([]byte, spec.MaxFileSize+1)}), text)
	require.ErrorIs(t, err, fault.ErrLimit)
	data, err := reading.ReadAll(strings.NewReader("a"))
	require.NoError(t, err)
	require.Equal(t, "a", string(data))
}

func TestItemsAddUpOverFiles(t *testing.T) {
	job := reading.New(spec.Source{})
	require.NoError(t, job.Admit("a", spec.MaxItems-2))
	require.ErrorIs(t, job.Admit("b", reading.Count([]byte("<a b='c'></a>"), "<", "=")), fault.ErrLimit)
	require.NoError(t, job.Admit("c", 2), "a file that was refused costs nothing")
}

func TestALoneFileIsNamedAsGiven(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	at := reading.Place{File: filepath.Base(dir) + "/a.yaml", Line: 2}
	require.EqualError(t, reading.New(spec.Source{Dir: ".."}).Errorf(at, fault.ErrFormat, "bad"), "a.yaml:2: bad")
}

func TestWarningsAreDistinctAndFew(t *testing.T) {
	source, warnings := spectest.Source("a", "")
	job := reading.New(source)
	for i := range 1000 {
		job.Warnf(reading.Place{File: "a", Line: 1 + i/2}, "gone")
	}
	require.Len(t, *warnings, reading.MaxWarnings+1)
	require.Equal(t, "a:2: gone", (*warnings)[1])
	require.Contains(t, (*warnings)[reading.MaxWarnings], "not listed")
}

func TestFinish(t *testing.T) {
	job := reading.New(spec.Source{})
	outer, inner := &spec.Type{}, &spec.Type{}
	job.Later(outer, func() {
		reading.Include(outer, nil)
		reading.Include(outer, inner)
		job.Later(inner, func() { reading.Include(inner, job.Scalar(spec.Number)) })
	})
	require.NoError(t, job.Finish())
	require.Equal(t, spec.Number, outer.Kind)

	long := strings.Repeat("x", 1<<20)
	for job.Spend(long) {
		require.False(t, job.Spent())
	}
	require.ErrorIs(t, job.Finish(), fault.ErrLimit)
}

func TestDecode(t *testing.T) {
	for _, data := range []string{"é", "\uFEFFé", "\xFF\xFE\xE9\x00", "\xFE\xFF\x00\xE9"} {
		got, marked := reading.Decode([]byte(data))
		require.Equal(t, "é", string(got))
		require.Equal(t, data != "é", marked)
	}
}
