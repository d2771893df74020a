// Package spectest helps to test the readers of specs.
package spectest

import (
	"strings"
	"testing/fstest"

	"github.com/svcmine/svcmine/spec"
)

// Source returns the source whose files are given as a name and then its
// contents, the document first, and the list that gets its warnings.
func Source(files ...string) (spec.Source, *[]string) {
	fsys, warnings := fstest.MapFS{}, new([]string)
	for i := 0; i+1 < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return spec.Source{Name: files[0], FS: fsys, Warn: func(err error) { *warnings = append(*warnings, err.Error()) }}, warnings
}

// Outline writes each operation on a line, as in "add(item{sku price}) total".
func Outline(s *spec.Service) string {
	var lines []string
	for _, op := range s.Operations {
		lines = append(lines, strings.TrimSpace(op.Name+"("+Fields(op.Input)+") "+Fields(op.Output)))
	}
	return strings.Join(lines, "\n")
}

// Fields writes the fields of a type as [Outline] does.
func Fields(t *spec.Type) string { return outline(t.Expand(spec.MaxDepth)) }

func outline(nodes []spec.Node) string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		if names[i] = node.Name; len(node.Children) > 0 {
			names[i] += "{" + outline(node.Children) + "}"
		}
	}
	return strings.Join(names, " ")
}
