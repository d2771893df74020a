package xmltree_test

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/spectest"
	"github.com/svcmine/svcmine/spec/internal/xmltree"
)

func parse(text string) (*xmltree.Element, error) {
	return xmltree.Parse(reading.New(spec.Source{}), "a.xml", []byte(text))
}

func Example() {
	root, _ := parse(`<a xmlns:p="urn:p"><b type="p:Item"/><documentation>Some <i>text</i></documentation></a>`)
	b := root.First("b")
	fmt.Println(b.Qualify(b.Attr("type")), root.First("documentation").Text)
	// Output: {urn:p Item} Some text
}

func TestScopesAndAttributes(t *testing.T) {
	root, err := parse("\n<a xmlns='urn:a' xmlns:p='urn:p' xmlns:name='urn:n'>\n<b xmlns:p='urn:q' p:name='far' name=' near '/><b/></a><script>")
	require.NoError(t, err)
	b := root.First("b")
	require.Equal(t, 3, b.Line)
	require.Equal(t, "near", b.Attr("name"))
	require.Empty(t, root.Attr("name"))
	require.Empty(t, root.First("c").First("d").Attr("name"))
	require.Equal(t, xml.Name{Space: "urn:q", Local: "X"}, b.Qualify("p:X"))
	require.Equal(t, xml.Name{Space: "urn:p", Local: "X"}, root.Children[1].Qualify("p:X"))
	require.Equal(t, xml.Name{Space: "urn:a", Local: "X"}, b.Qualify("X"))
	require.Equal(t, xml.Name{Local: "X"}, b.Qualify("unknown:X"))
}

func TestEncodings(t *testing.T) {
	for _, text := range []string{
		"<?xml version='1.0' encoding='Latin1'?><a b='\xE9'/>",
		"<?xml version='1.1' encoding='utf8'?><a b='é'/>",
		"<?xml version='1.0' encoding='utf-16'?><a b='é'/>",
		"\uFEFF<?xml version='1.0' encoding='ISO-8859-1'?><a b='é'/>",
	} {
		root, err := parse(text)
		require.NoError(t, err)
		require.Equal(t, "é", root.Attr("b"))
	}
}

func TestEntities(t *testing.T) {
	source, warnings := spectest.Source("a.xml", `<!DOCTYPE a [
		<!ENTITY class "&base;#A&amp;B"> <!ENTITY base 'urn:b'> <!ENTITY base "later">
		<!ENTITY outside SYSTEM "b.txt"> ]><a b="&class;"><documentation>[&outside;]</documentation></a>`, "b.txt", "private")
	root, err := reading.Main(reading.New(source), xmltree.Parse)
	require.NoError(t, err)
	require.Equal(t, "urn:b#A&B", root.Attr("b"))
	require.Equal(t, "[]", root.Children[0].Text)
	require.Equal(t, []string{`a.xml:3: the external entity "outside" is not expanded`}, *warnings)
}

func TestRefusals(t *testing.T) {
	growing := `<!ENTITY e0 "0123456789">`
	for i := range 20 {
		growing += fmt.Sprintf(`<!ENTITY e%d "%s">`, i+1, strings.Repeat(fmt.Sprintf("&e%d;", i), 10))
	}
	for _, c := range []struct {
		text, message string
		kind          error
	}{
		{" ", "a.xml: the file holds no XML element", fault.ErrFormat},
		{"<a>\n<b></a>", "a.xml:2: not well-formed XML: element <b> closed by </a>", fault.ErrFormat},
		{"<a><documentation>", "unexpected EOF", fault.ErrFormat},
		{"<a b='\xE9'/>", "name its encoding", fault.ErrFormat},
		{"<?xml version='1.0' encoding='utf8'?><a b='\xE9'/>", "not valid UTF-8", fault.ErrFormat},
		{"<?xml version='1.0' encoding='Shift_JIS'?><a b='\xE9'/>", "not valid in that encoding", fault.ErrFormat},
		{"<\x00a\x00/\x00>\x00", "without a byte-order mark", fault.ErrFormat},
		{"<?xml version='1.0' encoding='EBCDIC-X'?><a/>", `"EBCDIC-X": the encoding is not supported`, fault.ErrFormat},
		{strings.Repeat("<", spec.MaxItems+1), "5000000 lines, tags or values", fault.ErrLimit},
		{strings.Repeat("<a>", 2000), "1000 levels", fault.ErrLimit},
		{strings.Repeat("<documentation>", 2000), "1000 levels", fault.ErrLimit},
		{"<!DOCTYPE a [" + growing + "]><a/>", "entities expand", fault.ErrLimit},
		{`<!DOCTYPE a [<!ENTITY e "&e;&e;">]><a/>`, "entities expand", fault.ErrLimit},
		{`<!DOCTYPE a [<!ENTITY e "` + strings.Repeat("x", 60_000) + `">]><a>` + strings.Repeat("&e;", 3000), "entities expand", fault.ErrLimit},
	} {
		_, err := parse(c.text)
		require.ErrorIs(t, err, c.kind, c.message)
		require.ErrorContains(t, err, c.message)
	}
}
