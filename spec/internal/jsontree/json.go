package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

func parseJSON(job *reading.Job, name string, data []byte) (*Node, error) {
	if root, err := FromJSON(job, reading.Place{File: name, Line: 1}, data); root != nil || err != nil {
		return root, err
	}
	if root, err := parseLines(job, name, data); root != nil || err != nil {
		return root, err
	}
	// YAML's flow style starts with a bracket too, and allows a trailing comma.
	root, err := parseYAML(job, name, data)
	syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage)))
	if err == nil || !ok {
		return root, err
	}
	at := reading.Place{File: name, Line: lineAt(data, int(syntax.Offset)-1)}
	if strings.Contains(syntax.Error(), "max depth") {
		return nil, job.Locate(at, errTooDeep)
	}
	return nil, job.Errorf(at, fault.ErrFormat, "not valid JSON: %w", syntax)
}

// parseLines reads JSON Lines as an array. It returns nil if data is not that.
func parseLines(job *reading.Job, name string, data []byte) (*Node, error) {
	root := &Node{Place: reading.Place{File: name, Line: 1}, kind: spec.Array}
	at := reading.Place{File: name}
	for line := range bytes.Lines(data) {
		if at.Line++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		value, err := FromJSON(job, at, line)
		if value == nil {
			return nil, err
		}
		root.members = append(root.members, Member{Value: value})
	}
	return root, nil
}

// FromJSON parses JSON that starts at a place. It returns nil if data is not JSON.
func FromJSON(job *reading.Job, at reading.Place, data []byte) (*Node, error) {
	if !json.Valid(data) {
		return nil, nil
	}
	s := splitter{rest: string(data), at: at}
	if root := s.value(1); root != nil {
		return root, nil
	}
	return nil, job.Locate(s.at, errTooDeep)
}

// splitter cuts JSON that is known to be valid into nodes. The standard decoder
// would lose the order of keys, or take five times as long token by token.
type splitter struct {
	rest    string
	at      reading.Place
	nodes   []Node   // Allocated, and not yet used.
	members []Member // Of the values that are open.
}

// next skips space and separators, and returns the next byte.
func (s *splitter) next() byte {
	for i := 0; ; i++ {
		switch c := s.rest[i]; c {
		case '\n':
			s.at.Line++
		case ' ', '\t', '\r', ',', ':':
		default:
			s.rest = s.rest[i:]
			return c
		}
	}
}

// value returns nil if values nest too deep.
func (s *splitter) value(depth int) *Node {
	first := s.next()
	if len(s.nodes) == 0 {
		s.nodes = make([]Node, min(128, 1+len(s.rest)/16))
	}
	n := &s.nodes[0]
	s.nodes, n.Place = s.nodes[1:], s.at
	switch first {
	case '{':
		n.kind = spec.Object
		return s.container(n, depth)
	case '[':
		n.kind = spec.Array
		return s.container(n, depth)
	case '"':
		n.kind, n.text = spec.String, s.quoted()
		return n
	case 't', 'f':
		n.kind = spec.Boolean
	case 'n':
	default:
		n.kind = spec.Number
	}
	end := strings.IndexAny(s.rest, ",]} \t\r\n")
	if end < 0 {
		end = len(s.rest)
	}
	n.text, s.rest = s.rest[:end], s.rest[end:]
	return n
}

func (s *splitter) container(n *Node, depth int) *Node {
	if depth > spec.MaxNesting {
		return nil
	}
	s.rest = s.rest[1:]
	first := len(s.members)
	for c := s.next(); c != '}' && c != ']'; c = s.next() {
		var member Member
		if n.kind == spec.Object {
			member.Key = s.quoted()
		}
		if member.Value = s.value(depth + 1); member.Value == nil {
			return nil
		}
		s.members = append(s.members, member)
	}
	s.rest = s.rest[1:]
	n.members, s.members = slices.Clone(s.members[first:]), s.members[:first]
	return n
}

func (s *splitter) quoted() string {
	end := 1 + strings.IndexByte(s.rest[1:], '"')
	text := s.rest[1:end]
	if strings.IndexByte(text, '\\') >= 0 {
		for end = 1; s.rest[end] != '"'; end++ {
			if s.rest[end] == '\\' {
				end++
			}
		}
		text = unescape(s.rest[:end+1])
	}
	s.rest = s.rest[end+1:]
	return text
}

func unescape(quoted string) (text string) {
	_ = json.Unmarshal([]byte(quoted), &text) // The callers have found it valid.
	return text
}
