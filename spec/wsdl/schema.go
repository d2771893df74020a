package wsdl

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/xmltree"
)

// typeNamed returns the type that a qualified name at e means, or nil.
func (r *reader) typeNamed(e *xmltree.Element, qualified string) *spec.Type {
	if qualified == "" {
		return nil
	}
	if declaration := r.find("type", e, qualified); declaration != nil {
		return r.definition(declaration)
	}
	if kind, ok := builtIns[e.Qualify(qualified).Local]; ok {
		return r.job.Scalar(kind)
	}
	r.missing("type", e, qualified)
	return nil
}

// definition returns the type that a simple or complex type, or a group of
// elements or attributes, defines. It is nil if e is.
func (r *reader) definition(e *xmltree.Element) *spec.Type {
	if e == nil || r.types[e] != nil {
		return r.types[e]
	}
	t := &spec.Type{Name: e.Attr("name"), Description: documentation(e), Concepts: concepts(e)}
	if e.Name.Local != "simpleType" && e.First("simpleContent") == nil {
		t.Kind = spec.Object
	}
	r.types[e] = t
	r.job.Later(t, func() { r.content(t, e) })
	return t
}

// content adds to t what the children of e declare.
func (r *reader) content(t *spec.Type, e *xmltree.Element) {
	for _, child := range e.Children {
		switch tag := child.Name.Local; tag {
		case "sequence", "choice", "all", "complexContent", "simpleContent":
			r.content(t, child)
		case "extension", "restriction":
			r.derive(t, child)
		case "group", "attributeGroup":
			reading.Include(t, r.definition(r.need(tag, child, "ref")))
		case "simpleType":
			reading.Include(t, r.definition(child))
		case "list":
			t.Kind = spec.Array
			reading.Include(t, r.typeNamed(child, child.Attr("itemType")))
		case "union":
			for member := range strings.FieldsSeq(child.Attr("memberTypes")) {
				reading.Include(t, r.typeNamed(child, member))
			}
			r.content(t, child)
		case "element", "attribute":
			r.member(t, child)
		}
	}
}

// derive reads an extension, which adds to its base, or a restriction, which
// lists again the elements that it keeps and inherits only attributes.
func (r *reader) derive(t *spec.Type, e *xmltree.Element) {
	base := r.typeNamed(e, e.Attr("base"))
	if e.Name.Local == "extension" || e.Parent.Name.Local != "complexContent" {
		reading.Include(t, base)
		r.content(t, e)
		return
	}
	if base != nil && base.Kind == spec.Array {
		t.Kind = spec.Array
	}
	r.content(t, e)
	r.inheritAttributes(t, e, map[string]bool{})
}

// inheritAttributes adds to t the attributes of the bases of a restriction that
// no nearer type declares again.
func (r *reader) inheritAttributes(t *spec.Type, restriction *xmltree.Element, declared map[string]bool) {
	for e, hops := restriction, 0; e != nil && hops < spec.MaxDepth; hops++ {
		for _, child := range e.Children {
			name := child.Qualify(cmp.Or(child.Attr("name"), child.Attr("ref"))).Local
			switch tag := child.Name.Local; {
			case !r.job.Spend() || declared[tag+name]:
			case e != restriction && tag == "attribute":
				r.member(t, child)
			case e != restriction && tag == "attributeGroup":
				reading.Include(t, r.definition(r.need(tag, child, "ref")))
			}
			declared[child.Name.Local+name] = true
		}
		if e.Attr("base") == "" {
			return
		}
		e = r.find("type", e, e.Attr("base"))
		if content := cmp.Or(e.First("complexContent"), e.First("simpleContent")); content != nil {
			e = cmp.Or(content.First("extension"), content.First("restriction"))
		}
	}
}

// member adds to t an element or an attribute that is declared inside it.
func (r *reader) member(t *spec.Type, e *xmltree.Element) {
	if items, _, _ := strings.Cut(e.Attr("arrayType"), "["); items != "" { // A SOAP array.
		t.Kind = spec.Array
		reading.Include(t, r.typeNamed(e, items))
		return
	}
	if e.Attr("use") == "prohibited" || e.Attr("maxOccurs") == "0" {
		return
	}
	var field spec.Field
	if ref := e.Attr("ref"); ref == "" {
		field = r.field(e)
	} else if field = r.reference(e.Name.Local, e, "ref"); builtInSpace(e.Qualify(ref).Space) && field.Type == nil {
		return // Plumbing, such as the xsd:schema in a .NET DataSet.
	}
	if most, _ := strconv.Atoi(e.Attr("maxOccurs")); most > 1 || e.Attr("maxOccurs") == "unbounded" {
		items := field.Type
		field.Type = &spec.Type{Kind: spec.Array}
		reading.Include(field.Type, items)
	}
	if field.Name != "" && r.job.Spend(field.Name, field.Description) {
		t.Fields = append(t.Fields, field)
	}
}

// reference returns the top-level element or attribute that an attribute of e
// names, with e's annotations added. One that is not declared keeps its name.
func (r *reader) reference(class string, e *xmltree.Element, attribute string) spec.Field {
	field := spec.Field{Name: e.Qualify(e.Attr(attribute)).Local}
	if declaration := r.need(class, e, attribute); declaration != nil {
		var known bool
		if field, known = r.fields[declaration]; !known {
			field = r.field(declaration)
			r.fields[declaration] = field
		}
	}
	field.Description = cmp.Or(documentation(e), field.Description)
	field.Concepts = r.join(field.Concepts, concepts(e))
	return field
}

// field reads the declaration of an element or an attribute, or a message part.
func (r *reader) field(e *xmltree.Element) spec.Field {
	field := spec.Field{Name: e.Attr("name"), Description: documentation(e), Concepts: concepts(e)}
	// An element with no type has that of the element which it stands in for.
	for hops := 0; e != nil && hops < spec.MaxDepth; hops++ {
		if inline := cmp.Or(e.First("complexType"), e.First("simpleType")); inline != nil || e.Attr("type") != "" {
			field.Type = cmp.Or(r.definition(inline), r.typeNamed(e, e.Attr("type")))
			break
		}
		e = r.need("element", e, "substitutionGroup")
	}
	return field
}
