package loader

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// locate returns the root for a path, and the path's name inside it.
func locate(given string, isDir bool, root string) (dir, name string, err error) {
	switch {
	case root != "":
	case isDir:
		return given, ".", nil
	default:
		root = filepath.Dir(given)
		if above := filepath.Join(root, ".."); !private(above) {
			root = above
		}
	}
	name, err = reading.Relative(root, given)
	if err != nil || !filepath.IsLocal(name) {
		return "", "", fault.Errorf(fault.ErrConfig, "loader: %s is not inside the root %s", given, root)
	}
	return root, filepath.ToSlash(name), nil
}

// private reports whether dir holds much more than one project: it is the home
// or the temporary folder, or lies above one of them.
func private(dir string) bool {
	home, _ := os.UserHomeDir() // With no home, there is none to protect.
	for _, shared := range []string{home, os.TempDir()} {
		if name, err := reading.Relative(dir, shared); shared != "" && err == nil && filepath.IsLocal(name) {
			return true
		}
	}
	return false
}

// watched is a file system that asks before each use of a name.
type watched struct {
	fsys fs.FS
	ask  func(name string) error
}

func (w watched) Open(name string) (fs.File, error) {
	if err := w.ask(name); err != nil {
		return nil, err
	}
	return w.fsys.Open(name)
}

func (w watched) Stat(name string) (fs.FileInfo, error) {
	if err := w.ask(name); err != nil {
		return nil, err
	}
	return fs.Stat(w.fsys, name)
}

// withoutHidden keeps references away from hidden files and folders, such as
// .git and .env, other than the folder of the document itself.
func withoutHidden(fsys fs.FS, document string) fs.FS {
	return watched{fsys, func(name string) error {
		if strings.Contains("/"+strings.TrimPrefix(name, path.Dir(document)+"/"), "/.") {
			return errors.New("hidden files are not read unless a root is given")
		}
		return nil
	}}
}
