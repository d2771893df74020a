// Package openapi reads OpenAPI 2 (Swagger) and 3 documents, in JSON or YAML.
//
// Each method of each path is an operation named like "GET /pets/{id}". Its
// input is its parameters and the fields of its body; its output is the fields
// and headers of its 2xx responses or, with none, of its default response.
// Callbacks and webhooks are requests that the service sends, and are left out.
package openapi

import (
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsonschema"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Read reads a document. JSON or YAML of another kind is a [fault.ErrUnsupported].
func Read(source spec.Source) (*spec.Service, error) {
	job := reading.New(source)
	root, err := reading.Main(job, jsontree.Parse)
	if err != nil {
		return nil, err
	}
	format, err := formatOf(job, root)
	if err != nil {
		return nil, err
	}
	r := reader{Reader: jsonschema.New(job, root), job: job, responses: map[*jsontree.Node]*spec.Type{}}
	info := r.Follow(root.Get("info"))
	service := &spec.Service{Name: info.String("title"), Description: info.String("description"), Version: info.String("version"), Format: format}
	if summary := info.String("summary"); summary != "" {
		service.Description = strings.TrimSpace(summary + "\n" + service.Description)
	}
	var paths []jsontree.Member
	for _, section := range root.Members() {
		if section.Key == "paths" { // Documents that were pasted together repeat it.
			paths = append(paths, r.members(section.Value)...)
		}
	}
	for _, path := range paths {
		if !strings.HasPrefix(path.Key, "x-") && job.Spend() {
			service.Operations = append(service.Operations, r.path(path.Key, path.Value)...)
		}
	}
	if err := job.Finish(); err != nil {
		return nil, err
	}
	return service, nil
}

func formatOf(job *reading.Job, root *jsontree.Node) (spec.Format, error) {
	version := root.Get("openapi", "swagger", "swaggerVersion")
	switch major, _, _ := strings.Cut(strings.TrimSpace(version.Text()), "."); {
	case major == "2":
		return spec.OpenAPI2, nil
	case major == "3":
		return spec.OpenAPI3, nil
	case major == "" || version.Kind() == spec.Boolean:
		return "", job.Errorf(reading.Place{File: root.File}, fault.ErrUnsupported, `not an OpenAPI document: it has no "openapi" or "swagger" version`)
	}
	return "", job.Errorf(version.Place, fault.ErrFormat, "OpenAPI version %.20q is not read; versions 2 and 3 are", version.Text())
}

type reader struct {
	*jsonschema.Reader
	job       *reading.Job
	responses map[*jsontree.Node]*spec.Type
}

// members returns the entries of an object, and then those that its $ref adds.
func (r *reader) members(n *jsontree.Node) []jsontree.Member {
	if n.Get("$ref") == nil {
		return n.Members()
	}
	var members []jsontree.Member
	has := map[string]bool{"$ref": true}
	for hops := 0; n != nil && hops < jsonschema.MaxHops; hops++ {
		for _, member := range n.Members() {
			if r.job.Spend() && !has[member.Key] {
				members, has[member.Key] = append(members, member), true
			}
		}
		if r.Follow(n) == nil {
			break
		}
		n = r.Target(n)
	}
	return members
}

var methods = []string{"GET", "PUT", "POST", "DELETE", "OPTIONS", "HEAD", "PATCH", "TRACE", "QUERY"}

func (r *reader) path(path string, item *jsontree.Node) []spec.Operation {
	var calls []jsontree.Member
	var shared *jsontree.Node
	var summary, description string
	for _, member := range r.members(item) {
		switch {
		case member.Key == "parameters":
			shared = member.Value
		case member.Key == "summary":
			summary = strings.Clone(member.Value.Text())
		case member.Key == "description":
			description = strings.Clone(member.Value.Text())
		case member.Key == "additionalOperations":
			calls = append(calls, member.Value.Members()...)
		case slices.Contains(methods, strings.ToUpper(member.Key)):
			calls = append(calls, member)
		}
	}
	var operations []spec.Operation
	for _, call := range calls {
		op := r.operation(strings.ToUpper(call.Key)+" "+path, r.Follow(call.Value), shared)
		if op.Summary == "" && op.Description == "" {
			op.Summary, op.Description = summary, description
		}
		if !r.job.Spend(op.Name, op.Alias, op.Summary, op.Description) {
			break
		}
		operations = append(operations, op)
	}
	return operations
}

func (r *reader) operation(name string, n, shared *jsontree.Node) spec.Operation {
	op := spec.Operation{
		Name: name, Alias: n.String("operationId"), Summary: n.String("summary"), Description: n.String("description"),
		Input: r.input(n, shared), Output: r.output(n.Get("responses")),
	}
	for _, tag := range n.Get("tags").Items() {
		if text := tag.Value.Text(); r.job.Spend(text) && text != "" {
			op.Tags = append(op.Tags, strings.Clone(text))
		}
	}
	return op
}
