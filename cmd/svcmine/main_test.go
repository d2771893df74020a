package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/rank"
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

// The sample is the catalogue of most tests.
const sampleServices, sampleCompositions = "../../sample/services.tsv", "../../sample/compositions.tsv"

// built returns the path of a new model.
func built(t *testing.T, args ...string) string {
	t.Helper()
	model := filepath.Join(t.TempDir(), "built.model")
	succeed(t, append([]string{"build", "-o", model}, args...)...)
	return model
}

// answer is a line that search, complete or match prints with --json.
type answer struct {
	Query string
	Hits  []rank.Hit
}

// found returns the ids in the one answer of a call.
func found(t *testing.T, args ...string) []string {
	t.Helper()
	answers := jsonLines[answer](t, succeed(t, append(args, "--json")...))
	require.Len(t, answers, 1)
	return rank.IDs(answers[0].Hits)
}

func TestExitStatus(t *testing.T) {
	fail(t, exitWrongCall, `did you mean "search"? (see svcmine --help)`, "serch")
	fail(t, exitWrongCall, "unknown flag --nope (see svcmine build --help)", "build", "--nope")
	fail(t, exitWrongCall, "give --services", "inspect")
	fail(t, exitWrongCall, "--output is empty", "build", "--services", sampleServices, "-o", "")
	fail(t, exitWrongCall, `no method ""`, "evaluate", "clusters", "--services", sampleServices, "--method", "")
	fail(t, exitWrongCall, "either a query or --queries", "search", "m")
	fail(t, exitWrongCall, "either a query or --queries", "complete", "m", "maps", "--queries", "q")
	fail(t, exitWrongCall, "--top", "search", "m", "maps", "--top", "0")
	fail(t, exitBadInput, "missing.csv", "inspect", "--services", "missing.csv")
	fail(t, exitBadInput, "missing.model", "search", "missing.model", "maps")
	fail(t, exitBadInput, "services.tsv: not a svcmine model", "search", sampleServices, "maps")
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsAnError(t *testing.T) {
	var stderr strings.Builder
	require.Equal(t, exitBadInput, run(t.Context(), []string{"inspect", "--services", sampleServices}, fullDisk{}, &stderr))
	require.Contains(t, stderr.String(), "no space left")
}
