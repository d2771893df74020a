// Package jsonschema reads JSON Schema, from draft 4 to 2020-12, into types, and
// follows references within and between files.
package jsonschema

import (
	"slices"
	"strings"

	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
)

// Reader reads the schemas of one document. The types that it returns are
// complete once the job has finished.
type Reader struct {
	job     *reading.Job
	files   map[string]*file
	targets map[link]outcome
	passing int                       // How many pointers are waiting for a reference on their way.
	names   map[*jsontree.Node]string // What references call their targets.
	types   map[*jsontree.Node]*spec.Type
}

// New returns a reader for which "#" means root.
func New(job *reading.Job, root *jsontree.Node) *Reader {
	return &Reader{
		job: job, files: map[string]*file{root.File: {root: root}}, targets: map[link]outcome{},
		names: map[*jsontree.Node]string{}, types: map[*jsontree.Node]*spec.Type{},
	}
}

// Field returns a field with a name, and the description and type of a schema.
func (r *Reader) Field(name string, schema *jsontree.Node) spec.Field {
	field := spec.Field{Name: strings.Clone(name), Description: schema.String("description"), Type: r.Type(schema)}
	r.job.Spend(field.Name, field.Description)
	return field
}

// Type returns the type that a schema describes; nil if there is none to be found.
func (r *Reader) Type(schema *jsontree.Node) *spec.Type {
	if schema = r.follow(schema, hasParts); schema == nil {
		return nil
	}
	if t := r.types[schema]; t != nil {
		return t
	}
	name, kind := r.names[schema], kindOf(schema)
	if name == "" && !hasParts(schema) {
		return r.job.Scalar(kind)
	}
	t := &spec.Type{Name: name, Kind: kind}
	if name != "" {
		t.Description = schema.String("description")
	}
	r.types[schema] = t
	r.job.Later(t, func() { r.fill(t, schema) })
	return t
}

// The keywords whose values are schemas that add fields, by the form of the value.
var (
	listKeywords = []string{
		"allOf", "anyOf", "oneOf", "then", "else", "items", "prefixItems", "contains",
		"additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems",
	}
	mapKeywords  = []string{"patternProperties", "dependentSchemas", "dependencies"}
	partKeywords = slices.Concat([]string{"properties"}, listKeywords, mapKeywords)
)

func hasParts(schema *jsontree.Node) bool {
	return schema.Get(partKeywords...) != nil
}

func (r *Reader) fill(t *spec.Type, schema *jsontree.Node) {
	reading.Include(t, r.Type(r.Target(schema)))
	for _, keyword := range schema.Members() {
		var parts []jsontree.Member
		switch {
		case keyword.Key == "properties":
			t.Fields = slices.Grow(t.Fields, len(keyword.Value.Members()))
			for _, property := range keyword.Value.Members() {
				t.Fields = append(t.Fields, r.Field(property.Key, property.Value))
			}
		case slices.Contains(listKeywords, keyword.Key):
			parts = keyword.Value.Items()
		case slices.Contains(mapKeywords, keyword.Key):
			parts = keyword.Value.Members()
		}
		for _, part := range parts {
			if part.Value.Kind() == spec.Object && r.job.Spend() {
				reading.Include(t, r.Type(part.Value))
			}
		}
	}
}

var kinds = map[string]spec.Kind{
	"string": spec.String, "file": spec.String, "number": spec.Number, "integer": spec.Number,
	"boolean": spec.Boolean, "object": spec.Object, "array": spec.Array,
}

// KindNamed returns the kind that a value of the keyword "type" means.
func KindNamed(name string) spec.Kind { return kinds[strings.ToLower(name)] }

func kindOf(schema *jsontree.Node) spec.Kind {
	for _, name := range schema.Get("type").Items() {
		if kind := KindNamed(name.Value.Text()); kind != spec.Any {
			return kind
		}
	}
	switch {
	case schema.Get("properties", "additionalProperties", "patternProperties") != nil:
		return spec.Object
	case schema.Get("items", "prefixItems") != nil:
		return spec.Array
	}
	if values := schema.Get("enum").Items(); len(values) > 0 {
		return values[0].Value.Kind()
	}
	return schema.Get("const").Kind()
}
