package contract

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/random"
)

// folderVariable tells a test that it is the second process of roundTrip, and where the model is.
const folderVariable = "SVCMINE_CONTRACT_FOLDER"

// roundTrip has a new process load the model, since it shares no cache, hash
// seed or other state with the one that fitted it.
func (s Suite[D, M, A]) roundTrip(t *testing.T, model M, answer A) {
	folder := t.TempDir()
	path := filepath.Join(folder, s.Name)
	require.NoError(t, model.Save(path))
	loaded, err := s.Load(path)
	require.NoError(t, err)
	require.Equal(t, answer, s.answer(t, loaded))

	parent := t.Name()[:strings.LastIndex(t.Name(), "/")]
	test := "^" + strings.ReplaceAll(regexp.QuoteMeta(parent), "/", "$/^") + "$"
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", test)
	child.Env = append(os.Environ(), folderVariable+"="+folder, "GORACE=atexit_sleep_ms=0")
	output, err := child.CombinedOutput()
	require.NoError(t, err, "%s", output)
	require.Equal(t, string(marshal(t, answer)), string(readFile(t, path+".json")))
	require.True(t, bytes.Equal(readFile(t, path), readFile(t, path+".model")), "saving again gave other bytes")
}

// reload is the second process of roundTrip. A test may run other suites too, which find no file.
func (s Suite[D, M, A]) reload(t *testing.T, folder string) {
	path := filepath.Join(folder, s.Name)
	if model, err := s.Load(path); !errors.Is(err, fs.ErrNotExist) {
		require.NoError(t, err)
		record(t, path, model, s.answer(t, model))
	}
}

// record saves a model as base.model and its answer as base.json.
func record[A any](t *testing.T, base string, model Model, answer A) {
	require.NoError(t, model.Save(base+".model"))
	require.NoError(t, os.WriteFile(base+".json", marshal(t, answer), 0o600))
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func (s Suite[D, M, A]) damage(t *testing.T, saved []byte) {
	refused := func(file []byte, kind error) {
		path := filepath.Join(t.TempDir(), "damaged")
		require.NoError(t, os.WriteFile(path, file, 0o600))
		_, err := s.Load(path)
		require.ErrorIs(t, err, kind)
		require.ErrorContains(t, err, path)
	}
	refused(nil, fault.ErrFormat)
	refused(saved[:len(saved)/2], fault.ErrFormat)
	saved[len(saved)-1] ^= 1
	refused(saved, fault.ErrFormat)
	saved[8]++ // The container's version.
	refused(saved, fault.ErrVersion)
}

// craft alters bytes behind a valid checksum, where only the model's own checks stand.
func (s Suite[D, M, A]) craft(t *testing.T, saved []byte) {
	rng := random.New(1)
	for range 300 {
		body := slices.Clone(saved[modelfile.HeaderSize:])
		body[rng.IntN(len(body))] = byte(rng.Uint32())
		require.NotPanics(t, func() { s.open(t, body) })
	}
	// No change of one byte leaves a list well formed but shorter than its neighbours.
	body := saved[modelfile.HeaderSize:]
	for _, at := range rng.Perm(len(body))[:min(len(body), 500)] {
		for _, emptied := range withoutList(body, at) {
			require.NotPanics(t, func() { s.open(t, emptied) })
		}
	}
}

// withoutList returns the body with an empty list at a place, for each way in
// which the bytes there can be read as a list.
func withoutList(body []byte, at int) (bodies [][]byte) {
	count, n := binary.Varint(body[at:])
	if n <= 0 || count <= 0 || count > int64(len(body)) {
		return nil
	}
	start := at + n
	ends := []int{start + int(count), start + 4*int(count), start + 8*int(count)}
	end := start // Of a list of strings.
	for ; count > 0 && end < len(body); count-- {
		length, n := binary.Varint(body[end:])
		if n <= 0 || length < 0 || length > int64(len(body)) {
			break
		}
		end += n + int(length)
	}
	if count == 0 {
		ends = append(ends, end)
	}
	for _, end := range ends {
		if end <= len(body) {
			bodies = append(bodies, slices.Concat(body[:at], []byte{0}, body[end:]))
		}
	}
	return bodies
}

func (s Suite[D, M, A]) open(t *testing.T, body []byte) {
	if model, err := s.Read(bytes.NewReader(modelfile.Seal(body))); err == nil {
		_, _ = s.Answer(t.Context(), model) // An altered model may refuse; it must not panic.
	}
}

// golden opens a file that an earlier version saved, and expects the answers
// that it gave then. SVCMINE_NEW_GOLDEN=1 writes the files if they are missing.
func (s Suite[D, M, A]) golden(t *testing.T, model M, answer A) {
	base := filepath.Join("testdata", s.Name)
	if _, err := os.Stat(base + ".model"); err != nil && os.Getenv("SVCMINE_NEW_GOLDEN") != "" {
		require.NoError(t, os.MkdirAll("testdata", 0o750))
		record(t, base, model, answer)
	}
	old, err := s.Load(base + ".model")
	require.NoError(t, err)
	var want, got any
	require.NoError(t, json.Unmarshal(readFile(t, base+".json"), &want))
	require.NoError(t, json.Unmarshal(marshal(t, s.answer(t, old)), &got))
	// Processors of other families round differently.
	require.Empty(t, cmp.Diff(want, got, cmpopts.EquateApprox(1e-4, 1e-6)))
}

func marshal[A any](t *testing.T, answer A) []byte {
	t.Helper()
	data, err := json.Marshal(answer)
	require.NoError(t, err)
	return append(data, '\n')
}
