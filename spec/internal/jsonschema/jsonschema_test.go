package jsonschema_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsonschema"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/spectest"
)

func read(files ...string) (*spec.Type, []string, error) {
	source, warnings := spectest.Source(files...)
	job := reading.New(source)
	root, err := reading.Main(job, jsontree.Parse)
	if err != nil {
		return nil, nil, err
	}
	t := jsonschema.New(job, root).Type(root)
	err = job.Finish()
	return t, *warnings, err
}

func Example() {
	t, _, _ := read("tree.json", `{"properties": {"label": {"type": "string"}, "children": {"items": {"$ref": "#"}}}}`)
	fmt.Println(spectest.Fields(t), t.Fields[1].Type.Kind)
	// Output: label children array
}

func TestKeywords(t *testing.T) {
	const a, b = "{properties: {a: true}}", "{properties: {b: {}}}"
	for schema, want := range map[string]string{
		"{allOf: [" + a + "], oneOf: [" + b + ", " + a + "], properties: {c: {}}}":                                          "a b c",
		"{if: {properties: {x: {}}}, then: " + a + ", else: " + b + ", not: {properties: {y: {}}}}":                         "a b",
		"{items: [" + a + "], prefixItems: [" + b + "]}":                                                                    "a b",
		"{additionalProperties: " + a + ", patternProperties: {'^x': " + b + "}}":                                           "a b",
		"{dependencies: {x: [y], z: " + a + "}, additionalProperties: false}":                                               "a",
		"{$ref: '#/$defs/A', properties: {b: {}}, $defs: {A: " + a + "}}":                                                   "a b",
		"{properties: {$ref: {type: string}, properties: " + a + "}}":                                                       "$ref properties{a}",
		"{$ref: '#top', $defs: {A: {$anchor: top, allOf: [" + a + "]}}}":                                                    "a",
		"{$ref: 'https://example.com/a', $defs: {A: {$id: 'https://example.com/a', items: " + a + "}}}":                     "a",
		"{$ref: '#/x/A', x: {$ref: '#/y'}, y: {A: " + a + "}}":                                                              "a",
		"{unevaluatedProperties: " + a + ", additionalItems: " + b + "}":                                                    "a b",
		"{items: {$id: x, $ref: '#/$defs/A', $defs: {A: " + a + "}}, contains: {$ref: '#/$defs/A', $defs: {A: " + b + "}}}": "a b",
		"{$ref: '#/x~0y/1', x~y: [" + a + ", " + b + "]}":                                                                   "b",
	} {
		got, warnings, err := read("a.yaml", schema)
		require.NoError(t, err)
		require.Empty(t, warnings, schema)
		require.Equal(t, want, spectest.Fields(got), schema)
	}
}

func TestKinds(t *testing.T) {
	for schema, want := range map[string]spec.Kind{
		"type: ['null', integer]": spec.Number, "enum: [a]": spec.String, "const: true": spec.Boolean, "title: x": spec.Any,
		"anyOf: [{type: 'null'}, {type: string}]": spec.String, "properties: {}": spec.Object,
	} {
		got, _, err := read("a.yaml", schema)
		require.NoError(t, err)
		require.Equal(t, want, got.Kind, schema)
	}
}

func TestFiles(t *testing.T) {
	got, warnings, err := read("api/a.yaml", `properties:
  pet: {$ref: '../models/pet.json', description: Ours.}
  gone: {$ref: gone.yaml}
  far: {$ref: 'https://example.com/far.yaml'}
  loop: {$ref: '#/properties/loop'}
  lost: {$ref: '#/nothing'}`,
		"models/pet.json", `{"description": "A pet.", "properties": {"owner": {"$ref": "#/definitions/Owner"}},
			"definitions": {"Owner": {"properties": {"pets": {"$ref": "pet.json"}}}}}`)
	require.NoError(t, err)
	require.Equal(t, "pet{owner{pets}} gone far loop lost", spectest.Fields(got))
	pet := got.Fields[0]
	require.Equal(t, []string{"Ours.", "pet", "A pet.", "Owner"}, []string{pet.Description, pet.Type.Name, pet.Type.Description, pet.Type.Fields[0].Type.Name})
	require.Len(t, warnings, 4)
	for i, part := range []string{`api/a.yaml:3: cannot follow the reference "gone.yaml": api/gone.yaml`, "never opened", "in a loop", `"#/nothing"`} {
		require.Contains(t, warnings[i], part)
	}
}

func TestAPointerThroughItselfEnds(t *testing.T) {
	got, warnings, err := read("a.yaml", "properties: {a: {$ref: '#/properties/a/b/c'}}")
	require.NoError(t, err)
	require.Equal(t, "a", spectest.Fields(got))
	require.Len(t, warnings, 1)
}

func TestLongChainsTakeNoStack(t *testing.T) {
	var text strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&text, `"%d": {"properties": {"next": {"$ref": "#/%d"}}},`, i, (i+1)%20_000)
	}
	got, _, err := read("a.json", "{"+text.String()+`"$ref": "#/0"}`)
	require.NoError(t, err)
	require.Len(t, new(spec.Service).Names(got), spec.MaxDepth)
}
