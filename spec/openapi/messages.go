package openapi

import (
	"cmp"
	"strings"

	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

func (r *reader) input(operation, shared *jsontree.Node) *spec.Type {
	own := &spec.Type{Kind: spec.Object}
	input := &spec.Type{Kind: spec.Object, Includes: []*spec.Type{own}}
	for _, item := range r.parameters(shared, operation.Get("parameters")) {
		parameter := r.Follow(item)
		field := r.value(parameter.String("name"), parameter)
		if note := item.String("description"); item != parameter && note != "" && r.job.Spend(note) {
			field.Description = note // That of a reference overrides its target's.
		}
		// The name of an OpenAPI 2 body is not sent, so only a bare value needs it.
		if parameter.Get("in").Text() == "body" && field.Type != nil && !scalar(field.Type.Kind) {
			reading.Include(input, field.Type)
		} else {
			own.Fields = append(own.Fields, field)
		}
	}
	if r.content(input, r.Follow(operation.Get("requestBody"))); len(input.Includes) == 1 {
		return own
	}
	return input
}

func scalar(kind spec.Kind) bool {
	return kind == spec.String || kind == spec.Number || kind == spec.Boolean
}

// parameters joins the lists. A later parameter replaces one of the same name and place.
func (r *reader) parameters(lists ...*jsontree.Node) []*jsontree.Node {
	var parameters []*jsontree.Node
	positions := map[[2]string]int{}
	for _, list := range lists {
		if list.Kind() == spec.Object {
			list = r.Follow(list)
		}
		for _, item := range list.Items() {
			parameter := r.Follow(item.Value)
			key := [2]string{parameter.Get("name").Text(), parameter.Get("in").Text()}
			switch at, known := positions[key]; {
			case !r.job.Spend() || parameter == nil:
			case strings.TrimSpace(key[0]) == "" && key[1] != "body":
				r.job.Warnf(parameter.Place, "a parameter has no name")
			case known:
				parameters[at] = item.Value
			default:
				positions[key] = len(parameters)
				parameters = append(parameters, item.Value)
			}
		}
	}
	return parameters
}

// value reads a parameter or a header, which in OpenAPI 2 is its own schema.
func (r *reader) value(name string, n *jsontree.Node) spec.Field {
	schema := cmp.Or(n.Get("schema"), n)
	if media := n.Get("content").Members(); len(media) > 0 {
		schema = r.Follow(media[0].Value).Get("schema")
	}
	field := r.Field(cmp.Or(name, "body"), schema)
	if schema != n {
		field.Description = cmp.Or(n.String("description"), field.Description)
		r.job.Spend(field.Description)
	}
	return field
}

// content includes in t the schema of each media type of a body.
func (r *reader) content(t *spec.Type, body *jsontree.Node) {
	for _, media := range body.Get("content").Members() {
		if r.job.Spend() {
			reading.Include(t, r.Type(r.Follow(media.Value).Get("schema", "itemSchema")))
		}
	}
}

func (r *reader) output(responses *jsontree.Node) *spec.Type {
	output := &spec.Type{Kind: spec.Object}
	var fallback *jsontree.Node
	successes := 0
	for _, response := range r.members(responses) {
		switch {
		case !r.job.Spend():
		case strings.HasPrefix(response.Key, "2"):
			successes++
			reading.Include(output, r.response(response.Value))
		case response.Key == "default":
			fallback = response.Value
		}
	}
	if successes == 0 {
		return r.response(fallback)
	}
	return output
}

func (r *reader) response(n *jsontree.Node) *spec.Type {
	if n = r.Follow(n); n == nil || r.responses[n] != nil {
		return r.responses[n]
	}
	t := &spec.Type{Kind: spec.Object}
	r.responses[n] = t
	reading.Include(t, r.Type(n.Get("schema")))
	r.content(t, n)
	for _, header := range r.Follow(n.Get("headers")).Members() {
		t.Fields = append(t.Fields, r.value(header.Key, r.Follow(header.Value)))
	}
	return t
}
