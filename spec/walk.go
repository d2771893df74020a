package spec

import (
	"iter"
	"math"
	"slices"
)

// The bounds of [Type.Expand].
const (
	// MaxDepth is the most levels of fields that are unfolded.
	MaxDepth = 64
	// MaxFields is the most fields that are unfolded.
	MaxFields = 20_000
)

const (
	nearFields = 500          // As many fields as may be read for each of a service's operations.
	mostNames  = 5_000_000    // For all the messages of a service.
	maxTrail   = 4 * MaxDepth // Types on one path, included ones counted.
)

// Fields yields each field below messages of s once, down to a level, with its
// level, which is 1 for their own. Nearer fields come first, and nil messages are
// skipped. It takes time linear in the size of the document. Since each operation
// may reach every type, an excerpt yields only the first 500 fields.
func (s *Service) Fields(messages []*Type, levels int) iter.Seq2[*Field, int] {
	if s.Excerpt {
		return walk(messages, levels, nearFields, 2*nearFields)
	}
	return walk(messages, levels, math.MaxInt, math.MaxInt)
}

// walk yields at most so many fields, and looks into at most so many included types.
func walk(types []*Type, levels, mostFields, mostIncluded int) iter.Seq2[*Field, int] {
	return func(yield func(*Field, int) bool) {
		seen, fields, included := map[*Type]bool{}, 0, 0
		open := slices.Clone(types)
		for level := 1; level <= levels && len(open) > 0; level++ {
			var below []*Type
			for i := 0; i < len(open); i++ {
				t := open[i]
				if t.leaf() || seen[t] {
					continue
				}
				more := min(len(t.Includes), mostIncluded-included)
				seen[t], open, included = true, append(open, t.Includes[:more]...), included+more
				for j := range t.Fields {
					if fields++; fields > mostFields || !yield(&t.Fields[j], level) {
						return
					}
					below = append(below, t.Fields[j].Type)
				}
			}
			open = below
		}
	}
}

func (t *Type) leaf() bool { return t == nil || len(t.Fields)+len(t.Includes) == 0 }

// Node is a field at one place in an unfolded type.
type Node struct {
	*Field
	Children []Node
}

// Expand unfolds the fields of t, which may be nil, to at most depth levels.
//
// A type is unfolded under every field that has it, but never inside itself and,
// after 500 fields, never a second time. Levels are filled from the top, so what
// this and [MaxFields] cut off is the deepest.
func (t *Type) Expand(depth int) []Node { return t.expand(depth, MaxFields) }

func (t *Type) expand(depth, most int) []Node {
	if t.leaf() {
		return nil
	}
	root := Node{Field: &Field{Type: t}}
	u := unfolder{most: most, opened: map[*Type]*Node{}, named: map[string]*Node{}}
	level := []place{{node: &root}}
	for range min(depth, MaxDepth) {
		var below []place
		for _, p := range level {
			first := len(below)
			below = u.open(p.node, p.node.Type, p.trail, below)
			for i := range p.node.Children {
				below[first+i].node = &p.node.Children[i]
			}
		}
		level = below
	}
	return root.Children
}

// Names lists the names of all the fields below a message of s, each followed by
// those below it, within the bounds of [Type.Expand]. The messages of a very large
// service share five million names, with at least 500 each. The list is never nil.
func (s *Service) Names(message *Type) []string {
	share := mostNames / max(2*len(s.Operations), 1)
	return appendNames([]string{}, message.expand(MaxDepth, min(max(share, nearFields), MaxFields)))
}

func appendNames(names []string, nodes []Node) []string {
	for _, node := range nodes {
		names = appendNames(append(names, node.Name), node.Children)
	}
	return names
}

// trail is the chain of types that leads to a node.
type trail struct {
	t      *Type
	up     *trail
	length int
}

func (r *trail) holds(t *Type) bool {
	for ; r != nil; r = r.up {
		if r.t == t {
			return true
		}
	}
	return false
}

type place struct {
	node  *Node
	trail *trail
}

type unfolder struct {
	steps  int              // Fields and included types met so far.
	most   int              // The bound on steps.
	opened map[*Type]*Node  // The last node under which each type was unfolded.
	named  map[string]*Node // The last node under which each name was a leaf.
}

// open gives parent the fields of t, and adds a place to below for each.
func (u *unfolder) open(parent *Node, t *Type, up *trail, below []place) []place {
	if t.leaf() {
		return below
	}
	if last := u.opened[t]; last == parent || last != nil && (u.steps > nearFields || up.holds(t)) {
		return below
	}
	u.opened[t] = parent
	here := &trail{t: t, up: up}
	if up != nil {
		here.length = up.length + 1
	}
	for _, included := range t.Includes {
		if u.steps++; u.steps > u.most || here.length > maxTrail {
			break
		}
		below = u.open(parent, included, here, below)
	}
	for i := range t.Fields {
		if u.steps++; u.steps > u.most {
			break
		}
		field := &t.Fields[i]
		if field.Type.leaf() {
			if u.named[field.Name] == parent {
				continue // Branches of a choice often declare the same field.
			}
			u.named[field.Name] = parent
		}
		parent.Children = append(parent.Children, Node{Field: field})
		below = append(below, place{trail: here})
	}
	return below
}
