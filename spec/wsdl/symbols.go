package wsdl

import (
	"cmp"
	"encoding/xml"
	"errors"
	"path"
	"strings"

	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/xmltree"
)

// symbol is a top-level name. Its class is the tag that declares it, except that
// simple and complex types share "type", and a portType is an "interface".
type symbol struct {
	class string
	name  xml.Name
}

var classes = map[string]string{
	"message": "message", "portType": "interface", "interface": "interface", "binding": "binding",
	"element": "element", "attribute": "attribute", "group": "group", "attributeGroup": "attributeGroup",
	"complexType": "type", "simpleType": "type",
}

// symbols is all that a document and its imports declare.
type symbols struct {
	job       *reading.Job
	documents []*xmltree.Element // The root of each file, in the order found.
	spaces    map[*xmltree.Element]string
	declared  map[symbol]*xmltree.Element
	byLocal   map[symbol]*xmltree.Element           // Without namespace; nil if several share the name.
	redefined map[*xmltree.Element]*xmltree.Element // The original of each redefinition.
	opened    map[string]bool
	lost      map[string]bool    // Namespaces with an import that failed.
	present   map[string]bool    // Namespaces of which a schema has been read.
	unlocated []*xmltree.Element // Imports that give only a namespace.
}

// collect reads all that root imports, directly or not, each file once.
func collect(job *reading.Job, root *xmltree.Element) *symbols {
	s := &symbols{
		job: job, documents: []*xmltree.Element{root}, spaces: map[*xmltree.Element]string{},
		declared: map[symbol]*xmltree.Element{}, byLocal: map[symbol]*xmltree.Element{},
		redefined: map[*xmltree.Element]*xmltree.Element{},
		opened:    map[string]bool{root.File: true}, lost: map[string]bool{}, present: map[string]bool{},
	}
	for i := 0; i < len(s.documents); i++ { //nolint:intrange // The list grows on the way.
		s.scan(s.documents[i])
		// Only when all else is read is it known which namespaces are still absent.
		for ; i+1 == len(s.documents) && len(s.unlocated) > 0; s.unlocated = s.unlocated[1:] {
			e := s.unlocated[0]
			if space := e.Attr("namespace"); !s.present[space] {
				s.read(e, job.Schema(e.File, space), space, "")
			}
		}
	}
	return s
}

// scan records the declarations of a WSDL document or a schema, and opens its imports.
func (s *symbols) scan(container *xmltree.Element) {
	// An included schema with no namespace has been given its includer's.
	space := cmp.Or(container.Attr("targetNamespace"), s.spaces[container])
	s.spaces[container] = space
	if container.Name.Local == "schema" {
		s.present[space] = true
	}
	for _, child := range container.Children {
		switch child.Name.Local {
		case "types", "schema":
			s.scan(child)
		case "import":
			s.open(child, child.Attr("namespace"), "")
		case "include", "redefine", "override":
			s.open(child, space, space)
			for _, replacement := range child.Children {
				s.declare(replacement, space)
			}
		default:
			s.declare(child, space)
		}
	}
}

// declare records e. Of two with one name the first stands, as a redefinition must.
func (s *symbols) declare(e *xmltree.Element, space string) {
	key := symbol{classes[e.Name.Local], xml.Name{Space: space, Local: e.Attr("name")}}
	if key.class == "" || key.name.Local == "" {
		return
	}
	if first := s.declared[key]; first != nil {
		if first.Parent.Name.Local == "redefine" {
			s.redefined[first] = e
		}
		return
	}
	s.declared[key] = e
	key.name.Space = ""
	if _, shared := s.byLocal[key]; shared {
		e = nil
	}
	s.byLocal[key] = e
}

// open follows an import or an include of a namespace.
func (s *symbols) open(e *xmltree.Element, space, inherited string) {
	at, imports := location(e), e.Name.Local == "import"
	if strings.HasPrefix(at, "#") || builtInSpace(space) {
		return
	}
	if at == "" {
		if imports {
			s.unlocated = append(s.unlocated, e)
		}
		return
	}
	name, err := s.job.Resolve(e.File, at)
	// Tools that download a service's schemas leave their URLs in place.
	if errors.Is(err, reading.ErrAbsolute) && imports && (e.Attr("location") == "" || path.Ext(at) == ".xsd") {
		if name = s.job.Schema(e.File, space); name != "" {
			s.job.Warnf(e.Place, "%.200q is not opened; %s has its namespace and is read in its place", at, path.Base(name))
			err = nil
		}
	}
	if err != nil {
		s.lose(e, space, err)
		return
	}
	s.read(e, name, space, inherited)
}

func location(e *xmltree.Element) string { return cmp.Or(e.Attr("schemaLocation"), e.Attr("location")) }

// read adds the file with a name, if there is one, to the documents.
func (s *symbols) read(e *xmltree.Element, name, space, inherited string) {
	if name == "" || s.opened[name] {
		return
	}
	s.opened[name] = true
	switch root, err := reading.Open(s.job, name, xmltree.Parse); {
	case err != nil:
		s.lose(e, space, err)
	case root.Name.Local != "schema" && !isWSDL(root):
		s.lose(e, space, errors.New("it is neither WSDL nor XML Schema"))
	default:
		s.documents, s.spaces[root] = append(s.documents, root), inherited
	}
}

func (s *symbols) lose(e *xmltree.Element, space string, cause error) {
	s.lost[space] = true
	s.job.Warnf(e.Place, "cannot import %.200q: %w", cmp.Or(location(e), space), cause)
}

// find returns the declaration that a qualified name at e means, or nil. Real
// files get prefixes wrong, so after the name as written it tries e's own target
// namespace, and then a local name that only one declaration has.
func (s *symbols) find(class string, e *xmltree.Element, qualified string) *xmltree.Element {
	name := e.Qualify(qualified)
	found := s.declared[symbol{class, name}]
	// What a lost import would have held is not to be guessed from its namesakes.
	if found == nil && (name.Space == "" || !s.lost[name.Space]) && !isBuiltIn(class, name) {
		found = cmp.Or(
			s.declared[symbol{class, xml.Name{Space: s.spaceOf(e), Local: name.Local}}],
			s.byLocal[symbol{class, xml.Name{Local: name.Local}}])
	}
	// Inside a redefinition, its own name means the original.
	for inside := e; inside != nil && s.redefined[found] != nil && e.Name.Local != "element"; inside = inside.Parent {
		if inside == found {
			return s.redefined[found]
		}
	}
	return found
}

// need is find for the name in an attribute, with a warning if it is not declared.
func (s *symbols) need(class string, e *xmltree.Element, attribute string) *xmltree.Element {
	qualified := e.Attr(attribute)
	if qualified == "" {
		return nil
	}
	found := s.find(class, e, qualified)
	if found == nil {
		s.missing(class, e, qualified)
	}
	return found
}

// missing warns of a name that is not declared, unless a warning has named its import.
func (s *symbols) missing(class string, e *xmltree.Element, qualified string) {
	name := e.Qualify(qualified)
	if !s.lost[name.Space] && (class == "type" || !builtInSpace(name.Space)) && !strings.HasPrefix(qualified, "xml:") {
		s.job.Warnf(e.Place, "the %s %.200q is not declared", class, qualified)
	}
}

func (s *symbols) spaceOf(e *xmltree.Element) string {
	for ; e != nil; e = e.Parent {
		if space, ok := s.spaces[e]; ok {
			return space
		}
	}
	return ""
}
