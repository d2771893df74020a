package main

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var testRows = []row{
	{name: "grows", serial: true, ours: func(t *trial) error { t.Seconds = float64(t.scale); return nil }},
	{name: "fails", ours: func(*trial) error { return errors.New("on purpose") }},
	{
		name: "races", quality: "bytes",
		prepare: func(t *trial) error { return os.WriteFile(t.file("input"), []byte("abc"), 0o600) },
		ours: func(t *trial) error {
			input, err := os.ReadFile(t.file("input"))
			t.Seconds, t.Quality = 2/float64(t.threads), float64(len(input))
			return err
		},
		peers: []peer{
			{"slow", func(t *trial) error { return t.parse([]byte("noise\n{\"seconds\": 6, \"quality\": 2}\n")) }},
			{"missing", func(t *trial) error { return t.python(setting{command: "./no-such-program"}, "none.py") }},
		},
	},
}

func TestMain(m *testing.M) {
	order, isChild := os.LookupEnv(jobVariable)
	if !isChild {
		m.Run()
	} else if serve(context.Background(), testRows, order) != nil {
		os.Exit(1)
	}
}

func TestTables(t *testing.T) {
	var out strings.Builder
	require.ErrorContains(t, plan{}.print(t.Context(), &out, testRows), "fails")
	for _, want := range []string{
		"| races | 1 | 2 | slow | 6 | 3.00x |", "| races | 2 | 1 | slow | 6 | 6.00x |", "| bytes 3 / 2 |",
		"| races | 1 | 2 | missing | absent |", "| grows | 1 | 1 | 10 | 10.00x |",
	} {
		assert.Contains(t, out.String(), want)
	}
}

func TestRowNamesDiffer(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range allRows() {
		require.False(t, seen[r.name], r.name)
		seen[r.name] = true
	}
}
