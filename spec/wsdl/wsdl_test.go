package wsdl_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/wsdl"
)

const prefixes = ` xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:a="urn:a" xmlns:b="urn:b" xmlns:s="http://www.w3.org/ns/sawsdl"
	xmlns:enc="http://schemas.xmlsoap.org/soap/encoding/" xmlns:w="http://schemas.xmlsoap.org/wsdl/"`

func definitions(inside string) string {
	return `<definitions xmlns="http://schemas.xmlsoap.org/wsdl/" targetNamespace="urn:a"` + prefixes + `>` + inside + `</definitions>`
}

func description(space, inside string) string {
	return `<description xmlns="http://www.w3.org/ns/wsdl" targetNamespace="` + space + `"` + prefixes + `>` + inside + `</description>`
}

func schema(space, inside string) string {
	return `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="` + space + `" xmlns:tns="` + space + `"` + prefixes + `>` + inside + `</schema>`
}

// record declares a complex type with fields of the given names.
func record(name string, fields ...string) string {
	inside := ""
	for _, field := range fields {
		inside += `<element name="` + field + `" type="string"/>`
	}
	return `<complexType name="` + name + `"><sequence>` + inside + `</sequence></complexType>`
}

// call returns a document with one operation, whose input has the given parts.
func call(types, parts string) string {
	return definitions(`<types>` + types + `</types><message name="In">` + parts + `</message>
		<portType name="Port"><operation name="Do"><input message="a:In"/></operation></portType>`)
}

func Example() {
	document := call(schema("urn:a", record("Item", "sku", "price")), `<part name="item" type="a:Item"/>`)
	service, err := wsdl.Read(spec.Source{Name: "shop.wsdl", Data: []byte(document)})
	if err != nil {
		panic(err)
	}
	op := service.Operations[0]
	fmt.Println(service.Format, op.Name, service.Names(op.Input))
	// Output: WSDL 1.1 Do [item sku price]
}

func read(t *testing.T, files ...string) (*spec.Service, []string) {
	t.Helper()
	source, warnings := spectest.Source(files...)
	service, err := wsdl.Read(source)
	require.NoError(t, err)
	return service, *warnings
}

func outline(t *testing.T, files ...string) string {
	t.Helper()
	service, warnings := read(t, files...)
	require.Empty(t, warnings)
	return spectest.Outline(service)
}

var constructs = []struct {
	name, declarations, want string
	kind                     spec.Kind
}{
	{"extension", record("B", "id") + `<complexType name="T"><complexContent><extension base="a:B">
		<choice><element name="x"/><sequence><element name="y"/><any/></sequence></choice><attribute name="z"/></extension></complexContent></complexType>`, "{id x y z}", spec.Object},
	{"restriction", `<attributeGroup name="G"><attribute name="g"/></attributeGroup>
		<complexType name="B"><all><element name="x"/><element name="y"/></all><attribute name="kept"/><attribute name="gone"/><attributeGroup ref="a:G"/></complexType>
		<complexType name="T"><complexContent><restriction base="a:B"><all><element name="x"/><element name="y" maxOccurs="0"/></all>
		<attribute name="gone" use="prohibited"/></restriction></complexContent></complexType>`, "{g x kept}", spec.Object},
	{"groups and references", record("B", "id") + `<element name="head" type="a:B"/><element name="member" substitutionGroup="a:head"/><attribute name="unit"/>
		<group name="G"><sequence><element ref="a:member"/><group ref="a:G"/></sequence></group>
		<complexType name="T"><sequence><group ref="a:G"/><element ref="xs:schema"/></sequence><attribute ref="a:unit"/></complexType>`, "{member{id} unit}", spec.Object},
	{"simple content", `<complexType name="T"><simpleContent><extension base="decimal"><attribute name="currency"/></extension></simpleContent></complexType>`, "{currency}", spec.Number},
	{"SOAP array", record("B", "id") + `<complexType name="T"><complexContent><restriction base="enc:Array">
		<attribute ref="enc:arrayType" w:arrayType="a:B[][2]"/></restriction></complexContent></complexType>`, "{id}", spec.Array},
	{"SOAP array of elements", `<complexType name="T"><complexContent><restriction base="enc:Array">
		<sequence><element name="item" maxOccurs="9"/></sequence></restriction></complexContent></complexType>`, "{item}", spec.Array},
	{"list", `<simpleType name="T"><list itemType="int"/></simpleType>`, "", spec.Array},
	{"union", `<simpleType name="B"><restriction base="boolean"/></simpleType>
		<simpleType name="T"><union memberTypes="a:B"><simpleType><restriction base="int"/></simpleType></union></simpleType>`, "", spec.Boolean},
	{"wrong prefixes", record("B", "id") + `<complexType name="T"><all><element name="x" type="B"/><element name="y" type="nope:B"/><element name="z" type="a:int"/></all></complexType>`, "{x{id} y{id} z}", spec.Object},
	{"a type called string", record("string", "id") + record("T", "x"), "{x}", spec.Object},
	{"its own base", `<complexType name="T"><complexContent><restriction base="a:T"><attribute name="x"/></restriction></complexContent></complexType>`, "{x}", spec.Object},
}

func TestSchemaConstructs(t *testing.T) {
	for _, c := range constructs {
		s, warnings := read(t, "a", call(schema("urn:a", c.declarations), `<part name="p" type="a:T"/>`))
		require.Empty(t, warnings, c.name)
		require.Equal(t, "Do(p"+c.want+")", spectest.Outline(s), c.name)
		require.Equal(t, c.kind, s.Operations[0].Input.Fields[0].Type.Kind, c.name)
	}
}

func TestStyles(t *testing.T) {
	types := schema("urn:a", record("T", "x")+`<element name="Do" type="a:T"/><element name="order" type="a:T"/><element name="note" type="string"/>`)
	for parts, want := range map[string]string{
		`<part name="body" element="a:Do"/>`:                            "x",
		`<part name="parameters" element="a:order"/>`:                   "x",
		`<part name="body" element="a:order"/>`:                         "order{x}",
		`<part name="parameters" element="a:note"/>`:                    "note",
		`<part name="a" element="a:Do"/><part name="b" type="xs:int"/>`: "Do{x} b",
	} {
		require.Equal(t, "Do("+want+")", outline(t, "a", call(types, parts)))
	}
}

func TestCircularImports(t *testing.T) {
	require.Equal(t, "Do(one{price} two{city})", outline(t,
		"svc.wsdl", call(schema("", `<import namespace="urn:a" schemaLocation="a.xsd"/>`), `<part name="one" type="a:A"/><part name="two" type="b:B"/>`),
		"a.xsd", schema("urn:a", `<import namespace="urn:b" schemaLocation="b.xsd"/>`+record("A", "price")),
		"b.xsd", schema("urn:b", `<import namespace="urn:a" schemaLocation="./a.xsd"/>`+record("B", "city"))))
}

func TestRecursionStopsAndReuseDoesNot(t *testing.T) {
	types := schema("urn:a", record("Address", "city")+`<complexType name="Folder"><sequence>
		<element name="title" type="string"/><element name="child" type="a:Folder" maxOccurs="unbounded"/></sequence></complexType>`)
	require.Equal(t, "Do(folder{title child} billing{city} shipping{city})", outline(t, "a",
		call(types, `<part name="folder" type="a:Folder"/><part name="billing" type="a:Address"/><part name="shipping" type="a:Address"/>`)))
}

func TestNamespacesKeepNamesakesApart(t *testing.T) {
	a := schema("urn:a", record("Item", "price")+`<element name="one" type="tns:Item"/>`)
	b := schema("urn:b", record("Item", "city")+`<element name="two" type="tns:Item"/>`)
	const parts = `<part name="p" element="a:one"/><part name="q" element="b:two"/>`
	require.Equal(t, "Do(one{price} two{city})", outline(t, "a", call(a+b, parts)))
	require.Equal(t, "Do(one{price} two{city})", outline(t, "a", call(b+a, parts)))

	s, warnings := read(t, "a", call(a+schema("", `<import namespace="urn:b" schemaLocation="gone.xsd"/>`), `<part name="p" type="b:Item"/>`))
	require.Equal(t, "Do(p)", spectest.Outline(s))
	require.Len(t, warnings, 1)
}

func TestIncludeAndRedefine(t *testing.T) {
	require.Equal(t, "Do(p{old new} q{x})", outline(t,
		"a", call(schema("urn:a", `<include schemaLocation="free.xsd"/><redefine schemaLocation="old.xsd"><complexType name="T"><complexContent>
			<extension base="a:T"><attribute name="new"/></extension></complexContent></complexType></redefine>`)+schema("urn:b", record("F", "other")),
			`<part name="p" type="a:T"/><part name="q" type="a:F"/>`),
		"free.xsd", schema("", record("F", "x")), "old.xsd", schema("urn:a", record("T", "old"))))
}

func TestEncodings(t *testing.T) {
	for name, charset := range map[string]encoding.Encoding{
		"ISO-8859-1": charmap.ISO8859_1, "windows-1252": charmap.Windows1252, "UTF-8": unicode.UTF8BOM,
		"UTF-16": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "utf-16": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		encode := func(text string) string {
			encoded, err := charset.NewEncoder().String(`<?xml version="1.0" encoding="` + name + `"?>` + text)
			require.NoError(t, err)
			return encoded
		}
		s, _ := read(t, "a", encode(definitions(`<documentation>Météo</documentation><import location="b"/>
			<message name="M"><part name="p" type="b:T"/></message><portType><operation name="Do"><output message="M"/></operation></portType>`)),
			"b", encode(schema("urn:b", record("T", "été"))))
		require.Equal(t, "Météo", s.Description, name)
		require.Equal(t, "Do() p{été}", spectest.Outline(s), name)
	}
	_, err := wsdl.Read(spec.Source{Name: "odd.wsdl", Data: []byte(`<?xml version="1.0" encoding="x-odd"?><a/>`)})
	require.ErrorContains(t, err, "odd.wsdl")
	require.ErrorContains(t, err, "x-odd")
}

func TestLocationsResolveFromTheirFile(t *testing.T) {
	files := []string{
		"wsdl/svc.wsdl", call(`<xs:schema><xs:import namespace="urn:a" schemaLocation="../xsd/order.xsd"/></xs:schema>`, `<part name="p" element="a:order"/>`),
		"xsd/order.xsd", schema("urn:a", `<import namespace="urn:b" schemaLocation="common/money.xsd"/><element name="order" type="b:Money"/>`),
		"xsd/common/money.xsd", schema("urn:b", record("Money", "amount")),
	}
	require.Equal(t, "Do(order{amount})", outline(t, files...))
	s, warnings := read(t, files[:4]...)
	require.Equal(t, "Do(order)", spectest.Outline(s))
	require.Equal(t, []string{`xsd/order.xsd:2: cannot import "common/money.xsd": xsd/common/money.xsd: file does not exist`}, warnings)

	files[5] = "<html/>"
	_, warnings = read(t, files...)
	require.Contains(t, warnings[0], "neither WSDL nor XML Schema")
}

func TestDanglingNamesAreReported(t *testing.T) {
	s, warnings := read(t, "a", definitions(`<message name="M"><part name="p" element="a:gone"/><part name="q" type="a:Lost"/></message>
		<portType name="P" extends="a:Q"><operation/><operation name="Do"><input message="a:M"/><output message="a:N"/></operation></portType>`))
	require.Equal(t, "Do(gone q)", spectest.Outline(s))
	require.Equal(t, []string{
		`a:3: the interface "a:Q" is not declared`, "a:3: an operation has no name", `a:2: the element "a:gone" is not declared`,
		`a:2: the type "a:Lost" is not declared`, `a:3: the message "a:N" is not declared`,
	}, warnings)
}

func TestImportedPortTypesCountWhenServed(t *testing.T) {
	s, _ := read(t,
		"a", definitions(`<import location="b"/><service name="Shop"><documentation>Sells.</documentation><port binding="a:B"/></service>`),
		"b", definitions(`<binding name="B" type="a:Used"/><portType name="Used"><operation name="Buy"/></portType><portType name="Idle"><operation name="Nap"/></portType>`))
	require.Equal(t, &spec.Service{
		Name: "Shop", Description: "Sells.", Format: spec.WSDL11,
		Operations: []spec.Operation{{Name: "Buy", Tags: []string{"Used"}, Imported: true}},
	}, s)
}

var version2 = []string{
	"a", description("urn:a", `<include location="b"/><import namespace="urn:b" location="c"/>
		<types>`+schema("urn:a", record("T", "x")+`<element name="book" type="a:T"/><element name="receipt" type="a:T"/>`)+`</types>
		<interface name="Own" extends="b:Base"><operation name="book"><input element="a:book"/><input element="#none"/>
		<output element="a:receipt"/><output element="a:book"/><outfault ref="a:F"/></operation></interface>
		<binding name="B" interface="a:Own" type="http://www.w3.org/ns/wsdl/soap"/><binding name="Any" type="http://www.w3.org/ns/wsdl/soap"/>`),
	"b", description("urn:a", `<interface name="Part"><operation name="included"/></interface>`),
	"c", description("urn:b", `<interface name="Base" extends="a:Own"><operation name="inherited"/></interface><interface name="Idle"><operation name="idle"/></interface>`),
}

func TestVersion2(t *testing.T) {
	s, warnings := read(t, version2...)
	require.Empty(t, warnings)
	require.Equal(t, spec.WSDL20, s.Format)
	require.Equal(t, "book(x) receipt{x} x\nincluded()\ninherited()", spectest.Outline(s))
}

func TestAnnotations(t *testing.T) {
	s, _ := read(t, "a", definitions(`<types>`+schema("urn:a", `<element name="e" type="a:T" s:modelReference="o#Element"/>
		<complexType name="T" s:modelReference="o#A  o#B"><annotation><documentation>A <b>type</b>.</documentation></annotation></complexType>`)+`</types>
		<message name="M"><part name="p" element="a:e" s:modelReference="o#Part"><documentation>A part.</documentation></part></message>
		<portType name="P" s:modelReference="o#Port"><operation name="Do"><s:attrExtensions s:modelReference="o#Call"/><input message="a:M"/></operation></portType>`))
	require.Equal(t, []string{"o#Call", "o#Port"}, s.Operations[0].Concepts)
	require.Equal(t, spec.Field{
		Name: "e", Description: "A part.", Concepts: []string{"o#Element", "o#Part"},
		Type: &spec.Type{Name: "T", Description: "A type .", Kind: spec.Object, Concepts: []string{"o#A", "o#B"}},
	}, s.Operations[0].Input.Fields[0])
}

func TestOtherXMLIsRefused(t *testing.T) {
	for _, text := range []string{schema("urn:a", ""), `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"/>`} {
		_, err := wsdl.Read(spec.Source{Data: []byte(text)})
		require.ErrorIs(t, err, fault.ErrUnsupported)
	}
}
