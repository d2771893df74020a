package table_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

func Example() {
	labels, err := table.Read(strings.NewReader("maps\tMapping\nsms\tMessaging\n"), "labels.tsv", table.Options{Headless: []string{"id", "label"}})
	if err != nil {
		panic(err)
	}
	for _, row := range labels.Rows {
		fmt.Println(row.Line, row.Text(0), row.Text(1))
	}
	// Output:
	// 1 maps Mapping
	// 2 sms Messaging
}

var options = table.Options{
	Known: func(heading string) bool { return slices.Contains([]string{"id", "name", "api"}, table.Key(heading)) },
	Lists: []string{"services", "data"},
}

// show reads text and prints its rows on one line, with headings as keys.
func show(t *testing.T, text string, opt table.Options) string {
	t.Helper()
	got, err := table.Read(strings.NewReader(text), "f", opt)
	require.NoError(t, err, text)
	var rows []string
	for _, row := range got.Rows {
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, table.Key(got.Columns[cell.Column])+"="+cell.String())
		}
		slices.Sort(cells)
		rows = append(rows, strings.Join(cells, " "))
	}
	return strings.Join(rows, " / ")
}

var sameRecords = []string{
	"id,name\n1,\"Café, Bar\"\n2,API\n",
	"\ufeff\"id\",\"name\"\r\n1,\"Café, Bar\"\r\n2,API\r\n",
	"\ufeffID \t Name\r1\tCafe\u0301,\u00a0Bar\r2\tAPI",
	"sep=;\nMy export\n\nName:;today\n;\nid;name;\n1;Café, Bar;\n  \n2;API;\n;;\nTotal;2;\n",
	"name | id\nCafé, Bar | 1\nname | id\nAPI | 2\n",
	"```csv\nid, name\n1, \"Café, Bar\"\n2, API\n```\n",
	"[Export]\nid,name\n1,\"Café, Bar\"\n2,API\n",
	"\ufeff{\"id\":1,\"name\":\"Café, Bar\"}\r\n\r\n{\"name\":\"API\",\"id\":2.0,\"x\":null}",
	"\ufeff [\n{\"id\":\"1\",\"name\":\"Café, Bar\"},\n{\"id\":2,\"name\":\"API\"}\n]\n",
	`{"name":"mine","services":[{"id":1,"name":"Café, Bar"},{"id":2,"name":"API"}],"apps":[{"id":9}]}`,
	`{"ok":true,"data":{"page":1,"found":[{"id":1,"name":"Café, Bar"},{"id":2,"name":"API"}]}}`,
	`{"1":{"name":"Café, Bar"},"2":{"name":"API"}}`,
	"| id | name |\n|---|:--|\n| 1 | Café, Bar |\n| 2 | API |\n",
	" id | name\n----+-----\n 1 | Café, Bar\n 2 | API\n(2 rows)\n\x1a",
	"id;name;price\n;;(EUR)\n1;Café, Bar;\n# a remark\n2;API;\n\nGenerated on 2024-01-31;;\n",
	`{"id":{"9":1,"10":2},"name":{"10":"API","9":"Café, Bar"}}`,
	`{"id":[1,2],"name":["Café, Bar","API"]}`,
	`{"columns":["id","name"],"index":[0,1],"data":[[1,"Café, Bar"],[2,"API"]]}`,
	`[["id","name","note"],[1,"Café, Bar"],[2,"API",null]]`,
	"id,name\n\"1,\"\"Café, Bar\"\"\"\n2,API\n",
	"\"My export, final\"\n\"id,name\"\n\"1,\"\"Café, Bar\"\"\"\n\"2,API\"\n\"Exported by Jo, Monday\"\n",
	"id , name\n\"1\" , \"Café, Bar\" \n=\"2\",\u200bAPI\u200e\n",
	"+----+------+\n| id | name |\n+----+------+\n| 1 | Café, Bar |\n| 2 | API |\n+----+------+\n2 rows in set (0.00 sec)\n",
	"\ufeff{\"id\":1,\"name\":\"Café, Bar\"}\r\n\ufeff{\"id\":2,\"name\":\"API\"}",
	`{"page":1,"data":[{"id":1,"name":"Café, Bar"}]} {"page":2,"data":[{"id":2,"name":"API"}]} {"page":3,"data":[]}`,
	`[{"id":1,"name":"Café, Bar"}] [{"id":2,"name":"API"}]`,
}

func TestEveryWayOfSavingGivesTheSameRecords(t *testing.T) {
	const want = "id=1 name=Café, Bar / id=2 name=API"
	for _, text := range sameRecords {
		assert.Equal(t, want, show(t, text, options), text)
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(sameRecords[0] + "3,\ufffd")
		require.NoError(t, err)
		assert.Equal(t, want+" / id=3 name=\ufffd", show(t, text, options))
	}
	latin := options
	latin.Encoding = "windows-1252"
	assert.Equal(t, want, show(t, "id,name\n1,\"Caf\xe9, Bar\"\n2,API\n", latin))
}

func TestAwkwardValues(t *testing.T) {
	for text, want := range map[string]string{
		"id,name\n1,5\" disk\n2,\"a\nb\"\n":                     "id=1 name=5\" disk / id=2 name=a\nb",
		"id\tname\n1\t\"Best\" maps\n2\t\"open\n3\t\n":          "id=1 name=\"Best\" maps / id=2 name=\"open / id=3",
		"name\nFoo, Inc\n\"Bar, Ltd\"\n":                        "name=Foo, Inc / name=Bar, Ltd",
		"id,name\n" + `1,"a \"b\", c \\"`:                       `id=1 name=a "b", c \`,
		"id,name\n" + `1,="a"&"b"`:                              `id=1 name=="a"&"b"`,
		",name\n0,API\n":                                        "column1=0 name=API",
		"name,note\nGenerated Photos,\n":                        "name=Generated Photos",
		"type,title\napi,a\n":                                   "title=a type=api",
		"id,name\na,b\ntotal,Total Energies\n":                  "id=a name=b / id=total name=Total Energies",
		`{"id":12345678901234567890,"a":{"b":true},"c":[1,""]}`: "ab=true c=1 id=12345678901234567890",
		`{"id":"a","services":[]}`:                              "id=a services=",
		`{"id":"a","uses":[{"ID":"x"}],"deep":[[1]]}`:           `deep=[[1]] id=a uses=[{"ID":"x"}]`,
	} {
		assert.Equal(t, want, show(t, text, options), text)
	}
}

func TestRowsKnowTheirLines(t *testing.T) {
	for _, text := range []string{
		"title\nid,name\n1,\"a\nb\"\n\n2,c\"\n3,d\n",
		"{\"data\":\n[\n{\"id\":\n1},\n\n{\"id\":2}\n,{\"id\":3}]}",
	} {
		got, err := table.Read(strings.NewReader(text), "f", options)
		require.NoError(t, err)
		assert.Equal(t, []int{3, 6, 7}, []int{got.Rows[0].Line, got.Rows[1].Line, got.Rows[2].Line})
	}
}

func TestRefusals(t *testing.T) {
	var keys strings.Builder
	for i := range table.MaxColumns + 1 {
		fmt.Fprintf(&keys, `"k%d":1,`, i)
	}
	for _, c := range []struct {
		text, encoding string
		kind           error
		message        string
	}{
		{"", "", fault.ErrEmpty, "f: the file has no records"},
		{"id,name\n", "", fault.ErrEmpty, "no records"},
		{`{"services":[]}`, "", fault.ErrEmpty, "no records"},
		{"id,name\n1,a\n2,b,c\n", "", fault.ErrFormat, "f:3: the row has 3 fields where 2"},
		{"id,name\n1\n", "", fault.ErrFormat, "f:2: the row has 1 fields where 2"},
		{"id,name\n1,\"a\n2,b\n", "", fault.ErrFormat, "f:2: a quote is not closed"},
		{"id,name\n1\",\"a\n2,b\n", "", fault.ErrFormat, "f:2: a quote is not closed"},
		{"id,name\n1,a\n2,Caf\xe9\n", "", fault.ErrFormat, "f:3: the text is not valid UTF-8: save it as UTF-8, or give its encoding"},
		{"\ufeffid\n\xe9", "", fault.ErrFormat, "f:2: the text is not valid"},
		{"i\x00d\x00", "", fault.ErrFormat, "utf-16le"},
		{"id\n\x81", "shift_jis", fault.ErrFormat, "f:2: the text is not valid shift_jis"},
		{"id\n1", "klingon", fault.ErrConfig, `"klingon"`},
		{"PK\x03\x04", "", fault.ErrFormat, "workbook"},
		{"{\"id\":1}\n{\"id\":2\n{\"id\":3}", "", fault.ErrFormat, "f:2: bad JSON: the record is not closed"},
		{"[{\"id\":1},\n{\"id\":\nNaN}]", "", fault.ErrFormat, "f:3: bad JSON: invalid character 'N' looking for beginning of value; write a missing value as null"},
		{`[{"id":1},]`, "", fault.ErrFormat, "no comma may follow the last item"},
		{`{"id":1, }`, "", fault.ErrFormat, "no comma may follow the last item"},
		{"<?xml version=\"1.0\"?>\n<a/>", "", fault.ErrFormat, "this is XML"},
		{"{\"id\":1},\n{\"id\":2}", "", fault.ErrFormat, "f:1: bad JSON: invalid character ',' looking for beginning of value; put [ and ]"},
		{"{\"data\":[{\"id\":1}]}\n{\"data\":[", "", fault.ErrFormat, "f:2: the JSON is cut short"},
		{"// mine\n{}", "", fault.ErrFormat, "JSON has no comments"},
		{`{'id':1}`, "", fault.ErrFormat, "double quotes only"},
		{"[[\"id\"],\n[1,2]]", "", fault.ErrFormat, "f:2: a row must be an array of up to 1 values"},
		{`[["id","id"],[1,2]]`, "", fault.ErrFormat, `two columns are headed "id"`},
		{"id" + strings.Repeat("\n", table.MaxRows+1), "", fault.ErrLimit, "20000000 lines"},
		{strings.Repeat("\n{}", table.MaxRows+1), "", fault.ErrLimit, "20000000 records"},
		{"[{\"id\":1},\n{\"id\":2}", "", fault.ErrFormat, "f:2: the JSON is cut short"},
		{"[{\"id\":1},\n2]", "", fault.ErrFormat, "f:2: a record must be a JSON object"},
		{`{"id":` + strings.Repeat("[", 20000), "", fault.ErrLimit, "nests deeper"},
		{"{" + keys.String() + `"id":1}`, "", fault.ErrLimit, "different keys"},
		{"id,name" + strings.Repeat(",", table.MaxColumns), "", fault.ErrLimit, "fields"},
		{"id,name\n" + strings.Repeat(",", 1<<21), "", fault.ErrLimit, "f:2: the row has more"},
		{"id\n" + strings.Repeat("x", table.MaxFieldBytes+1), "", fault.ErrLimit, `f:2: the field "id"`},
	} {
		opt := options
		opt.Encoding = c.encoding
		_, err := table.Read(strings.NewReader(c.text), "f", opt)
		require.ErrorIs(t, err, c.kind, c.message)
		require.ErrorContains(t, err, c.message)
	}
}

func TestHugeFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge.csv")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, table.MaxFileBytes+1))
	_, err := table.Load(path, options)
	require.ErrorIs(t, err, fault.ErrLimit)
}

func TestItems(t *testing.T) {
	for text, want := range map[string][]string{
		`["a",1]`:                          {"a", "1"},
		`[{"name":"b","ID":7},"c",null]`:   {"7", "c"},
		`"[{\"id\":\"\",\"name\":\"b\"}]"`: {"b"},
		`"say \"this\": a, b"`:             nil,
		`"1 \"a\": 2"`:                     nil,
	} {
		got, err := table.Read(strings.NewReader(`{"api":`+text+`}{}`), "f", options)
		require.NoError(t, err)
		items, ok := got.Rows[0].Cells[0].Items("id", "name")
		assert.True(t, ok, text)
		assert.Equal(t, want, items, text)
	}
	_, ok := table.Cell{Text: `[{"colour":"red"}]`}.Items("id")
	assert.False(t, ok)
}
