package jsonschema

import (
	"errors"
	"path"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// MaxHops is the most references in a row that are followed.
const MaxHops = 100

// Follow returns the value that n stands for: n itself, unless it has a $ref. A
// reference that leads nowhere gives a warning and nil.
func (r *Reader) Follow(n *jsontree.Node) *jsontree.Node {
	return r.follow(n, func(*jsontree.Node) bool { return false })
}

// follow is Follow, but stops at a value that says more than its reference does.
func (r *Reader) follow(n *jsontree.Node, stop func(*jsontree.Node) bool) *jsontree.Node {
	first := reference(n)
	for range MaxHops {
		ref := reference(n)
		if ref == nil || stop(n) {
			return n
		}
		n = r.target(ref)
	}
	r.job.Warnf(first.Place, "the reference %.200q leads only to other references, in a loop or more than %d in a row", first.Text(), MaxHops)
	return nil
}

// reference returns the $ref of n. A property of that name is not a string.
func reference(n *jsontree.Node) *jsontree.Node {
	if ref := n.Get("$ref", "$dynamicRef", "$recursiveRef"); ref.Kind() == spec.String {
		return ref
	}
	return nil
}

// Target returns what the $ref of n points at, which may have a $ref of its own.
func (r *Reader) Target(n *jsontree.Node) *jsontree.Node {
	if ref := reference(n); ref != nil {
		return r.target(ref)
	}
	return nil
}

// link is a reference in a file, with the value that "#" means.
type link struct {
	file      *file
	base      *jsontree.Node
	reference string
}

// outcome is where a link leads, or why it does not.
type outcome struct {
	node *jsontree.Node
	err  error
}

var errNothing = errors.New("there is nothing at that place")

func (r *Reader) target(ref *jsontree.Node) *jsontree.Node {
	file := r.files[ref.File]
	l := link{file, file.root, strings.TrimSpace(ref.Text())}
	found := r.lookUp(l)
	if found.err != nil && strings.HasPrefix(l.reference, "#/") {
		// In a schema with an $id, or one pasted in with its definitions, "#" is that schema.
		l.base = file.indexed().scopes[ref]
		found = r.lookUp(l)
	}
	if found.err != nil {
		r.job.Warnf(ref.Place, "cannot follow the reference %.200q: %w", l.reference, found.err)
	}
	return found.node
}

func (r *Reader) lookUp(l link) outcome {
	found, known := r.targets[l]
	if !known {
		r.targets[l] = outcome{err: errNothing} // For a pointer that passes through itself.
		found.node, found.err = r.find(l)
		r.targets[l] = found
	}
	return found
}

func (r *Reader) find(l link) (*jsontree.Node, error) {
	location, fragment, _ := strings.Cut(l.reference, "#")
	file, n, name := l.file, l.base, ""
	if location != "" {
		if n = file.indexed().ids[location]; n == nil {
			if file = r.open(file.root.File, location); file.err != nil {
				return nil, file.err
			}
			n = file.root
		}
		name = strings.TrimSuffix(path.Base(location), path.Ext(location))
	}
	switch fragment = reading.Unescape(fragment); {
	case strings.HasPrefix(fragment, "/"):
		n, name = r.point(n, fragment)
	case fragment != "":
		n, name = file.indexed().ids["#"+fragment], fragment
	}
	if n == nil {
		return nil, errNothing
	}
	if r.names[n] == "" {
		r.names[n] = strings.Clone(name)
	}
	return n, nil
}

var unescapeSegment = strings.NewReplacer("~1", "/", "~0", "~")

// point follows a JSON pointer (RFC 6901). It also returns the last key, if that
// names a definition. A pointer may pass through a reference, as it does where
// a document keeps all its schemas in another file.
func (r *Reader) point(n *jsontree.Node, pointer string) (_ *jsontree.Node, name string) {
	segments := strings.Split(pointer[1:], "/")
	for _, segment := range segments {
		name = unescapeSegment.Replace(segment)
		if n.Get(name) == nil && r.passing < MaxHops {
			r.passing++
			n = r.Follow(n)
			r.passing--
		}
		if i, err := strconv.Atoi(segment); err == nil && n.Kind() == spec.Array && i >= 0 && i < len(n.Items()) {
			n = n.Items()[i].Value
		} else {
			n = n.Get(name)
		}
	}
	if len(segments) > 3 || len(segments) == 3 && segments[0] != "components" {
		name = ""
	}
	return n, name
}

type file struct {
	root   *jsontree.Node
	err    error
	ids    map[string]*jsontree.Node         // Schemas by $id, and by anchor as "#name".
	scopes map[*jsontree.Node]*jsontree.Node // For each $ref, the nearest schema around it that stands alone.
}

func (r *Reader) open(from, location string) *file {
	name, err := r.job.Resolve(from, location)
	if err != nil {
		return &file{err: err}
	}
	if r.files[name] == nil {
		root, err := reading.Open(r.job, name, jsontree.Parse)
		r.files[name] = &file{root: root, err: err}
	}
	return r.files[name]
}

// indexed returns f with its ids and scopes, which few documents need.
func (f *file) indexed() *file {
	if f.ids == nil {
		f.ids, f.scopes = map[string]*jsontree.Node{}, map[*jsontree.Node]*jsontree.Node{}
		f.collect(f.root, nil, map[*jsontree.Node]bool{})
	}
	return f
}

func (f *file) collect(n, scope *jsontree.Node, seen map[*jsontree.Node]bool) {
	members := n.Members()
	if n.Kind() == spec.Array {
		members = n.Items()
	}
	if len(members) == 0 || seen[n] {
		return
	}
	if seen[n] = true; n != f.root && n.Get("$id", "$defs", "definitions") != nil {
		scope = n
	}
	for _, member := range members {
		switch text := member.Value.Text(); {
		case text == "":
			f.collect(member.Value, scope, seen)
		case member.Key == "$ref" && scope != nil:
			f.scopes[member.Value] = scope
		case member.Key == "$anchor" || member.Key == "$dynamicAnchor":
			f.ids["#"+text] = n
		case member.Key == "$id":
			f.ids[strings.TrimSuffix(text, "#")] = n
			f.ids[path.Base(text)] = n // As a schema beside it would refer to it.
		}
	}
}
