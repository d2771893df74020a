package atomicfile_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/atomicfile"
)

func ExampleWrite() {
	folder, err := os.MkdirTemp("", "")
	if err != nil {
		log.Fatal(err)
	}
	path := filepath.Join(folder, "note")
	fmt.Println(atomicfile.Write(path, writing("first")))
	err = atomicfile.Write(path, func(io.Writer) error { return errors.New("no second") })
	fmt.Println(errors.Unwrap(err))
	kept, err := os.ReadFile(path)
	fmt.Println(string(kept), errors.Join(err, os.RemoveAll(folder)))
	// Output:
	// <nil>
	// no second
	// first <nil>
}

func writing(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

// oldFile returns the path of a file that holds "old", alone in its folder.
func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "model")
	require.NoError(t, atomicfile.Write(path, writing("old")))
	return path
}

// requireFile checks what a file holds, and how many stand in its folder.
func requireFile(t *testing.T, path, want string, files int) {
	t.Helper()
	got, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, want, string(got))
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	require.Len(t, entries, files)
}

// pathVariable tells a child process of a test which file to write.
const pathVariable = "SVCMINE_TEST_PATH"

// child returns the command that runs this test again in a new process.
func child(t *testing.T, path string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), pathVariable+"="+path)
	return cmd
}

var megabyte = strings.Repeat("n", 1<<20)

func TestKilledWriteLeavesTheOldFile(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		require.NoError(t, atomicfile.Write(path, func(w io.Writer) error {
			require.NoError(t, writing(megabyte)(w))
			fmt.Println("half way")
			_, err := io.ReadAll(os.Stdin) // Waits to be killed.
			return err
		}))
		return
	}
	path := oldFile(t)
	cmd := child(t, path)
	_, err := cmd.StdinPipe()
	require.NoError(t, err)
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	require.Equal(t, "half way\n", line)
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())
	requireFile(t, path, "old", 2)

	require.NoError(t, atomicfile.Write(path, writing("new")))
	requireFile(t, path, "new", 2)
}

func TestPanicLeavesOnlyTheOldFile(t *testing.T) {
	path := oldFile(t)
	require.Panics(t, func() { _ = atomicfile.Write(path, func(io.Writer) error { panic("broken") }) })
	requireFile(t, path, "old", 1)
}

func TestErrorsNameThePathGiven(t *testing.T) {
	folder := t.TempDir()
	missing := filepath.Join(folder, "missing", "model")
	require.ErrorIs(t, atomicfile.Write(missing, writing("new")), fs.ErrNotExist)
	t.Chdir(folder)
	for _, path := range []string{missing, folder, ""} {
		err := atomicfile.Write(path, writing("new"))
		require.ErrorContains(t, err, path)
		require.NotContains(t, err.Error(), ".tmp")
	}
	require.NoError(t, atomicfile.Write("bare", writing("new")))
	requireFile(t, "bare", "new", 1)
}
