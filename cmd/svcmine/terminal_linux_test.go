package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("SVCMINE_RUN_MAIN") != "" {
		main()
	}
	m.Run()
}

func program(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env = append(os.Environ(), "SVCMINE_RUN_MAIN=1")
	return cmd
}

// onTerminal starts a program whose standard error is a new terminal, and returns what that shows.
func onTerminal(t *testing.T, cmd *exec.Cmd) *bufio.Reader {
	t.Helper()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("there are no pseudo-terminals:", err)
	}
	t.Cleanup(func() { _ = screen.Close() })
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	defer terminal.Close()
	cmd.Stderr = terminal
	require.NoError(t, cmd.Start())
	return bufio.NewReader(screen)
}

func TestCtrlCStopsABuildThatShowsItsTimeRemaining(t *testing.T) {
	model := tempFile(t, "old.model", "old")
	build := program(t, "build", "--compositions", sampleCompositions, "--method", "secolda", "--sweeps", "500000", "-o", model)
	screen := onTerminal(t, build)
	bar, err := screen.ReadString(']')
	require.NoError(t, err, bar)
	assert.Regexp(t, `building +\d+% \|.*\| +\[\w+:\w+\]`, bar) // Time spent, and time remaining.

	require.NoError(t, build.Process.Signal(os.Interrupt))
	rest, _ := io.ReadAll(screen) // A terminal's end is an error, not io.EOF.
	require.Error(t, build.Wait())
	assert.Equal(t, exitInterrupted, build.ProcessState.ExitCode())
	assert.Regexp(t, `\r +\rsvcmine: interrupted\r\n$`, string(rest), "the bar is erased first")
	assert.Equal(t, "old", contents(t, model))
	files, err := os.ReadDir(filepath.Dir(model))
	require.NoError(t, err)
	assert.Len(t, files, 1)
}

func TestCtrlCStopsAReadThatWaits(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, unix.Mkfifo(pipe, 0o600))
	for _, args := range [][]string{{"inspect", "--services", pipe}, {"search", built(t, tripFlags(t)...), "--queries", pipe}} {
		cmd := program(t, args...)
		require.NoError(t, cmd.Start())
		writer, err := os.OpenFile(pipe, os.O_WRONLY, 0) // It returns once the program is reading.
		require.NoError(t, err)
		require.NoError(t, cmd.Process.Signal(os.Interrupt))
		require.Error(t, cmd.Wait())
		assert.Equal(t, exitInterrupted, cmd.ProcessState.ExitCode())
		require.NoError(t, writer.Close())
	}
}

func TestABatchShowsABarOnlyOnATerminalWhileItsAnswersGoToAFile(t *testing.T) {
	args := []string{"search", built(t, tripFlags(t)...), "--json", "--queries", tempFile(t, "q.jsonl", strings.Repeat(`{"id":1,"description":"map"}`+"\n", 600))}
	file, err := os.Create(filepath.Join(t.TempDir(), "answers.jsonl"))
	require.NoError(t, err)
	defer file.Close()
	for stdout, wantBar := range map[io.Writer]bool{file: true, io.Discard: false} {
		cmd := program(t, args...)
		cmd.Stdout = stdout
		shown, _ := io.ReadAll(onTerminal(t, cmd))
		require.NoError(t, cmd.Wait())
		assert.Equal(t, wantBar, strings.Contains(string(shown), "answering"), "%q", shown)
	}
	assert.Len(t, jsonLines[answer](t, contents(t, file.Name())), 600)

	var stderr strings.Builder
	cmd := program(t, args...)
	cmd.Stdout, cmd.Stderr = file, &stderr
	require.NoError(t, cmd.Run())
	assert.Empty(t, stderr.String())
}

func TestOnlyATerminalIsSparedAFloodOfWarnings(t *testing.T) {
	args := []string{"inspect", "--services", tempFile(t, "one.csv", "id\nnone\n"), "--compositions", sampleCompositions}
	all := strings.Count(call(t, args...).stderr, "warning:")
	require.Greater(t, all, 500)

	cmd := program(t, args...)
	shown, _ := io.ReadAll(onTerminal(t, cmd))
	require.NoError(t, cmd.Wait())
	assert.Equal(t, mostWarnings, strings.Count(string(shown), "warning:"))
	assert.Contains(t, string(shown), fmt.Sprint(all-mostWarnings, " more warnings"))
}

func TestQueriesFromStandardInput(t *testing.T) {
	cmd := program(t, "search", built(t, tripFlags(t)...), "--json", "--queries", "-")
	cmd.Stdin = strings.NewReader(`{"id":"q","description":"weather"}`)
	out, err := cmd.Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), `{"query":"q","hits":[{"id":"lonely"`)
}
