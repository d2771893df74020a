package wsdl

import (
	"cmp"
	"strings"

	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/xmltree"
)

func (r *reader) operation(e *xmltree.Element) spec.Operation {
	return spec.Operation{
		Name: e.Attr("name"), Description: documentation(e),
		// WSDL 1.1 allows no foreign attribute here, so SAWSDL adds an element.
		Concepts: r.join(concepts(e), concepts(e.First("attrExtensions"))),
		Input:    r.direction(e, "input"), Output: r.direction(e, "output"),
	}
}

// direction reads an operation's inputs or its outputs; WSDL 2.0 allows several.
func (r *reader) direction(operation *xmltree.Element, tag string) *spec.Type {
	all := &spec.Type{Kind: spec.Object}
	for e := range operation.All(tag) {
		if element := e.Attr("element"); element == "" {
			reading.Include(all, r.message(r.need("message", e, "message"), operation.Attr("name")))
		} else if !strings.HasPrefix(element, "#") { // #any, #none and #other name no element.
			reading.Include(all, body(r.reference("element", e, "element"), operation.Attr("name"), ""))
		}
	}
	switch len(all.Includes) {
	case 0:
		return nil
	case 1:
		return all.Includes[0]
	}
	return all
}

// message reads a WSDL 1.1 message, which may be nil.
func (r *reader) message(e *xmltree.Element, operation string) *spec.Type {
	if e == nil || r.types[e] != nil {
		return r.types[e]
	}
	t := &spec.Type{Name: e.Attr("name"), Description: documentation(e), Kind: spec.Object, Concepts: concepts(e)}
	for part := range e.All("part") {
		var field spec.Field
		if part.Attr("element") == "" {
			field = r.field(part)
		} else {
			field = r.reference("element", part, "element")
		}
		if field.Name != "" && r.job.Spend(field.Name, field.Description) {
			t.Fields = append(t.Fields, field)
		}
	}
	if part := e.First("part"); len(t.Fields) == 1 && part.Attr("element") != "" {
		only := body(t.Fields[0], operation, part.Attr("name"))
		only.Name, only.Description = cmp.Or(only.Name, t.Name), cmp.Or(only.Description, t.Description)
		only.Concepts = r.join(only.Concepts, t.Concepts)
		t = only
	}
	r.types[e] = t
	return t
}

// body returns a message of one element. If by its name, or its part's, the
// element only wraps the arguments, its children are the fields.
func body(element spec.Field, operation, part string) *spec.Type {
	suffix, named := strings.CutPrefix(strings.ToLower(element.Name), strings.ToLower(operation))
	wraps := part == "parameters" || named && (suffix == "" || suffix == "request" || suffix == "response")
	if !wraps || element.Type == nil || element.Type.Kind != spec.Object {
		return &spec.Type{Kind: spec.Object, Fields: []spec.Field{element}}
	}
	return &spec.Type{
		Name: element.Name, Description: element.Description, Kind: spec.Object,
		Concepts: element.Concepts, Includes: []*spec.Type{element.Type},
	}
}
