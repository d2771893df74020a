package main

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/sample"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("MCPSERVER_RUN_MAIN") != "" {
		main()
		return
	}
	m.Run()
}

func connect(t *testing.T, transport mcp.Transport) *mcp.ClientSession {
	t.Helper()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close()) })
	return session
}

// inProcess connects to a server that has the given flags.
func inProcess(t *testing.T, model, specs string) *mcp.ClientSession {
	t.Helper()
	index, err := open(t.Context(), model, specs, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	_, err = newServer(index).Connect(t.Context(), serverEnd, nil)
	require.NoError(t, err)
	return connect(t, clientEnd)
}

// call returns the text of a tool's result, and whether that is an error.
func call(t *testing.T, session *mcp.ClientSession, tool, arguments string) (text string, failed bool) {
	t.Helper()
	result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	require.NoError(t, err)
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func succeed[T any](t *testing.T, session *mcp.ClientSession, tool, arguments string) (out T) {
	t.Helper()
	text, failed := call(t, session, tool, arguments)
	require.False(t, failed, text)
	require.NoError(t, json.Unmarshal([]byte(text), &out))
	return out
}

func TestOverStdio(t *testing.T) {
	program := exec.Command(os.Args[0])
	program.Env = append(os.Environ(), "MCPSERVER_RUN_MAIN=1")
	session := connect(t, &mcp.CommandTransport{Command: program})

	listed, err := session.ListTools(t.Context(), nil)
	require.NoError(t, err)
	require.Len(t, listed.Tools, 2)
	for _, tool := range listed.Tools {
		assert.True(t, tool.Annotations.ReadOnlyHint)
		assert.NotNil(t, tool.OutputSchema)
	}
	found := succeed[searchOutput](t, session, "search_tools", `{"query":"send an e-mail with a subject"}`)
	require.Equal(t, "sms/tools.json#send_email", found.Tools[0].ID)
	text, _ := call(t, session, "describe_tool", `{"id":"sms/tools.json#send_email"}`)
	assert.JSONEq(t, `{"id":"sms/tools.json#send_email","name":"send_email","description":"Send an e-mail.","operations":[{"name":"send_email",
		"inputs":[{"path":"recipient","type":"string"},{"path":"subject","type":"string"},{"path":"content","type":"string"}]}]}`, text)
}

func TestALargeCatalogueGivesSmallAnswers(t *testing.T) {
	var tools, properties []string
	for n := range 2 * maxFields {
		properties = append(properties, fmt.Sprintf(`"part%d":{"type":"number"}`, n))
	}
	for n := range 3000 {
		tools = append(tools, fmt.Sprintf(`{"name":"report_%d","description":"Reads a report.","inputSchema":{"type":"object"}}`, n))
	}
	tools = append(tools, fmt.Sprintf(`{"name":"charter","description":%q,"inputSchema":{"type":"object","properties":{
		"route":{"type":"object","properties":{%s}},"date":{"type":"string"}}}}`, strings.Repeat("Hires an airship. ", 500), strings.Join(properties, ",")))
	file := filepath.Join(t.TempDir(), "tools.json")
	require.NoError(t, os.WriteFile(file, []byte(`{"tools":[`+strings.Join(tools, ",")+`]}`), 0o600))
	session := inProcess(t, "", file)

	assert.Len(t, succeed[searchOutput](t, session, "search_tools", `{"query":"report"}`).Tools, defaultTop)
	assert.Len(t, succeed[searchOutput](t, session, "search_tools", `{"query":"report","top":50}`).Tools, 50)
	found := succeed[searchOutput](t, session, "search_tools", `{"query":"hire airships"}`).Tools[0]
	assert.Equal(t, "tools.json#charter", found.ID)
	assert.Len(t, []rune(found.Description), maxSummary)

	described := succeed[describeOutput](t, session, "describe_tool", `{"id":"tools.json#charter"}`)
	assert.True(t, described.Truncated)
	inputs := described.Operations[0].Inputs
	require.Len(t, inputs, maxFields)
	assert.Equal(t, []field{{Path: "route", Type: "object"}, {Path: "date", Type: "string"}, {Path: "route.part0", Type: "number"}}, inputs[:3])
}

func TestFromAModel(t *testing.T) {
	index, err := discovery.Build(t.Context(), sample.Catalog(), discovery.Config{})
	require.NoError(t, err)
	model := filepath.Join(t.TempDir(), "sample.model")
	require.NoError(t, index.Save(model))
	session := inProcess(t, model, "")

	partners, err := index.Complete(t.Context(), []string{"stripe"}, discovery.Options{Top: 1})
	require.NoError(t, err)
	assert.Equal(t, partners[0].ID, succeed[searchOutput](t, session, "search_tools", `{"with":["stripe"]}`).Tools[0].ID)
	assert.Equal(t, "Stripe", succeed[describeOutput](t, session, "describe_tool", `{"id":"stripe"}`).Name)
	text, _ := call(t, session, "search_tools", `{"query":"zzqxw"}`)
	assert.JSONEq(t, `{"tools":[]}`, text)

	// A mistake comes back as the tool's result, where the agent can read it and try again.
	for _, c := range [][3]string{
		{"search_tools", `{}`, "give query"},
		{"search_tools", `{"query":"maps","top":51}`, "from 1 to 50"},
		{"search_tools", `{"query":7}`, "query"},
		{"search_tools", `{"query":"maps","with":["zzqxw"]}`, "no service"},
		{"describe_tool", `{"id":"zzqxw"}`, "no service"},
	} {
		text, failed := call(t, session, c[0], c[1])
		assert.True(t, failed, c[1])
		assert.Contains(t, text, c[2])
	}
}

func TestWrongFlags(t *testing.T) {
	_, err := open(t.Context(), "a.model", "specs", nil)
	require.ErrorContains(t, err, "not both")
	_, err = open(t.Context(), "", "absent.json", nil)
	require.ErrorContains(t, err, "absent.json")
}
