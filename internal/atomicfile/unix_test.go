//go:build linux || darwin

package atomicfile_test

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/atomicfile"
)

// A limit on the size of files fails a write part of the way, as a full disk does.
func TestFullDiskLeavesOnlyTheOldFile(t *testing.T) {
	if path := os.Getenv(pathVariable); path != "" {
		require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 19, Max: 1 << 19}))
		err := atomicfile.Write(path, writing(megabyte))
		require.ErrorIs(t, err, syscall.EFBIG)
		require.EqualError(t, err, path+": file too large")
		return
	}
	path := oldFile(t)
	output, err := child(t, path).CombinedOutput()
	require.NoError(t, err, "%s", output)
	requireFile(t, path, "old", 1)
}

func TestPermissions(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	path := oldFile(t)
	stat := func() fs.FileInfo {
		info, err := os.Stat(path)
		require.NoError(t, err)
		return info
	}
	require.Equal(t, fs.FileMode(0o640), stat().Mode(), "a new file follows the umask")
	for _, mode := range []fs.FileMode{0o600, 0o664} {
		require.NoError(t, os.Chmod(path, mode))
		require.NoError(t, atomicfile.Write(path, writing("new")))
		require.Equal(t, mode, stat().Mode())
	}
	if os.Geteuid() != 0 {
		require.NoError(t, os.Chmod(path, 0o444))
		require.ErrorIs(t, atomicfile.Write(path, writing("newer")), fs.ErrPermission)
	} else if os.Chown(path, 12, 34) == nil {
		require.NoError(t, atomicfile.Write(path, writing("new")))
		owner := stat().Sys().(*syscall.Stat_t)
		require.Equal(t, []uint32{12, 34}, []uint32{owner.Uid, owner.Gid})
	}
	requireFile(t, path, "new", 1)
}

func TestLinksAreWrittenThrough(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("store/links", 0o750))
	require.NoError(t, os.Symlink("store/links", "links"))
	require.NoError(t, os.Symlink("../v1", "links/current")) // It dangles at first.
	require.NoError(t, os.Symlink("links/current", "model"))
	for _, content := range []string{"first", "second"} {
		require.NoError(t, atomicfile.Write("model", writing(content)))
		requireFile(t, "store/v1", content, 2)
		requireFile(t, "model", content, 3)
	}
	require.NoError(t, os.Symlink("loop", "loop"))
	require.ErrorIs(t, atomicfile.Write("loop", writing("new")), syscall.ELOOP)
}

func TestPipeIsWrittenAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	written := make(chan error)
	go func() { written <- atomicfile.Write(path, writing("new")) }()
	pipe, err := os.Open(path)
	require.NoError(t, err)
	defer pipe.Close()
	got, err := io.ReadAll(pipe)
	require.NoError(t, err)
	require.NoError(t, <-written)
	require.Equal(t, "new", string(got))
}
