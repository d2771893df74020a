package loader

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
)

// schemasBeside returns a [spec.Source] Schema that finds the one .xsd file with a
// namespace in the importer's folder. Each folder is looked through once.
func schemasBeside(fsys fs.FS) func(importer, namespace string) string {
	var mu sync.Mutex
	folders := map[string]map[string]string{}
	return func(importer, namespace string) string {
		mu.Lock()
		defer mu.Unlock()
		dir := path.Dir(importer)
		if folders[dir] == nil {
			folders[dir] = schemasIn(fsys, dir)
		}
		return folders[dir][namespace]
	}
}

var targetNamespace = regexp.MustCompile(`<(?:[^\s<>:]+:)?schema\s[^>]*?\btargetNamespace\s*=\s*["']([^"']+)`)

// schemasIn maps namespaces to their files, and one that several share to "".
func schemasIn(fsys fs.FS, dir string) map[string]string {
	files := map[string]string{}
	entries, _ := fs.ReadDir(fsys, dir) // The import is then reported as missing.
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if !strings.EqualFold(path.Ext(name), ".xsd") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if match := targetNamespace.FindSubmatch(head(fsys, name)); match != nil {
			if _, shared := files[string(match[1])]; shared {
				name = ""
			}
			files[string(match[1])] = name
		}
	}
	return files
}
