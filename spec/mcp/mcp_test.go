package mcp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/mcp"
)

const tool = `{"name": "greet", "title": "Greeter", "description": "Greets.",
 "inputSchema": {"type": "object", "$defs": {"City": {"type": "string"}}, "properties": {
   "nickname": {"type": ["string", "null"]},
   "address": {"type": ["null", "object"], "properties": {"city": {"$ref": "#/$defs/City"}}}}},
 "outputSchema": {"type": "object", "properties": {"greeting": {}}}}`

func Example() {
	reply := `{"jsonrpc": "2.0", "id": 1, "result": {"tools": [` + tool + `]}}`
	service, err := mcp.Read(spec.Source{Name: "tools.json", Data: []byte(reply)})
	if err != nil {
		panic(err)
	}
	op := service.Operations[0]
	fmt.Println(op.Name, service.Names(op.Input), service.Names(op.Output))
	// Output: greet [nickname address city] [greeting]
}

func read(t *testing.T, files ...string) (*spec.Service, []string) {
	t.Helper()
	source, warnings := spectest.Source(files...)
	service, err := mcp.Read(source)
	require.NoError(t, err)
	return service, *warnings
}

func TestEnvelopes(t *testing.T) {
	for _, envelope := range []string{
		`[%s]`, `{"tools": [%s], "nextCursor": "2"}`, "tools:\n - %s",
		`[{"result": {"serverInfo": {"name": "x"}}}, {"result": {"tools": []}}, {"result": {"tools": [%s]}}]`,
		`{"id": 1, "result": {"serverInfo": {"name": "x"}}}` + "\n" + `{"id": 2, "result": {"tools": [%s]}}`,
		"event: message\ndata: {\"result\": {}}\n\nevent: message\nid: 2\ndata: {\"result\": {\"tools\": [%s]}}\n\n",
		": ping\r\n\r\nid: 1\r\ndata:\r\n\r\ndata:{\"result\":\r\ndata: {\"tools\": [%s]}}\r\n\r\n: ping\r\n",
	} {
		s, warnings := read(t, "a", fmt.Sprintf(envelope, strings.ReplaceAll(tool, "\n", "")))
		require.Empty(t, warnings)
		require.Equal(t, "greet(nickname address{city}) greeting", spectest.Outline(s))
		op := s.Operations[0]
		require.Equal(t, []string{"Greeter", "Greets."}, []string{op.Summary, op.Description})
		require.Equal(t, []spec.Kind{spec.String, spec.Object}, []spec.Kind{op.Input.Fields[0].Type.Kind, op.Input.Fields[1].Type.Kind})
	}
}

func TestUnusualSchemasDropNothing(t *testing.T) {
	s, warnings := read(t, "a", `{"tools": [
		{"name": "one", "inputSchema": {"properties": {"payload": true, "list": {"type": "array", "items": true}}, "additionalProperties": false}},
		{"name": "two", "inputSchema": 7}, "three",
		{"name": "four", "inputSchema": {"$ref": "b"}}]}`, "b", `{"properties": {"private": {}}}`)
	require.Equal(t, "one(payload list)\ntwo()\nfour()", spectest.Outline(s))
	require.Equal(t, spec.Any, s.Operations[0].Input.Fields[0].Type.Kind)
	require.Len(t, warnings, 2)
}

func TestLooseForm(t *testing.T) {
	s, _ := read(t, "a", `{"server_info": {"name": "home", "description": "A house.", "server_version": "2"}, "tools": [
		{"name": "map", "input_schema": {"type": {"type": "string"}, "filter": {"properties": {"room": {}}}}},
		{"name": "example", "input_schema": {"force": false, "tag": null, "type": "string"}},
		{"name": "quoted", "input_schema": "{\"count\":\"integer?\"}"},
		{"name": "sketch", "input_schema": "{\"id\":\"on|off\",\"level\":0..255?}"},
		{"name": "none", "input_schema": {"type": "object"}}]}`)
	require.Equal(t, []string{"home", "A house.", "2"}, []string{s.Name, s.Description, s.Version})
	require.Equal(t, "map(type filter{room})\nexample(force tag type)\nquoted(count)\nsketch(id level)\nnone()", spectest.Outline(s))
	require.Equal(t, spec.Number, s.Operations[2].Input.Fields[0].Type.Kind)
}

func TestRefusals(t *testing.T) {
	for text, kind := range map[string]error{
		`[{"name": "a service"}]`: fault.ErrUnsupported, `{"tools": {}}`: fault.ErrUnsupported, "": fault.ErrEmpty,
		`{"jsonrpc": "2.0", "error": {"message": "no"}}`: fault.ErrFormat,
	} {
		_, err := mcp.Read(spec.Source{Name: "a", Data: []byte(text)})
		require.ErrorIs(t, err, kind, text)
	}
}
