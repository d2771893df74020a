package loader_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/loader"
)

func Example() {
	read, err := loader.LoadFS(context.Background(), sample.Specs(), loader.Config{})
	if err != nil {
		panic(err)
	}
	for _, entry := range loader.PerOperation(read.Services[:2]) {
		fmt.Println(entry.ID)
	}
	// Output:
	// currency/converter.wsdl#ConvertAmount
	// currency/ratebook.yaml#GET /convert
	// currency/ratebook.yaml#GET /rates
}

const (
	tools    = `{"tools": [{"name": "ping"}]}`
	portType = `<definitions xmlns="http://schemas.xmlsoap.org/wsdl/"><portType name="P"><operation name="Do"/></portType></definitions>`
	secret   = "properties: {secret: {}}"
)

// referring returns an OpenAPI document whose one output is the schema at ref.
func referring(ref string) string {
	return "swagger: '2.0'\npaths: {/: {get: {responses: {200: {schema: {$ref: '" + ref + "'}}}}}}"
}

// folder writes files, each given as a name and then its contents.
func folder(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(t, os.WriteFile(path, []byte(files[i+1]), 0o600))
	}
	return dir
}

func ids(services []catalog.Service) (ids []string) {
	for _, s := range services {
		ids = append(ids, s.ID)
	}
	return ids
}

func TestFolder(t *testing.T) {
	dir := folder(t,
		"a/API.YML", referring("pet.json"), "a/pet.json", `{"properties": {"name": {}}}`,
		"main.wsdl", `<definitions><import location="binding.wsdl"/><service><port binding="B"/></service></definitions>`,
		"binding.wsdl", `<definitions><import location="Quote.asmx"/><binding name="B" type="P"/></definitions>`,
		"Quote.asmx", portType, "tools.txt", "\uFEFF"+tools, "wrong.wsdl", `{"openapi": {}, "tools": []}`,
		"broken.wsdl", "<definitions>", "empty.json", "", "package.json", "{}",
		"README", "openapi is great", "types.xsd", "<schema/>", ".git/x.json", "", "._a.wsdl", "")
	var done int
	read, err := loader.Load(t.Context(), []string{dir}, loader.Config{Progress: func(n, _ int) { done = n }})
	require.NoError(t, err)
	require.Equal(t, []string{"Quote.asmx", "a/API.YML", "main.wsdl", "tools.txt", "wrong.wsdl"}, ids(read.Services))
	require.Equal(t, "GET /() name", spectest.Outline(read.Services[1].Spec))
	require.Equal(t, 10, done)
	require.Len(t, read.Warnings, 3)
	for i, message := range []string{"broken.wsdl:1: not well-formed", "empty.json: the file is empty", "package.json: not a WSDL, OpenAPI or MCP"} {
		require.ErrorContains(t, read.Warnings[i], filepath.Join(dir, message))
	}
}

func TestLinksThatAreNotFollowedAreNamed(t *testing.T) {
	dir := folder(t, "outside.json", tools, "specs/v1/a.json", tools)
	for link, target := range map[string]string{"b.json": "v1/a.json", "c.json": "../outside.json", "latest": "v1"} {
		if err := os.Symlink(target, filepath.Join(dir, "specs", link)); err != nil {
			t.Skip(err)
		}
	}
	read, err := loader.Load(t.Context(), []string{filepath.Join(dir, "specs")}, loader.Config{})
	require.NoError(t, err)
	require.Equal(t, []string{"b.json", "v1/a.json"}, ids(read.Services))
	require.Len(t, read.Warnings, 2)
	require.ErrorContains(t, read.Warnings[1], "latest: a link is followed only")
}

func TestErrors(t *testing.T) {
	dir := folder(t, "bad/a.json", "{", "one/x.json", tools, "two/x.json", tools)
	load := func(paths ...string) error {
		for i := range paths {
			paths[i] = filepath.Join(dir, paths[i])
		}
		_, err := loader.Load(t.Context(), paths, loader.Config{})
		return err
	}
	require.ErrorIs(t, load("bad/a.json"), fault.ErrFormat)
	require.ErrorIs(t, load("bad"), fault.ErrEmpty)
	require.ErrorContains(t, load("bad"), "a.json:1: not valid JSON")
	require.ErrorIs(t, load("gone"), os.ErrNotExist)
	require.ErrorContains(t, load("one", "two/x.json"), `both give a service the id "x.json"`)
	require.NoError(t, load("one", "one/x.json"), "one file twice is one service")

	_, err := loader.Load(t.Context(), []string{filepath.Join(dir, "one")}, loader.Config{Root: filepath.Join(dir, "two")})
	require.ErrorIs(t, err, fault.ErrConfig)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = loader.LoadFS(ctx, os.DirFS(dir), loader.Config{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestRoots(t *testing.T) {
	dir := folder(t, "outside.yaml", secret, "project/models/a.yaml", secret, "project/.private/a.yaml", secret, "project/api/api.yaml", "")
	api := filepath.Join(dir, "project", "api", "api.yaml")
	reaches := func(ref, path string, cfg loader.Config) bool {
		require.NoError(t, os.WriteFile(api, []byte(referring(ref)), 0o600))
		read, err := loader.Load(t.Context(), []string{path}, cfg)
		require.NoError(t, err)
		require.Equal(t, []string{"api.yaml"}, ids(read.Services))
		reached := strings.Contains(spectest.Outline(read.Services[0].Spec), "secret")
		require.Equal(t, reached, len(read.Warnings) == 0)
		return reached
	}
	var plain loader.Config
	require.True(t, reaches("../models/a.yaml", api, plain))
	require.False(t, reaches("../../outside.yaml", api, plain))
	require.False(t, reaches("../.private/a.yaml", api, plain))
	require.False(t, reaches(filepath.Join(dir, "outside.yaml"), api, plain))
	require.False(t, reaches("../models/a.yaml", filepath.Dir(api), plain))
	require.True(t, reaches("../../outside.yaml", filepath.Dir(api), loader.Config{Root: dir}))
	require.True(t, reaches("https://example.com/a.yaml", api, loader.Config{Mirrors: map[string]string{"https://example.com/": "models"}}))
	if os.Symlink(filepath.Join("..", "..", "outside.yaml"), filepath.Join(dir, "project", "models", "link.yaml")) == nil {
		require.False(t, reaches("../models/link.yaml", api, plain))
	}

	t.Chdir(filepath.Dir(api))
	require.True(t, reaches("../models/a.yaml", "api.yaml", plain))
	require.NoError(t, os.WriteFile(api, nil, 0o600))
	_, err := loader.Load(t.Context(), []string{"api.yaml"}, plain)
	require.EqualError(t, err, "api.yaml: the file is empty")
	t.Setenv("HOME", filepath.Join(dir, "project"))
	t.Setenv("USERPROFILE", filepath.Join(dir, "project"))
	require.False(t, reaches("../models/a.yaml", api, plain), "a home folder is never the root")
}

func TestReaderAndMerge(t *testing.T) {
	read, err := loader.Read(strings.NewReader(`{"name": "Own", "description": "From the spec.", "tools": [
		{"name": "ping", "title": "Ping", "description": "Says pong."}, {"name": "ping"}]}`), "https://example.com/mcp")
	require.NoError(t, err)
	rows := []catalog.Service{{ID: "bare"}, {ID: "https://example.com/mcp", Name: "Row", Category: "tools"}}
	merged := loader.Merge(rows, append(read.Services, catalog.Service{ID: "more"}))
	require.Nil(t, rows[1].Spec)
	require.Equal(t, catalog.Service{ID: rows[1].ID, Name: "Row", Description: "From the spec.", Category: "tools", Spec: read.Services[0].Spec}, merged[1])

	entries := loader.PerOperation(merged)
	require.Equal(t, []string{"bare", rows[1].ID + "#ping", rows[1].ID + "#ping~2", "more"}, ids(entries))
	require.Equal(t, []string{"ping", "Ping\nSays pong.", "tools", "Row\nFrom the spec."},
		[]string{entries[2].Name, entries[1].Description, entries[1].Category, entries[1].Spec.Text().Context})
	require.Equal(t, entries, loader.PerOperation(entries))
}

func TestSchemasAreFoundByNamespace(t *testing.T) {
	importing := func(attributes string) string {
		return `<definitions xmlns:a="urn:a"><types><schema><import ` + attributes + `/></schema></types>
		<message name="M"><part name="p" type="a:T"/></message><portType><operation name="Do"><input message="M"/></operation></portType></definitions>`
	}
	const schema = `<xs:schema xmlns:xs="x" targetNamespace='urn:a'><complexType name="T"><attribute name="x"/></complexType></xs:schema>`
	const remote = `namespace="urn:a" schemaLocation="https://example.com/s?xsd=1"`
	for _, c := range []struct{ attributes, second, want, warning string }{
		{`namespace="urn:a"`, "other/b.xsd", "Do(p{x})", ""},
		{remote, "other/b.xsd", "Do(p{x})", "a.xsd has its namespace"},
		{`namespace="urn:a" location="https://example.com/s.xsd"`, "other/b.xsd", "Do(p{x})", "a.xsd has its namespace"},
		{`namespace="urn:a" location="https://example.com/s.wsdl"`, "other/b.xsd", "Do(p)", "never opened"},
		{remote, "b.xsd", "Do(p)", "never opened"},
		{`namespace="urn:a" schemaLocation="gone.xsd"`, "other/b.xsd", "Do(p)", "cannot import"},
	} {
		dir := folder(t, "s.wsdl", importing(c.attributes), "a.xsd", schema, c.second, schema)
		for _, path := range []string{dir, filepath.Join(dir, "s.wsdl")} {
			read, err := loader.Load(t.Context(), []string{path}, loader.Config{})
			require.NoError(t, err)
			require.Equal(t, c.want, spectest.Outline(read.Services[0].Spec))
			require.Equal(t, c.warning == "", read.Warnings == nil)
			require.Contains(t, fmt.Sprint(read.Warnings), c.warning)
		}
	}
}
