package jsontree_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/internal/jsontree"
	"github.com/svcmine/svcmine/spec/internal/reading"
	"github.com/svcmine/svcmine/spec/internal/spectest"
)

func parse(text string) (*jsontree.Node, error) {
	return jsontree.Parse(reading.New(spec.Source{}), "a", []byte(text))
}

func Example() {
	root, _ := parse("info:\n  version: 1.10")
	version := root.Get("info").Get("version")
	fmt.Println(version.Text(), version.Kind(), version.Line)
	// Output: 1.10 number 2
}

// plain returns what encoding/json would, with numbers as their text.
func plain(n *jsontree.Node) any {
	switch n.Kind() {
	case spec.Any:
		return nil
	case spec.Boolean:
		return n.Text() == "true"
	case spec.Number:
		return json.Number(n.Text())
	case spec.Array:
		items := []any{}
		for _, item := range n.Items() {
			items = append(items, plain(item.Value))
		}
		return items
	case spec.Object:
		members := map[string]any{}
		for _, member := range n.Members() {
			members[member.Key] = plain(member.Value)
		}
		return members
	}
	return n.Text()
}

func decoded(t *testing.T, text string) (value any) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	require.NoError(t, decoder.Decode(&value))
	return value
}

func FuzzParse(f *testing.F) {
	f.Add(`{"a" : [1, -2.5e3,true ,false, null,{}, []],` + "\r\n" + `"b\"\\":"\u00e9\n\\", "":"]"}`)
	f.Add("a: &x {b: [*x]}\nc: {<<: *x}")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := parse(text)
		if start := strings.TrimSpace(text) + " "; err == nil && json.Valid([]byte(text)) && strings.ContainsAny(start[:1], "{[") {
			require.Equal(t, decoded(t, text), plain(root))
		}
	})
}

func TestYAML(t *testing.T) {
	source, warnings := spectest.Source("a", `---
---
base: &base {&key a: 1, b: no}
merged:
  <<: [*base, {a: 2, c: ~}]
  b: 2020-01-01
  '<<': true
*key : [*key]
---
second: 1`)
	root, err := reading.Main(reading.New(source), jsontree.Parse)
	require.NoError(t, err)
	require.Equal(t, decoded(t, `{"base":{"a":1,"b":"no"}, "merged":{"a":1,"b":"2020-01-01","c":null,"<<":true}, "a":["a"]}`), plain(root))
	require.Equal(t, []string{"a:10: only the first YAML document of a file is read"}, *warnings)

	root, err = parse(`{"a": [" b ",], c: " d "}`)
	require.NoError(t, err)
	require.Equal(t, "d", root.String("missing", "c"))
	require.Len(t, root.Get("c").Items(), 1)
}

func TestYAML12(t *testing.T) {
	root, err := parse("%YAML 1.2\n---\na: |-\n  b\u2028c\u0085d\u2029e\nf: \"\\uD83D\\ude00\\/\"\ng:\n\u00A0\u00A0h: i\u00A0j\n\u00A0 k: 1")
	require.NoError(t, err)
	require.Equal(t, decoded(t, `{"a":"b c d e", "f":"😀/", "g":{"h":"i\u00A0j","k":1}}`), plain(root))
}

func TestJSONLinesAreAnArray(t *testing.T) {
	root, err := parse("{\"a\": 1}\r\n\r\n[2]")
	require.NoError(t, err)
	require.Equal(t, decoded(t, `[{"a":1},[2]]`), plain(root))
	require.Equal(t, 3, root.Items()[1].Value.Line)
}

func TestLargeObjects(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "k%d: %d\n", i, i)
	}
	root, err := parse(text.String())
	require.NoError(t, err)
	require.Equal(t, "77", root.String("k100", "k77"))
}

func TestRefusals(t *testing.T) {
	growing := "a0: &a0 [x]\n"
	for i := range 12 {
		growing += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	for _, c := range []struct {
		text, message string
		kind          error
	}{
		{"\uFEFF \n", "a: the file is empty", fault.ErrEmpty},
		{"# only this", "a: the file is empty", fault.ErrEmpty},
		{"{\n\"a\": [1,\n2}", "a:3: not valid JSON", fault.ErrFormat},
		{"a:\n\tb: c", `a:2: not valid YAML: found character that cannot start any token, in "\tb: c"`, fault.ErrFormat},
		{"a: 1\nb: \x1B", "a:2: not valid YAML: control characters", fault.ErrFormat},
		{"a:\u00A01\nb: 2", "a:1: not valid YAML: a no-break space", fault.ErrFormat},
		{"a: 1\nb: caf\xE9", "a:2: the text is not UTF-8", fault.ErrFormat},
		{strings.Repeat("[", 1001) + strings.Repeat("]", 1001), "1000 levels", fault.ErrLimit},
		{strings.Repeat("[", 20_000), "1000 levels", fault.ErrLimit},
		{strings.Repeat("- ", 1001) + "a", "1000 levels", fault.ErrLimit},
		{strings.Repeat("- ", 20_000), "1000 levels", fault.ErrLimit},
		{strings.Repeat(",", spec.MaxItems+1), "5000000 lines, tags or values", fault.ErrLimit},
		{strings.Repeat("-\r", spec.MaxItems+1), "5000000 lines, tags or values", fault.ErrLimit},
		{growing, "aliases expand", fault.ErrLimit},
	} {
		_, err := parse(c.text)
		require.ErrorIs(t, err, c.kind, c.message)
		require.ErrorContains(t, err, c.message)
	}
}
