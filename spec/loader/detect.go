package loader

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/mcp"
	"github.com/svcmine/svcmine/spec/openapi"
	"github.com/svcmine/svcmine/spec/wsdl"
)

// parse gives source.Data to the reader of its format.
func parse(source spec.Source) (*spec.Service, error) {
	text, _ := reading.Decode(source.Data)
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return wsdl.Read(source)
	}
	// The test saves parsing a list of tools twice.
	if bytes.Contains(text, []byte("openapi")) || bytes.Contains(text, []byte("swagger")) {
		if service, err := openapi.Read(source); !errors.Is(err, fault.ErrUnsupported) {
			return service, err
		}
	}
	service, err := mcp.Read(source)
	if errors.Is(err, fault.ErrUnsupported) {
		err = reading.New(source).Errorf(reading.Place{File: source.Name}, fault.ErrUnsupported,
			`not a WSDL, OpenAPI or MCP document: it is not XML, and has no "openapi" or "swagger" version and no "tools" array`)
	}
	return service, err
}

var specStart = regexp.MustCompile(`^\s*<(?s:.*)(schemas\.xmlsoap\.org/wsdl|w3\.org/ns/wsdl)` +
	`|^\s*[{[](?s:.*)"(openapi|swagger|tools|inputSchema)"\s*:|^((#.*|---)?\r?\n)*(openapi|swagger):` +
	`|^(event|data|id|retry)?:(?s:.*)"tools"\s*:`)

// candidate reports whether a file in a folder is meant as a spec: by its
// extension or else, as for a download saved as "Quote.asmx", by how it starts.
func candidate(fsys fs.FS, name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".wsdl", ".wsdl2", ".sawsdl", ".xml", ".json", ".yaml", ".yml":
		return true
	case ".xsd", ".html", ".htm", ".md", ".xsl", ".xslt":
		return false
	}
	return specStart.Match(head(fsys, name))
}

// head returns the start of a regular file, or nil.
func head(fsys fs.FS, name string) []byte {
	if info, err := fs.Stat(fsys, name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 8192)) // What could be read will do.
	start, _ = reading.Decode(start)
	return start
}
