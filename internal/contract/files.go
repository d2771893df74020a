package contract

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/internal/random"
)

func (s Suite[D, M, A]) roundTrip(t *testing.T, model M, answer A) {
	path := filepath.Join(t.TempDir(), "model")
	require.NoError(t, model.Save(path))
	loaded, err := s.Load(path)
	require.NoError(t, err)
	require.Equal(t, answer, s.answer(t, loaded))
	require.True(t, bytes.Equal(encode(t, model), encode(t, loaded)), "saving again gave other bytes")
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
		require.NoError(t, model.Save(base+".model"))
		require.NoError(t, os.WriteFile(base+".json", append(marshal(t, answer), '\n'), 0o600))
	}
	old, err := s.Load(base + ".model")
	require.NoError(t, err)
	recorded, err := os.ReadFile(base + ".json")
	require.NoError(t, err)
	var want, got any
	require.NoError(t, json.Unmarshal(recorded, &want))
	require.NoError(t, json.Unmarshal(marshal(t, s.answer(t, old)), &got))
	// Processors of other families round differently.
	require.Empty(t, cmp.Diff(want, got, cmpopts.EquateApprox(1e-4, 1e-6)))
}

func marshal[A any](t *testing.T, answer A) []byte {
	t.Helper()
	data, err := json.Marshal(answer)
	require.NoError(t, err)
	return data
}
