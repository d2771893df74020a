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

type link struct{ file, reference string }

// outcome is where a link leads, or why it does not.
type outcome struct {
	node *jsontree.Node
	err  error
}

var errNothing = errors.New("there is nothing at that place")

func (r *Reader) target(ref *jsontree.Node) *jsontree.Node {
	key := link{ref.File, strings.TrimSpace(ref.Text())}
	found, known := r.targets[key]
	if !known {
		r.targets[key] = outcome{err: errNothing} // For a pointer that passes through itself.
		found.node, found.err = r.find(key)
		r.targets[key] = found
	}
	if found.err != nil {
		r.job.Warnf(ref.Place, "cannot follow the reference %.200q: %w", key.reference, found.err)
	}
	return found.node
}

func (r *Reader) find(l link) (*jsontree.Node, error) {
	location, fragment, _ := strings.Cut(l.reference, "#")
	file := r.files[l.file]
	n, name := file.root, ""
	if location != "" {
		if n = file.named(location); n == nil {
			if file = r.open(l.file, location); file.err != nil {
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
		n, name = file.named("#"+fragment), fragment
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
	root *jsontree.Node
	err  error
	ids  map[string]*jsontree.Node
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

// named returns the schema with an $id, or with an anchor given as "#name".
func (f *file) named(id string) *jsontree.Node {
	if f.ids == nil {
		f.ids = map[string]*jsontree.Node{}
		f.collect(f.root, map[*jsontree.Node]bool{})
	}
	return f.ids[id]
}

func (f *file) collect(n *jsontree.Node, seen map[*jsontree.Node]bool) {
	members := n.Members()
	if n.Kind() == spec.Array {
		members = n.Items()
	}
	if len(members) == 0 || seen[n] {
		return
	}
	seen[n] = true
	for _, member := range members {
		switch text := member.Value.Text(); {
		case text == "":
			f.collect(member.Value, seen)
		case member.Key == "$anchor" || member.Key == "$dynamicAnchor":
			f.ids["#"+text] = n
		case member.Key == "$id":
			f.ids[strings.TrimSuffix(text, "#")] = n
			f.ids[path.Base(text)] = n // As a schema beside it would refer to it.
		}
	}
}
