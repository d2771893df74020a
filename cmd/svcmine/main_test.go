package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// outcome is what a call of the program printed and returned.
type outcome struct {
	status         int
	stdout, stderr string
}

func call(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed returns the standard output of a call that must exit with 0.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := call(t, args...)
	require.Zero(t, got.status, got.stderr)
	return got.stdout
}

// fail requires a call to exit with status and to say message.
func fail(t *testing.T, status int, message string, args ...string) {
	t.Helper()
	got := call(t, args...)
	require.Equal(t, status, got.status, got.stderr)
	require.Contains(t, got.stderr, message)
}

// jsonLines decodes each line of a call's output.
func jsonLines[T any](t *testing.T, output string) []T {
	t.Helper()
	var records []T
	for line := range strings.Lines(output) {
		var record T
		require.NoError(t, json.Unmarshal([]byte(line), &record), line)
		records = append(records, record)
	}
	return records
}

// tempFile writes a file that lasts for the test, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestHelpAndWrongCalls(t *testing.T) {
	require.Contains(t, succeed(t), "svcmine demo")
	require.Contains(t, succeed(t, "build", "--help"), "Examples:")
	require.Contains(t, succeed(t, "--version"), "svcmine ")
	fail(t, exitWrongCall, "unknown flag --nope", "build", "--nope")
	fail(t, exitWrongCall, "give --services", "inspect")
	fail(t, exitWrongCall, `no method "magic"`, "build", "--method", "magic", "-o", "m")
	fail(t, exitWrongCall, "either a query or --queries", "search", "m")
	fail(t, exitWrongCall, "--top", "search", "m", "maps", "--top", "0")
	fail(t, exitBadInput, "missing.csv", "inspect", "--services", "missing.csv")
}
