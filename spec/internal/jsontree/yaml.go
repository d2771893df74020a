package jsontree

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// maxAliased is the most values that a file's aliases may stand for in all.
const maxAliased = 10_000_000

var errAliases = fault.Errorf(fault.ErrLimit, "YAML aliases expand past the limit of %d values", maxAliased)

func parseYAML(job *reading.Job, name string, data []byte) (*Node, error) {
	c := converter{at: reading.Place{File: name}, anchors: map[*yaml.Node]*anchor{}}
	var root *Node
	for decoder := yaml.NewDecoder(bytes.NewReader(adapt(data))); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, job.Errorf(reading.Place{File: name}, fault.ErrEmpty, "the file is empty")
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(job, name, data, err)
		}
		for _, content := range document.Content {
			value := c.convert(content, 1)
			switch {
			case c.err != nil:
				return nil, job.Locate(c.at, c.err)
			case root.Kind() == spec.Any:
				root = value
			case value.Kind() != spec.Any:
				job.Warnf(value.Place, "only the first YAML document of a file is read")
				return root, nil
			}
		}
	}
}

var (
	surrogates = regexp.MustCompile(`\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)
	// Text copied from a web page is indented so, and would be read as keys of the top level.
	noBreakIndent = regexp.MustCompile(`\n\x{A0}[ \x{A0}]*`)
)

// adapt rewrites, line for line, what the library would refuse or misread. It
// reads YAML 1.1, which has three more line breaks than 1.2, and lacks JSON's
// escape of a character by two surrogates.
func adapt(data []byte) []byte {
	for _, pair := range [][2]string{{"%YAML 1.2", "%YAML 1.1"}, {"\u0085", " "}, {"\u2028", " "}, {"\u2029", " "}} {
		if bytes.Contains(data, []byte(pair[0])) {
			data = bytes.ReplaceAll(data, []byte(pair[0]), []byte(pair[1]))
		}
	}
	if bytes.Contains(data, []byte("\n\u00A0")) {
		data = noBreakIndent.ReplaceAllFunc(data, func(indent []byte) []byte { return bytes.ReplaceAll(indent, []byte("\u00A0"), []byte(" ")) })
	}
	if surrogates.Match(data) {
		data = surrogates.ReplaceAllFunc(data, func(pair []byte) []byte { return []byte(unescape(`"` + string(pair) + `"`)) })
	}
	return data
}

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte{'\n'})
}

func syntaxError(job *reading.Job, name string, data []byte, err error) error {
	at, message := reading.Place{File: name}, err.Error()
	if load, ok := errors.AsType[*yaml.LoadError](err); ok {
		at.Line, message = load.Mark.Line, load.Message
		if at.Line == 0 { // A forbidden character has only an offset.
			at.Line = lineAt(data, load.Mark.Index)
		}
	}
	if i := bytes.Index(data, []byte(":\u00A0")); i >= 0 && at.Line-lineAt(data, i) == 1 {
		at.Line, message = at.Line-1, "a no-break space follows the colon" // The library notices a line late.
	}
	if strings.Contains(message, "max depth") {
		return job.Locate(at, errTooDeep)
	}
	// The line shows what the message leaves unsaid, such as a tab for indenting.
	if lines := bytes.SplitN(data, []byte{'\n'}, at.Line+1); at.Line > 0 && at.Line <= len(lines) {
		message += fmt.Sprintf(", in %.60q", lines[at.Line-1])
	}
	return job.Errorf(at, fault.ErrFormat, "not valid YAML: %s", message)
}

type anchor struct {
	node *Node
	size int // The values in it, those behind aliases counted.
}

type converter struct {
	at      reading.Place
	anchors map[*yaml.Node]*anchor
	size    int // The values so far, those behind aliases counted.
	aliased int
	err     error
}

func (c *converter) convert(y *yaml.Node, depth int) *Node {
	if c.err != nil {
		return nil
	}
	c.at.Line = y.Line
	if y.Kind == yaml.AliasNode {
		return c.alias(y.Alias, depth)
	}
	n, before := &Node{Place: c.at}, c.size
	if c.size++; y.Anchor != "" {
		a := &anchor{node: n}
		c.anchors[y] = a
		defer func() { a.size = c.size - before }()
	}
	switch {
	case y.Kind == yaml.ScalarNode:
		n.kind, n.text = scalarKind(y.ShortTag()), y.Value
	case depth > spec.MaxNesting:
		c.err = errTooDeep
	case y.Kind == yaml.MappingNode:
		c.mapping(n, y.Content, depth)
	default:
		n.kind, n.members = spec.Array, make([]Member, len(y.Content))
		for i, item := range y.Content {
			n.members[i].Value = c.convert(item, depth+1)
		}
	}
	return n
}

func (c *converter) alias(target *yaml.Node, depth int) *Node {
	a := c.anchors[target]
	if a == nil { // The anchor is on a key.
		return c.convert(target, depth)
	}
	c.size += a.size
	if c.aliased += a.size; c.aliased > maxAliased {
		c.err = errAliases
	}
	return a.node
}

// mapping fills an object. Its own keys win over those that "<<" merges in.
func (c *converter) mapping(n *Node, content []*yaml.Node, depth int) {
	var merged []Member
	members := make([]Member, 0, len(content)/2)
	for i := 0; i+1 < len(content); i += 2 {
		key, value := content[i], c.convert(content[i+1], depth+1)
		if key.Alias != nil {
			key = key.Alias
		}
		if key.Value != "<<" || key.ShortTag() != "!!merge" {
			members = append(members, Member{key.Value, value})
		} else if c.err == nil {
			for _, other := range value.Items() {
				merged = append(merged, other.Value.Members()...)
			}
		}
	}
	if merged != nil {
		has := map[string]bool{}
		own := len(members)
		for i, member := range append(members[:own:own], merged...) {
			if i >= own && !has[member.Key] {
				members = append(members, member)
			}
			has[member.Key] = true
		}
	}
	n.kind, n.members = spec.Object, members
}

func scalarKind(tag string) spec.Kind {
	switch tag {
	case "!!null":
		return spec.Any
	case "!!bool":
		return spec.Boolean
	case "!!int", "!!float":
		return spec.Number
	}
	return spec.String
}
