package openapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/openapi"
)

const pets = `
openapi: 3.1.0
info: {title: Pets, summary: Short., description: Long., version: 1.10}
paths:
  x-note: {get: {}}
  /pets/{id}:
    summary: One pet
    parameters:
      - {name: id, in: path, description: Shared.}
      - {name: trace, in: header}
    get:
      operationId: getPet
      tags: [pets]
      parameters:
        - {name: id, in: path, description: Own., schema: {type: integer}}
        - {name: filter, in: query, content: {application/json: {schema: {properties: {age: {}}}}}}
      responses:
        2XX: {$ref: '#/components/responses/Pet'}
        404: {content: {application/json: {schema: {properties: {error: {}}}}}}
        default: {content: {application/json: {schema: {properties: {error: {}}}}}}
    PUT:
      summary: Replace
      requestBody: {$ref: '#/components/responses/Pet'}
      responses: {default: {content: {text/csv: {schema: {properties: {status: {}}}}}}}
      callbacks: {done: {/hook: {post: {}}}}
webhooks: {born: {post: {}}}
components:
  responses:
    Pet:
      headers: {ETag: {schema: {type: string}}}
      content:
        application/json: {schema: {$ref: '#/components/schemas/Pet'}}
        application/xml: {schema: {$ref: '#/components/schemas/Pet'}}
  schemas:
    Pet: {properties: {name: {}, parent: {$ref: '#/components/schemas/Pet'}}}
`

func Example() {
	service, err := openapi.Read(spec.Source{Name: "pets.yaml", Data: []byte(pets)})
	if err != nil {
		panic(err)
	}
	op := service.Operations[0]
	fmt.Println(op.Name, service.Names(op.Input), service.Names(op.Output))
	// Output: GET /pets/{id} [id trace filter age] [name parent ETag]
}

func read(t *testing.T, files ...string) (*spec.Service, []string) {
	t.Helper()
	source, warnings := spectest.Source(files...)
	service, err := openapi.Read(source)
	require.NoError(t, err)
	return service, *warnings
}

func TestVersion3(t *testing.T) {
	s, warnings := read(t, "a", pets)
	require.Empty(t, warnings)
	require.Equal(t, "GET /pets/{id}(id trace filter{age}) name parent ETag\nPUT /pets/{id}(id trace name parent) status", spectest.Outline(s))
	require.Equal(t, []string{"Pets", "Short.\nLong.", "1.10", "OpenAPI 3"}, []string{s.Name, s.Description, s.Version, string(s.Format)})
	get := s.Operations[0]
	require.Equal(t, []string{"getPet", "One pet", "Replace", "pets"}, []string{get.Alias, get.Summary, s.Operations[1].Summary, get.Tags[0]})
	require.Equal(t, spec.Field{Name: "id", Description: "Own.", Type: &spec.Type{Kind: spec.Number}}, get.Input.Fields[0])
}

func TestVersion2AsTyped(t *testing.T) {
	for _, version := range []string{"1.10", "2021-03-04"} {
		s, warnings := read(t, "a", `swagger: 2.0
info: {version: `+version+`}
paths:
  /switch:
    post:
      parameters: [{name: payload, in: body, schema: {properties: {on: {}, no: {}}}}, {name: photo, in: formData, type: file}]
      responses: {200: {schema: {properties: {off: {}}}, examples: {2020-01-01: x}}}
    put:
      parameters: [{name: note, in: body, schema: {type: string}}]`)
		require.Empty(t, warnings)
		require.Equal(t, version, s.Version)
		require.Equal(t, spec.OpenAPI2, s.Format)
		require.Equal(t, "POST /switch(photo on no) off\nPUT /switch(note)", spectest.Outline(s))
	}
}

func TestNullableTypes(t *testing.T) {
	const document = `{"openapi": "3.1.0", "paths": {"/": {"post": {"requestBody": {"content": {"application/json": {"schema": {"properties": {
		"nickname": {"type": ["string", "null"]}, "address": {"type": ["null", "object"], "properties": {"city": {}}}}}}}}}}}}`
	for _, text := range []string{document, "# YAML\n" + strings.ReplaceAll(document, "\t", " ")} {
		s, _ := read(t, "a", text)
		require.Equal(t, "POST /(nickname address{city})", spectest.Outline(s))
		fields := s.Operations[0].Input.Expand(1)
		require.Equal(t, []spec.Kind{spec.String, spec.Object}, []spec.Kind{fields[0].Type.Kind, fields[1].Type.Kind})
	}
}

func TestLoopsOfReferences(t *testing.T) {
	s, warnings := read(t, "a", `swagger: "2.0"
paths:
  /a: {get: {responses: {200: {schema: {$ref: '#/definitions/A'}}}}}
  /c: {get: {responses: {200: {schema: {$ref: '#/definitions/C'}}}}}
  /self: {$ref: '#/paths/~1self'}
definitions:
  A: {anyOf: [{$ref: '#/definitions/B'}, {properties: {age: {}}}]}
  B: {$ref: '#/definitions/A'}
  C: {$ref: '#/definitions/D'}
  D: {$ref: '#/definitions/C'}`)
	require.Equal(t, "GET /a() age\nGET /c()", spectest.Outline(s))
	require.Len(t, warnings, 2)
	require.Contains(t, warnings[0], `a:4: the reference "#/definitions/C" leads only to other references`)
}

func TestDanglingReferenceCostsOnlyItself(t *testing.T) {
	s, warnings := read(t, "a", `openapi: 3.0.0
paths:
  /a: {get: {}, delete: {parameters: [{in: query}]}}
  /b: {get: {parameters: [{name: q, in: query}, {$ref: '#/components/parameters/Gone'}]}}`)
	require.Equal(t, "GET /a()\nDELETE /a()\nGET /b(q)", spectest.Outline(s))
	require.Equal(t, []string{
		"a:3: a parameter has no name",
		`a:4: cannot follow the reference "#/components/parameters/Gone": there is nothing at that place`,
	}, warnings)
}

func TestEscapedReferences(t *testing.T) {
	s, warnings := read(t, "a", `swagger: "2.0"
parameters: {$skip: {name: skip, in: query}}
definitions: {Order Line: {properties: {sku: {}}}}
paths:
  /pets/{id}: {get: {parameters: [{name: id, in: path}]}}
  /b:
    get:
      parameters: [{$ref: '#/parameters/%24skip'}, {$ref: '#/paths/~1pets~1%7Bid%7D/get/parameters/0'}]
      responses: {200: {schema: {$ref: '#/definitions/Order%20Line'}}}`)
	require.Empty(t, warnings)
	require.Equal(t, "GET /pets/{id}(id)\nGET /b(skip id) sku", spectest.Outline(s))
}

func TestAReferenceMayDescribeItsParameter(t *testing.T) {
	s, _ := read(t, "a", `{openapi: 3.1.0, q: {name: q, description: Shared.},
paths: {/: {get: {parameters: [{$ref: '#/q', description: Own.}]}, put: {parameters: [{$ref: '#/q'}]}}}}`)
	require.Equal(t, "Own.\nShared.", s.Text().InputNotes)
}

func TestSeveralFiles(t *testing.T) {
	s, warnings := read(t,
		"api.yaml", "{openapi: 3.2.0, paths: {/a: {$ref: paths/a.yaml, put: {}}}, components: {parameters: {Q: {name: q}}}}",
		"paths/a.yaml", "{put: {parameters: [{name: hidden}]}, get: {$ref: 'b.json#/op'}, additionalOperations: {COPY: {}}}",
		"paths/b.json", `{"op": {"parameters": [{"$ref": "../api.yaml#/components/parameters/Q"}]}}`)
	require.Empty(t, warnings)
	require.Equal(t, "PUT /a()\nGET /a(q)\nCOPY /a()", spectest.Outline(s))
}

func TestRepeatedPathsAreAllRead(t *testing.T) {
	s, err := openapi.Read(spec.Source{Data: []byte("openapi: 3.0.0\npaths: {/a: {get: {}}}\npaths: {/b: {put: {}}}")})
	require.NoError(t, err)
	require.Equal(t, "GET /a()\nPUT /b()", spectest.Outline(s))
}

func TestRefusals(t *testing.T) {
	var repeated strings.Builder
	fmt.Fprintf(&repeated, "openapi: 3.0.0\nitem: {get: {description: %s}}\npaths:\n", strings.Repeat("x", 1<<20))
	for i := range 600 {
		fmt.Fprintf(&repeated, "  /%d: {$ref: '#/item'}\n", i)
	}
	for text, kind := range map[string]error{
		"name: x": fault.ErrUnsupported, "swagger: true": fault.ErrUnsupported, "swaggerVersion: '1.2'": fault.ErrFormat,
		"{": fault.ErrFormat, repeated.String(): fault.ErrLimit,
	} {
		_, err := openapi.Read(spec.Source{Name: "a", Data: []byte(text)})
		require.ErrorIs(t, err, kind)
	}
}
