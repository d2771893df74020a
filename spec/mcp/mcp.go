// Package mcp reads lists of Model Context Protocol tools, in JSON or YAML.
//
// A list is the result of tools/list, the JSON-RPC reply that holds it, or a bare
// array of tools. Several replies may come as an array, as the lines that a
// server wrote, or as its server-sent events. Each tool is an operation.
//
// The looser form of server directories is read too: server_info, input_schema,
// and a schema given as a string, as a bare map of properties, or as example
// arguments.
package mcp

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsonschema"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Read reads a list of tools. JSON or YAML of another kind is a
// [fault.ErrUnsupported]. A tool's schema may refer only to its own parts.
func Read(source spec.Source) (*spec.Service, error) {
	job := reading.New(source)
	root, err := reading.Main(job, parse)
	if err != nil {
		return nil, err
	}
	source.FS = nil
	r := reader{job: reading.New(source), service: &spec.Service{Format: spec.MCP}}
	if slices.ContainsFunc(root.Items(), isTool) {
		r.tools(root)
	} else {
		for _, message := range root.Items() {
			r.result(cmp.Or(message.Value.Get("result"), message.Value))
		}
	}
	switch failure := root.Get("error"); {
	case r.listed:
	case failure != nil && root.Get("jsonrpc") != nil:
		return nil, job.Errorf(failure.Place, fault.ErrFormat, "the JSON-RPC reply is an error, not a list of tools: %.200q", failure.String("message"))
	default:
		return nil, job.Errorf(reading.Place{File: root.File}, fault.ErrUnsupported, `not a list of MCP tools: it has no "tools" array`)
	}
	if err := r.job.Finish(); err != nil {
		return nil, err
	}
	return r.service, nil
}

var events = regexp.MustCompile(`^\s*((event|id|retry|data)?:.*\s+)*data: ?[{[]`)

// parse also reads server-sent events, whose data it keeps as JSON on the same lines.
func parse(job *reading.Job, name string, data []byte) (*jsontree.Node, error) {
	if data, _ = reading.Decode(data); events.Match(data) {
		var replies []byte
		for line := range bytes.Lines(data) {
			reply, isData := bytes.CutPrefix(line, []byte("data:"))
			if !isData {
				reply = []byte{'\n'}
			}
			replies = append(replies, reply...)
		}
		data = replies
	}
	return jsontree.Parse(job, name, data)
}

var inputKeys = []string{"inputSchema", "input_schema"}

func isTool(item jsontree.Member) bool {
	return item.Value.Get("name") != nil && item.Value.Get(inputKeys...) != nil
}

type reader struct {
	job     *reading.Job
	service *spec.Service
	listed  bool
}

// result reads what a result of initialize or of tools/list says.
func (r *reader) result(n *jsontree.Node) {
	server := n.Get("serverInfo", "server_info")
	if tools := n.Get("tools"); tools.Kind() == spec.Array {
		r.tools(tools)
		server = cmp.Or(server, n)
	}
	s := r.service
	s.Name = cmp.Or(s.Name, server.String("title", "name"))
	s.Description = cmp.Or(s.Description, server.String("description"), n.String("instructions"))
	s.Version = cmp.Or(s.Version, server.String("version", "server_version"))
}

func (r *reader) tools(list *jsontree.Node) {
	r.listed = true
	for _, item := range list.Items() {
		tool := item.Value
		op := spec.Operation{
			Name: tool.String("name"), Description: tool.String("description"),
			Summary: cmp.Or(tool.String("title"), tool.Get("annotations").String("title")),
		}
		switch {
		case !r.job.Spend(op.Name, op.Summary, op.Description):
			return
		case op.Name == "":
			r.job.Warnf(tool.Place, "a tool has no name")
			continue
		}
		op.Input = r.message(cmp.Or(tool.Get(inputKeys...), tool.Get("parameters")))
		op.Output = r.message(tool.Get("outputSchema", "output_schema"))
		r.service.Operations = append(r.service.Operations, op)
	}
}

func (r *reader) message(n *jsontree.Node) *spec.Type {
	if n.Kind() == spec.String {
		parsed, err := jsontree.FromJSON(r.job, n.Place, []byte(n.Text()))
		if err != nil || parsed == nil {
			return r.sketch(n.Text())
		}
		n = parsed
	}
	if n.Kind() != spec.Object {
		return nil
	}
	schemas := jsonschema.New(r.job, n)
	if isSchema(n) {
		return schemas.Type(n)
	}
	t := &spec.Type{Kind: spec.Object}
	for _, property := range n.Members() {
		field := schemas.Field(property.Key, property.Value)
		if example := property.Value; example.Kind() != spec.Object {
			named := jsonschema.KindNamed(strings.TrimSuffix(example.Text(), "?"))
			field.Type = r.job.Scalar(cmp.Or(named, example.Kind()))
		}
		t.Fields = append(t.Fields, field)
	}
	return t
}

// isSchema tells a schema from a map of properties, one of which may be called "type".
func isSchema(n *jsontree.Node) bool {
	for _, name := range n.Get("type").Items() {
		if text := name.Value.Text(); text == "object" || text == "array" && n.Get("items") != nil {
			return true
		}
	}
	return n.Get("properties").Kind() == spec.Object ||
		n.Get("$schema", "$ref", "allOf", "anyOf", "oneOf", "additionalProperties") != nil
}

var quotedKey = regexp.MustCompile(`"([\pL\pN_.$-]+)"\s*:`)

// sketch reads the keys of arguments written in something like JSON, such as
// {"level": 0..255?}.
func (r *reader) sketch(text string) *spec.Type {
	t := &spec.Type{Kind: spec.Object}
	for _, match := range quotedKey.FindAllStringSubmatch(text, -1) {
		if r.job.Spend(match[1]) {
			t.Fields = append(t.Fields, spec.Field{Name: strings.Clone(match[1])})
		}
	}
	return t
}
