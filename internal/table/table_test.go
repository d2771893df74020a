package table_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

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
	Known: func(key string) bool { return slices.Contains([]string{"id", "name", "api"}, key) },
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
		",name\n0,API\n":                                        "column1=0 name=API",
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
		{"id,name\n1,a\n2,Caf\xe9\n", "", fault.ErrFormat, "f:3: the text is not valid UTF-8: give its encoding"},
		{"\ufeffid\n\xe9", "", fault.ErrFormat, "f:2: the text is not valid"},
		{"i\x00d\x00", "", fault.ErrFormat, "utf-16le"},
		{"id\n\x81", "shift_jis", fault.ErrFormat, "f:2: the text is not valid shift_jis"},
		{"id\n1", "klingon", fault.ErrConfig, `"klingon"`},
		{"PK\x03\x04", "", fault.ErrFormat, "workbook"},
		{"{\"id\":1}\n{\"id\":2\n{\"id\":3}", "", fault.ErrFormat, "f:2: bad JSON: the record is not closed"},
		{"[{\"id\":1},\n{\"id\":\nNaN}]", "", fault.ErrFormat, "f:3: bad JSON"},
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

func FuzzRead(f *testing.F) {
	for _, text := range sameRecords {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := table.Read(strings.NewReader(text), "f", options)
		if err != nil {
			require.ErrorAs(t, err, new(*fault.FileError))
			return
		}
		for _, row := range got.Rows {
			for _, cell := range row.Cells {
				require.Less(t, cell.Column, len(got.Columns))
				require.True(t, utf8.ValidString(cell.String()))
			}
		}
	})
}
