package sample

import (
	"embed"
	"io/fs"
)

//go:embed specs
var specs embed.FS

// Specs returns ten small WSDL, OpenAPI and MCP documents of invented services,
// for loader.LoadFS, and in qrels.txt their judgments, for judgment.Read. The
// documents are model-written and the judgments model-labelled.
func Specs() fs.FS {
	inside, _ := fs.Sub(specs, "specs") // It fails only on an invalid path.
	return inside
}
