package loader_test

import (
	"bytes"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/specfile"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/loader"
)

// seeds holds a document of each format, and the file "b" to which it refers.
var seeds = [][2]string{
	{`<!DOCTYPE a [<!ENTITY e "x">]><description xmlns:a="a"><include location="b"/><types><schema><element name="E"/></schema></types>
	<interface name="I" extends="J"><operation name="&e;"><input element="a:E"/></operation></interface></description>`,
		`<description><interface name="J"><operation name="K"><output element="#any"/></operation></interface></description>`},
	{`<definitions><types><schema><redefine schemaLocation="b"><complexType name="T"><complexContent><restriction base="T"><group ref="G"/>
	</restriction></complexContent></complexType></redefine></schema></types><message name="M"><part name="p" type="T"/><part element="E"/></message>
	<portType name="P"><operation name="O"><input message="M"/></operation></portType><binding name="B" type="P"/></definitions>`,
		`<schema><complexType name="T"><attribute name="a" arrayType="T[]"/></complexType><element name="E" substitutionGroup="E"/>
	<group name="G"><choice><element ref="E" maxOccurs="2"/></choice></group><simpleType name="S"><union memberTypes="S int"/></simpleType></schema>`},
	{`{"swagger":"2","paths":{"/":{"$ref":"b"}}}`, `{"put":{"parameters":[{"in":"body","schema":{"$id":"x","items":{"$ref":"x"}}}]}}`},
	{"openapi: 3.1\nx: &x {allOf: [*x, {$ref: 'b#/a/0'}]}\npaths: {/: {get: {requestBody: {content: {a: {schema: {<<: *x}}}}}}}", "a: [{$ref: '#/a/0/b'}]"},
	{`tools: [{name: a, input_schema: '{"b": 1..2}'}, {name: c, input_schema: '{"d": {"$ref": "#"}}'}]`, ""},
	{`{"jsonrpc":"2.0","result":{"tools":[{"name":"a","inputSchema":{"properties":{"b":true}}}]}}`, ""},
}

// FuzzLoad checks that whatever is read can be unfolded, and survives saving.
func FuzzLoad(f *testing.F) {
	for _, seed := range seeds {
		f.Add([]byte(seed[0]), []byte(seed[1]))
	}
	for _, name := range []string{"sms/gateway.wsdl", "sms/textwire.yaml", "sms/tools.json"} {
		data, err := fs.ReadFile(sample.Specs(), name)
		require.NoError(f, err)
		f.Add(data, []byte{})
	}
	f.Fuzz(func(t *testing.T, a, b []byte) {
		read, _ := loader.LoadFS(t.Context(), fstest.MapFS{"a.xml": {Data: a}, "b": {Data: b}}, loader.Config{Workers: 1})
		for _, s := range read.Services {
			var file bytes.Buffer
			_, err := specfile.List{s.Spec}.WriteTo(&file)
			require.NoError(t, err)
			loaded, err := specfile.Read(&file)
			require.NoError(t, err)
			require.Equal(t, spectest.Outline(s.Spec), spectest.Outline(loaded[0]))
			require.Equal(t, s.Spec.Text(), loaded[0].Text())
		}
	})
}
