// Package wsdl reads WSDL 1.1 and 2.0 documents, with their XML Schemas and
// SAWSDL annotations.
//
// A service has the operations of each port type, or interface, that its file
// declares, includes, binds, serves or extends. An input or output has a field
// for each message part: the part's element, or the part itself if it has a type.
// In the wrapped style, the wrapper's children are the fields. Faults and SOAP
// headers are left out. A schema that an import gives no file for is sought
// through [spec.Source].Schema.
package wsdl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/xmltree"
)

// Read reads a document. XML of another kind is a [fault.ErrUnsupported].
func Read(source spec.Source) (*spec.Service, error) {
	job := reading.New(source)
	root, err := reading.Main(job, xmltree.Parse)
	if err != nil {
		return nil, err
	}
	if !isWSDL(root) {
		return nil, job.Errorf(root.Place, fault.ErrUnsupported, "not a WSDL document: its root element is <%.80s> in the namespace %.200q", root.Name.Local, root.Name.Space)
	}
	r := reader{symbols: collect(job, root), types: map[*xmltree.Element]*spec.Type{}, fields: map[*xmltree.Element]spec.Field{}}
	service := r.service(root)
	if err := job.Finish(); err != nil {
		return nil, err
	}
	return service, nil
}

func isWSDL(root *xmltree.Element) bool {
	return (root.Name.Local == "definitions" || root.Name.Local == "description") &&
		(root.Name.Space == "" || strings.Contains(strings.ToLower(root.Name.Space), "wsdl"))
}

type reader struct {
	*symbols
	types  map[*xmltree.Element]*spec.Type // Of type definitions, groups and messages.
	fields map[*xmltree.Element]spec.Field // Of top-level elements and attributes.
}

func (r *reader) service(root *xmltree.Element) *spec.Service {
	service := &spec.Service{Name: cmp.Or(root.First("service").Attr("name"), root.Attr("name")), Format: spec.WSDL11}
	if root.Name.Local == "description" || root.First("interface") != nil {
		service.Format = spec.WSDL20
	}
	described := slices.AppendSeq([]*xmltree.Element{root}, root.All("service"))
	for _, face := range r.interfaces(root) {
		name, inherited := face.Attr("name"), concepts(face)
		service.Name, described = cmp.Or(service.Name, name), append(described, face)
		for e := range face.All("operation") {
			op := r.operation(e)
			op.Concepts, op.Imported = r.join(op.Concepts, inherited), face.File != root.File
			if name != "" {
				op.Tags = []string{name}
			}
			if op.Name == "" {
				r.job.Warnf(e.Place, "an operation has no name")
			} else if r.job.Spend(name) {
				service.Operations = append(service.Operations, op)
			}
		}
	}
	service.Description = documentation(described...)
	return service
}

// interfaces lists the port types or interfaces that the document offers.
func (r *reader) interfaces(root *xmltree.Element) []*xmltree.Element {
	var found []*xmltree.Element
	seen := map[*xmltree.Element]bool{nil: true}
	add := func(face *xmltree.Element) {
		if !seen[face] {
			found, seen[face] = append(found, face), true
		}
	}
	for _, document := range r.documents {
		// What WSDL 2.0 includes shares the document's namespace, and is part of it.
		if document != root && (document.Name.Local != "description" || r.spaces[document] != r.spaces[root]) {
			continue
		}
		for _, e := range document.Children {
			if classes[e.Name.Local] == "interface" {
				add(e)
			}
		}
	}
	bound := func(e *xmltree.Element) {
		add(cmp.Or(r.need("interface", e, "interface"), r.need("interface", e, "type")))
	}
	for binding := range root.All("binding") {
		if root.Name.Local == "definitions" { // In WSDL 2.0 a binding's type is its protocol.
			bound(binding)
		} else {
			add(r.need("interface", binding, "interface"))
		}
	}
	for service := range root.All("service") {
		bound(service)
		for port := range service.All("port") {
			bound(r.need("binding", port, "binding"))
		}
	}
	for i := 0; i < len(found); i++ { //nolint:intrange // The list grows on the way.
		for name := range strings.FieldsSeq(found[i].Attr("extends")) {
			base := r.find("interface", found[i], name)
			if add(base); base == nil {
				r.missing("interface", found[i], name)
			}
		}
	}
	return found
}

// documentation joins the distinct documentation of the elements.
func documentation(elements ...*xmltree.Element) string {
	var texts []string
	seen := map[string]bool{"": true}
	for _, e := range elements {
		for doc := range cmp.Or(e.First("annotation"), e).All("documentation") {
			if !seen[doc.Text] {
				texts, seen[doc.Text] = append(texts, doc.Text), true
			}
		}
	}
	return strings.Join(texts, "\n")
}

// concepts returns the URIs of an element's SAWSDL annotation.
func concepts(e *xmltree.Element) []string {
	return slices.Collect(strings.FieldsSeq(e.Attr("modelReference")))
}

// join returns two lists of concepts as one.
func (r *reader) join(a, b []string) []string {
	if r.job.Spent() {
		return nil
	}
	both := slices.Concat(a, b)
	for _, concept := range both {
		r.job.Spend(concept)
	}
	return both
}
