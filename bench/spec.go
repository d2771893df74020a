package main

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v4"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/wsdlkernel"
)

// specRows times reading specs against a bare pass of the standard decoder,
// which is the limit, and an indexed match against aligning every pair.
func specRows() []row {
	read := func(format, folder, decoder string, decode func([]byte) error) row {
		return row{
			name: "spec/read/" + format, quality: "files", serial: true, ours: readSpecs(folder),
			peers: []peer{{decoder, decodeSpecs(folder, decode)}},
		}
	}
	everyPair := []peer{{"every pair", timeMatches(fitKernel(true))}}
	return []row{
		read("wsdl", "sawsdl/services", "encoding/xml", bareXML),
		read("json", "openapi/json", "encoding/json", func(data []byte) error { return json.Unmarshal(data, new(any)) }),
		read("yaml", "openapi/yaml", "go-yaml", func(data []byte) error { return yaml.Unmarshal(data, new(yaml.Node)) }),
		{name: "spec/grow/wsdl", quality: "operations", serial: true, ours: readGrown(recursiveWSDL)},
		{name: "spec/grow/openapi", quality: "operations", serial: true, ours: readGrown(recursiveOpenAPI)},
		{name: "match/query/default", serial: true, ours: timeMatches(fitMatcher), peers: everyPair},
		{name: "match/query/wsdlkernel", serial: true, ours: timeMatches(fitKernel(false)), peers: everyPair},
		{name: "match/grow/query", serial: true, ours: timeMatches(fitMatcher)},
		{name: "match/grow/default", ours: timeMatcherFit(fitMatcher)},
		{name: "match/grow/wsdlkernel", ours: timeMatcherFit(fitKernel(false))},
	}
}

func readSpecs(folder string) func(*trial) error {
	return func(t *trial) error {
		return t.fastest(2, func() error {
			read, err := loader.Load(t.ctx, []string{t.data(folder)}, loader.Config{Workers: t.threads})
			t.Quality = float64(len(read.Services))
			return err
		})
	}
}

func decodeSpecs(folder string, decode func([]byte) error) func(*trial) error {
	return func(t *trial) error {
		return t.fastest(2, func() error {
			t.Quality = 0
			return filepath.WalkDir(t.data(folder), func(path string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				data, err := os.ReadFile(path)
				t.Quality++
				return errors.Join(err, decode(data))
			})
		})
	}
}

func bareXML(data []byte) error {
	decoder := xml.NewDecoder(bytes.NewReader(data))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// readGrown times a document whose types all reach each other.
func readGrown(write func(w io.Writer, types int)) func(*trial) error {
	return func(t *trial) error {
		var document bytes.Buffer
		write(&document, 2000*t.scale)
		return t.fastest(3, func() error {
			read, err := loader.Read(bytes.NewReader(document.Bytes()), "grown")
			if err == nil {
				t.Quality = float64(len(read.Services[0].Spec.Operations))
			}
			return err
		})
	}
}

// The writers below are given a bytes.Buffer, which cannot fail.

func recursiveWSDL(w io.Writer, types int) {
	var schema, messages, operations []byte
	for i := range types {
		schema = fmt.Appendf(schema, `<complexType name="T%d"><sequence><element name="a" type="T%d"/><element name="b" type="T%d"/></sequence></complexType>`, i, (i+1)%types, i*7%types)
		messages = fmt.Appendf(messages, `<message name="M%d"><part name="p" type="T%[1]d"/></message>`, i)
		operations = fmt.Appendf(operations, `<operation name="O%d"><input message="M%[1]d"/></operation>`, i)
	}
	_, _ = fmt.Fprintf(w, `<definitions><types><schema>%s</schema></types>%s<portType>%s</portType></definitions>`, schema, messages, operations)
}

func recursiveOpenAPI(w io.Writer, types int) {
	var paths, schemas []byte
	for i := range types {
		paths = fmt.Appendf(paths, `,"/%d":{"get":{"responses":{"200":{"schema":{"$ref":"#/definitions/T%[1]d"}}}}}`, i)
		schemas = fmt.Appendf(schemas, `,"T%d":{"properties":{"a":{"$ref":"#/definitions/T%d"},"b":{"$ref":"#/definitions/T%d"}}}`, i, (i+1)%types, i*7%types)
	}
	_, _ = fmt.Fprintf(w, `{"swagger":"2.0","paths":{%s},"definitions":{%s}}`, paths[1:], schemas[1:])
}

type matcherFit func(*trial, *catalog.Catalog) (eval.Matcher, error)

func fitMatcher(t *trial, cat *catalog.Catalog) (eval.Matcher, error) {
	return matcher.Fit(t.ctx, cat, matcher.Config{Workers: t.threads})
}

func fitKernel(exact bool) matcherFit {
	return func(t *trial, cat *catalog.Catalog) (eval.Matcher, error) {
		return wsdlkernel.Fit(t.ctx, cat, wsdlkernel.Config{Exact: exact, Workers: t.threads})
	}
}

// sawsdl returns a folder of SAWSDL-TC3, repeated under new ids.
func (t *trial) sawsdl(folder string, copies int) (*catalog.Catalog, error) {
	read, err := loader.Load(t.ctx, []string{t.data("sawsdl", folder)}, loader.Config{})
	if err != nil {
		return nil, err
	}
	var services []catalog.Service
	for n := range copies {
		for _, s := range read.Services {
			s.ID = fmt.Sprintf("%d/%s", n, s.ID)
			services = append(services, s)
		}
	}
	return catalog.New(services, nil)
}

func timeMatcherFit(fit matcherFit) func(*trial) error {
	return func(t *trial) error {
		cat, err := t.sawsdl("services", t.scale)
		if err != nil {
			return err
		}
		return t.time(func() error { _, err := fit(t, cat); return err })
	}
}

// timeMatches times every third of the collection's queries.
func timeMatches(fit matcherFit) func(*trial) error {
	return func(t *trial) error {
		cat, catErr := t.sawsdl("services", t.scale)
		queries, err := t.sawsdl("queries", 1)
		if err = errors.Join(catErr, err); err != nil {
			return err
		}
		model, err := fit(t, cat)
		if err != nil {
			return err
		}
		return t.fastest(2, func() error {
			for i := 0; i < len(queries.Services()); i += 3 {
				if _, err := model.Match(t.ctx, queries.Services()[i].Spec, rank.Options{}); err != nil {
					return err
				}
			}
			return nil
		})
	}
}
