package spec

import "io/fs"

// The limits on a document. Passing one is a [fault.ErrLimit].
const (
	// MaxFileSize is the most bytes in one file.
	MaxFileSize = 128 << 20
	// MaxItems is the most items in one document's files: the tags and attributes
	// of XML, or the lines, commas, brackets and list items of JSON and YAML.
	MaxItems = 5_000_000
	// MaxNesting is the most levels of XML elements, or of JSON or YAML values.
	MaxNesting = 1000
	// MaxFiles is the most files that one document may draw in.
	MaxFiles = 10_000
	// MaxSize is the most bytes in those files together, and in the tree that
	// their references, entities and aliases expand to.
	MaxSize = 256 << 20
)

// Source is a document to read, and the files that it may refer to. Nothing is
// ever fetched from a network.
type Source struct {
	// Name is the document's slash-separated path in FS.
	Name string
	// Data is the document. If it is nil, Name is read from FS.
	Data []byte
	// FS holds all the files that references may reach. If it is nil, they reach none.
	FS fs.FS
	// Dir is put before each path in messages.
	Dir string
	// Mirrors maps the start of a URL to the path in FS that stands in for it:
	// "https://example.com/xsd/" to "vendor/xsd". The longest start wins.
	Mirrors map[string]string
	// Schema, unless nil, returns the path in FS of the XML Schema that stands for
	// a namespace which a file imports by URL or with no location, or else "".
	Schema func(importer, namespace string) string
	// Warn, unless nil, is given a [*fault.FileError] for each part that had to be
	// left out, such as a missing import or a dangling reference.
	Warn func(error)
}
