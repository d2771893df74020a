// Package atomicfile replaces a file wholly or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/svcmine/svcmine/fault"
)

// Write gives write a new file beside path, and renames it to path once it is
// on disk. Until then, and after any failure, the old file is untouched; a
// process that is killed may leave a file .svcmine-*.tmp beside it.
//
// In other ways it acts as [os.WriteFile] does: it keeps the old file's
// permissions, and its owner where it may; refuses a read-only file; follows
// symbolic links; and writes straight to a pipe or a device.
func Write(path string, write func(io.Writer) error) error {
	err := replace(path, write)
	if err == nil {
		return nil
	}
	// These name the temporary file, which means nothing to the caller.
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return &fault.FileError{File: path, Err: err}
}

func replace(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return swap(target(path), nil, write)
	} else if err != nil {
		return err
	}
	old, err := file.Stat()
	if err == nil && !old.Mode().IsRegular() {
		return errors.Join(fill(file, write), file.Close())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return swap(target(path), old, write)
}

// target follows links to a name that, unlike that of [filepath.EvalSymlinks],
// need not exist. Paths are not cleaned, since ".." may follow a linked folder.
func target(path string) string {
	for range 255 { // Opening has found no loop, but links can change.
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(next) {
			next = folder + next
		}
		path = next
	}
	return path
}

func swap(path string, old fs.FileInfo, write func(io.Writer) error) error {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // Nobody else may open it before it has the old permissions.
	}
	folder, _ := filepath.Split(path)
	file, err := os.OpenFile(folder+".svcmine-"+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) //nolint:errcheck // It is gone if the rename succeeded.
	defer file.Close()
	if old != nil {
		keepOwner(file, old)
		_ = file.Chmod(old.Mode().Perm()) // Some file systems have no permissions.
	}
	if err := fill(file, write); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	// Without this a power cut could bring the old file back. Not every system can sync a folder.
	if parent, err := os.Open(folder + "."); err == nil {
		_ = errors.Join(parent.Sync(), parent.Close())
	}
	return nil
}

func fill(file *os.File, write func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}
