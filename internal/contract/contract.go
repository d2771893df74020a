// Package contract is the suite that every model must pass: it repeats across
// worker counts, is the same when another process loads it, stops when
// cancelled, leaves its input alone, refuses bad input and damaged files, and
// still opens its golden file.
package contract

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Model is what every fitted model can do.
type Model interface {
	io.WriterTo
	Save(path string) error
}

// Suite describes a model M that is fitted on data D and gives answers A.
type Suite[D any, M Model, A any] struct {
	// Name is the base name of the golden files under testdata.
	Name string
	// Data makes a small training set: a new, equal one on each call.
	Data func() D
	// Fit fits with a fixed seed, and with settings that are not the defaults.
	Fit func(ctx context.Context, data D, workers int) (M, error)
	// Read and Load are the package's functions of those names.
	Read func(io.Reader) (M, error)
	Load func(path string) (M, error)
	// Answer uses the model in every way, on new data too. JSON must be able to
	// hold the result. It also runs on altered files, where it may fail but not panic.
	Answer func(ctx context.Context, model M) (A, error)
	// Bad lists training sets that Fit must refuse.
	Bad []Bad[D]
}

// Bad is a training set that must be refused.
type Bad[D any] struct {
	Name string
	Data D
	Kind error // One of the kinds in package fault.
}

// Run runs the suite.
func (s Suite[D, M, A]) Run(t *testing.T) {
	t.Helper()
	if folder := os.Getenv(folderVariable); folder != "" {
		s.reload(t, folder)
		return
	}
	data := s.Data()
	model, err := s.Fit(t.Context(), data, 1)
	require.NoError(t, err)
	saved, answer := encode(t, model), s.answer(t, model)

	t.Run("input is untouched", func(t *testing.T) {
		require.Equal(t, s.Data(), data)
	})
	t.Run("repeats across workers", func(t *testing.T) {
		for _, workers := range []int{1, 4, 4} {
			again, err := s.Fit(t.Context(), s.Data(), workers)
			require.NoError(t, err)
			require.Equal(t, answer, s.answer(t, again), "%d workers", workers)
			require.True(t, bytes.Equal(saved, encode(t, again)), "the saved bytes differ with %d workers", workers)
		}
	})
	t.Run("serves concurrent callers", func(t *testing.T) {
		var callers sync.WaitGroup
		for range 4 {
			callers.Go(func() {
				got, err := s.Answer(t.Context(), model)
				assert.Equal(t, answer, got)
				assert.NoError(t, errors.Join(err, writeTo(io.Discard, model)))
			})
		}
		callers.Wait()
		require.True(t, bytes.Equal(saved, encode(t, model)), "answering changed the model")
	})
	t.Run("stops when cancelled", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err := s.Fit(ctx, s.Data(), 4)
		require.ErrorIs(t, err, context.Canceled)
	})
	t.Run("is whole or absent when cancelled midway", func(t *testing.T) {
		for _, polls := range []int64{2, 5, 40} {
			ctx, cancel := context.WithCancel(t.Context())
			again, err := s.Fit(&fuse{Context: ctx, cancel: cancel, polls: polls}, s.Data(), 1)
			if cancel(); err == nil {
				require.True(t, bytes.Equal(saved, encode(t, again)), "a half-fitted model was returned")
				return
			}
			require.ErrorIs(t, err, context.Canceled)
		}
	})
	for _, bad := range s.Bad {
		t.Run("refuses "+bad.Name, func(t *testing.T) {
			_, err := s.Fit(t.Context(), bad.Data, 1)
			require.ErrorIs(t, err, bad.Kind)
		})
	}
	t.Run("survives saving", func(t *testing.T) { s.roundTrip(t, model, answer) })
	t.Run("refuses damaged files", func(t *testing.T) { s.damage(t, slices.Clone(saved)) })
	t.Run("survives crafted files", func(t *testing.T) { s.craft(t, saved) })
	t.Run("opens its golden file", func(t *testing.T) { s.golden(t, model, answer) })
}

// fuse is a context that cancels itself once it has been polled some times.
type fuse struct {
	context.Context
	cancel context.CancelFunc
	polls  int64
	seen   atomic.Int64
}

func (f *fuse) Err() error {
	if f.seen.Add(1) >= f.polls {
		f.cancel()
	}
	return f.Context.Err()
}

func (s Suite[D, M, A]) answer(t *testing.T, model M) A {
	t.Helper()
	answer, err := s.Answer(t.Context(), model)
	require.NoError(t, err)
	return answer
}

func encode(tb testing.TB, model Model) []byte {
	tb.Helper()
	var file bytes.Buffer
	require.NoError(tb, writeTo(&file, model))
	return file.Bytes()
}

func writeTo(w io.Writer, model Model) error {
	_, err := model.WriteTo(w)
	return err
}
