// Package jsontree parses JSON and YAML into one tree that keeps the order of
// keys, the line of each value, and scalars as they were typed.
package jsontree

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Node is a value. Its methods accept nil, which stands for a missing one. YAML
// aliases share nodes, and may make a node hold itself.
type Node struct {
	reading.Place
	kind    spec.Kind // Any for null.
	copied  bool      // The text has its own memory, apart from the file's.
	text    string
	members []Member
	index   map[string]*Node // Only of a large object.
}

// Member is an entry of an object, or an item of an array, whose Key is empty.
type Member struct {
	Key   string
	Value *Node
}

// Kind returns the kind of the value, which for null is [spec.Any].
func (n *Node) Kind() spec.Kind {
	if n == nil {
		return spec.Any
	}
	return n.kind
}

// Text returns a scalar as it was typed, without quotes and escapes; otherwise "".
func (n *Node) Text() string {
	if n.Kind() == spec.Any {
		return ""
	}
	return n.text
}

// Members returns the entries of an object.
func (n *Node) Members() []Member {
	if n.Kind() != spec.Object {
		return nil
	}
	return n.members
}

// Items returns the items of an array. Any other value but null is its own one item.
func (n *Node) Items() []Member {
	switch n.Kind() {
	case spec.Any:
		return nil
	case spec.Array:
		return n.members
	}
	return []Member{{Value: n}}
}

// Get returns the value of the first of the keys that the object has, or nil.
func (n *Node) Get(keys ...string) *Node {
	members := n.Members()
	for _, key := range keys {
		if len(members) > smallObject {
			if value := n.lookUp(key); value != nil {
				return value
			}
			continue
		}
		for _, member := range members {
			if member.Key == key {
				return member.Value
			}
		}
	}
	return nil
}

const smallObject = 16

func (n *Node) lookUp(key string) *Node {
	if n.index == nil {
		n.index = make(map[string]*Node, len(n.members))
		for _, member := range n.members {
			if n.index[member.Key] == nil {
				n.index[member.Key] = member.Value
			}
		}
	}
	return n.index[key]
}

// String returns the text of [Node.Get] without the space around it, in memory
// of its own, so that keeping it does not keep the whole file.
func (n *Node) String(keys ...string) string {
	value := n.Get(keys...)
	if value != nil && !value.copied {
		value.text, value.copied = strings.Clone(value.text), true
	}
	return strings.TrimSpace(value.Text())
}

var errTooDeep = fault.Errorf(fault.ErrLimit, "values nest deeper than the limit of %d levels", spec.MaxNesting)

// Parse returns the value that a JSON or YAML file holds.
func Parse(job *reading.Job, name string, data []byte) (*Node, error) {
	data, _ = reading.Decode(data)
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		at := reading.Place{File: name}
		for line := range bytes.Lines(data) {
			if at.Line++; !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
				break
			}
		}
		return nil, job.Errorf(at, fault.ErrFormat, "the text is not UTF-8, which JSON and YAML require: save it as that")
	}
	lines := reading.Count(data, "\n", "\r") - reading.Count(data, "\r\n")
	if err := job.Admit(name, lines+reading.Count(data, ",", "[", "{", "- ")); err != nil {
		return nil, err
	}
	start := bytes.TrimSpace(data)
	switch {
	case len(start) == 0:
		return nil, job.Errorf(reading.Place{File: name}, fault.ErrEmpty, "the file is empty")
	case start[0] == '{' || start[0] == '[' || strings.HasSuffix(name, ".json"):
		return parseJSON(job, name, data)
	}
	return parseYAML(job, name, data)
}
