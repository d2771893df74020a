// Package xmltree parses XML into elements that remember their line and the
// prefixes in scope, which qualified names in attribute values need.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Element is an XML element. The methods that only look things up accept nil.
type Element struct {
	reading.Place
	Name     xml.Name
	Attrs    []xml.Attr
	Parent   *Element
	Children []*Element
	// Text is kept only for an element named documentation. It is all the text
	// inside, whose markup is dropped.
	Text string

	prefixes map[string]string // Those declared here.
}

// Attr returns the value of the attribute with a local name, without the space
// around it. One with no namespace is preferred.
func (e *Element) Attr(local string) string {
	if e == nil {
		return ""
	}
	var value string
	for _, attr := range e.Attrs {
		if attr.Name.Local == local && attr.Name.Space != "xmlns" && (value == "" || attr.Name.Space == "") {
			value = attr.Value
		}
	}
	return strings.TrimSpace(value)
}

// All yields the children with a local name.
func (e *Element) All(local string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		for i := 0; e != nil && i < len(e.Children); i++ {
			if e.Children[i].Name.Local == local && !yield(e.Children[i]) {
				return
			}
		}
	}
}

// First returns the first child with a local name, or nil.
func (e *Element) First(local string) *Element {
	for child := range e.All(local) {
		return child
	}
	return nil
}

// Qualify resolves a name such as "tns:Item" by the prefixes in scope at e. An
// unknown prefix gives no namespace.
func (e *Element) Qualify(name string) xml.Name {
	prefix, local, found := strings.Cut(name, ":")
	if !found {
		prefix, local = "", name
	}
	for ; e != nil; e = e.Parent {
		if space, ok := e.prefixes[prefix]; ok {
			return xml.Name{Space: space, Local: local}
		}
	}
	return xml.Name{Local: local}
}

// version11 finds a version that the decoder refuses, and that a processor of
// XML 1.0 is to read as its own (fifth edition, section 2.8).
var version11 = regexp.MustCompile(`^\s*<\?xml\s+version=["'](1\.[1-9])`)

// decode turns the rest of a file into UTF-8 from the encoding that it declares.
func decode(label string, r io.Reader) (io.Reader, error) {
	charset, err := htmlindex.Get(label)
	switch {
	case err != nil || charset == encoding.Replacement:
		return nil, errors.New("the encoding is not supported; save the file as UTF-8")
	// Where the declaration could be read as ASCII, the file is not in UTF-16,
	// whatever it says; .NET writes such files.
	case charset == unicode.UTF8 || strings.HasPrefix(strings.ToLower(label), "utf-16"):
		return r, nil
	}
	text, err := io.ReadAll(charset.NewDecoder().Reader(r))
	if bytes.ContainsRune(text, utf8.RuneError) {
		return nil, errors.New("the text is not valid in that encoding; declare the right one, or save the file as UTF-8")
	}
	return bytes.NewReader(text), err
}

// Parse returns the root element of a file.
func Parse(job *reading.Job, name string, data []byte) (*Element, error) {
	data, decoded := reading.Decode(data)
	if bytes.HasPrefix(data, []byte("<\x00")) {
		return nil, job.Errorf(reading.Place{File: name}, fault.ErrFormat, "the text is UTF-16 without a byte-order mark: save it as UTF-8")
	}
	if err := job.Admit(name, reading.Count(data, "<", "=")); err != nil {
		return nil, err
	}
	if declared := version11.FindSubmatchIndex(data[:min(len(data), 100)]); declared != nil {
		data = slices.Concat(data[:declared[2]], []byte("1.0"), data[declared[3]:])
	}
	p := parser{Decoder: xml.NewDecoder(bytes.NewReader(data)), job: job, file: name, data: data}
	if p.CharsetReader = decode; decoded { // The mark outranks the declaration.
		p.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	}
	root, err := p.root()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New("not well-formed XML: " + syntax.Msg)
		if strings.Contains(syntax.Msg, "UTF-8") {
			err = errors.New(`the text is not valid UTF-8: save it as that, or name its encoding in <?xml version="1.0" encoding="..."?>`)
		}
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil, job.Errorf(reading.Place{File: name}, fault.ErrFormat, "the file holds no XML element")
	case errors.Is(err, fault.ErrLimit):
		return nil, job.Locate(p.place(), err)
	case err != nil:
		return nil, job.Errorf(p.place(), fault.ErrFormat, "%w", err)
	}
	return root, nil
}

type parser struct {
	*xml.Decoder
	job  *reading.Job
	file string
	data []byte
}

func (p *parser) place() reading.Place {
	line, _ := p.InputPos()
	return reading.Place{File: p.file, Line: line}
}

// root reads to the end of the first element. What servers append to it is ignored.
func (p *parser) root() (*Element, error) {
	var open *Element
	for depth := 0; ; {
		at := p.place()
		token, err := p.Token()
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.Directive:
			err = p.declare(string(token))
		case xml.StartElement:
			e := newElement(token, open, at)
			if open != nil && e.Name.Local == "documentation" {
				e.Text, err = p.text(depth + 1)
			} else if open, depth = e, depth+1; depth > spec.MaxNesting {
				err = errTooDeep
			}
		case xml.EndElement:
			if depth--; depth == 0 {
				return open, nil
			}
			open = open.Parent
		}
		if err != nil {
			return nil, err
		}
	}
}

var errTooDeep = fault.Errorf(fault.ErrLimit, "elements nest deeper than the limit of %d levels", spec.MaxNesting)

func newElement(start xml.StartElement, parent *Element, at reading.Place) *Element {
	e := &Element{Place: at, Name: start.Name, Attrs: start.Attr, Parent: parent}
	if parent != nil {
		parent.Children = append(parent.Children, e)
	}
	for _, attr := range e.Attrs {
		prefix := attr.Name.Local
		if attr.Name == (xml.Name{Local: "xmlns"}) {
			prefix = ""
		} else if attr.Name.Space != "xmlns" {
			continue
		}
		if e.prefixes == nil {
			e.prefixes = map[string]string{}
		}
		e.prefixes[prefix] = strings.TrimSpace(attr.Value)
	}
	return e
}

// text reads to the end of the element just opened at a depth, and returns its
// words with single spaces between them.
func (p *parser) text(start int) (string, error) {
	var text []byte
	for depth := start; depth >= start; {
		token, err := p.Token()
		if err != nil {
			return "", err
		}
		switch token := token.(type) {
		case xml.CharData:
			text = append(text, token...)
			continue
		case xml.StartElement:
			if depth++; depth > spec.MaxNesting {
				return "", errTooDeep
			}
		case xml.EndElement:
			depth--
		}
		text = append(text, ' ')
	}
	return string(bytes.Join(bytes.Fields(text), []byte{' '})), nil
}
