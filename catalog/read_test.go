package catalog_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/dataset"
)

func source(text string) catalog.Source {
	return catalog.Source{Path: "f", Reader: strings.NewReader(text)}
}

func asJSON(t *testing.T, records any) string {
	t.Helper()
	data, err := json.Marshal(records)
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), `"`, `'`)
}

var serviceFiles = map[string]string{
	"API ID,Title,Summary,Keywords,Primary Category,Date Added,URL\n1,A,Maps,\"x, y\",Geo,31 Jan 2024,u\n": `[{'id':'1','name':'A','description':'Maps','tags':['x','y'],'category':'Geo','published':'2024-01-31','extra':{'URL':'u'}}]`,

	"name,title,note,note\na,b,c,d\n":                              `[{'id':'a','name':'a','extra':{'note':'c','note~2':'d','title':'b'}}]`,
	"ServiceName\nA\nA\nA~2\nA\n":                                  `[{'id':'A','name':'A'},{'id':'A~3','name':'A'},{'id':'A~2','name':'A~2'},{'id':'A~4','name':'A'}]`,
	"id\n007\n12.0\n1.5E+03\n1,234\n":                              `[{'id':'007'},{'id':'12'},{'id':'1500'},{'id':'1234'}]`,
	"id\n1.0\n1.1\n":                                               `[{'id':'1.0'},{'id':'1.1'}]`,
	"Product Name,time,year\nA,1200,soon\n":                        `[{'id':'A','name':'A','extra':{'time':'1200','year':'soon'}}]`,
	"id,category\na,x###y\nb,\"x, y\"\nc,['z']\n":                  `[{'id':'a','tags':['y'],'category':'x'},{'id':'b','category':'x, y'},{'id':'c','category':'z'}]`,
	"Nom;Beschreibung;类别\nA;d;x\n":                                 `[{'id':'A','name':'A','description':'d','category':'x'}]`,
	"id;tags\n1,0;#x #y\n2;#1 seller\n":                            `[{'id':'1','tags':['x','y']},{'id':'2','tags':['#1 seller']}]`,
	"id\ttags\tdesc\nNA\t\"x, y\", \"z\"\tNA\n":                    `[{'id':'NA','tags':['x, y','z']}]`,
	"id,summary,desc\na,s,\nb,s,d\n":                               `[{'id':'a','description':'s','extra':{'summary':'s'}},{'id':'b','description':'d','extra':{'summary':'s'}}]`,
	`{"name":"A"}{"title":"B"}`:                                    `[{'id':'A','name':'A'},{'id':'B','name':'B','extra':{'title':'B'}}]`,
	"id,tag1,tag2\na,x,y\n":                                        `[{'id':'a','tags':['x','y']}]`,
	"id\ttags\na\tQ&amp;A;x\n":                                     `[{'id':'a','tags':['Q\u0026amp;A','x']}]`,
	"id\ttags\na\tx, y|z\n":                                        `[{'id':'a','tags':['x, y','z']}]`,
	"id\ttags\na\t['x, y', \"z\"]\n":                               `[{'id':'a','tags':['x, y','z']}]`,
	`{"id":1,"Name":"A"}{"id":2,"name":"B","tags":[{"name":"x"}]}`: `[{'id':'1','name':'A'},{'id':'2','name':'B','tags':['x']}]`,
}

// exports hold one service as databases, data frames and other programs' APIs give it out.
var exports = []string{
	`{"_id":{"$oid":"1"},"name":"A","description":{"en":"d"},"tags":["x"],"createdAt":{"$date":{"$numberLong":"1706743800000"}}}`,
	`{"hits":{"hits":[{"_id":"1","_source":{"name":"A","description":"d","tags":"x","date":"2024-01-31"}}]}}`,
	`{"records":[{"id":"1","createdTime":"2024-01-31T10:00:00Z","fields":{"Name":"A","Description":"d","Tags":["x"]}}]}`,
	`[{"pk":1,"fields":{"name":"A","description":"d","tags":[{"id":5,"name":"x"}],"published":true,"created":"2024-01-31"}}]`,
	`{"id":"1","name":"A","description":"d","tags":["x"],"createdAt":{"_seconds":1706743800,"_nanoseconds":0}}`,
	`{"values":[["ID","Name","Description","Tags","Time"],["1","A","d","x","1/31/2024 10:00"]]}`,
	"id,name,Product Description,Tag(s),Date Published (UTC),category\n1,A,d,x,2024-01-31,NULL\n",
	"id,name,description_en,description (fr),tags,added\n1,A,d,e,\"[{'id': 5, 'name': 'x', 'new': True}]\",2024-01-31\n",
	"id\tname\tdescription\ttags\tcategory\tdate\n1\tA\td\tc(\"x\")\t\\N\t2024-01-31\n",
	"id\tname\tdescription\ttags\tpublished\tadded\n1\tA\td\t('x',)\t0\t2024-01-31\n",
}

func TestExportsOfOtherPrograms(t *testing.T) {
	for _, text := range exports {
		got, err := catalog.ReadServices(source(text))
		require.NoError(t, err, text)
		got[0].Extra = nil
		assert.Equal(t, `[{'id':'1','name':'A','description':'d','tags':['x'],'published':'2024-01-31'}]`, asJSON(t, got), text)
	}
}

func TestReadServices(t *testing.T) {
	for text, want := range serviceFiles {
		got, err := catalog.ReadServices(source(text))
		require.NoError(t, err, text)
		assert.Equal(t, want, asJSON(t, got), text)
	}
}

var compositionFiles = map[string]string{
	"mashups_name,related_apis\nx,a ###b\ny,\"c, d\"\n": `x[a+b] y[c, d]`,
	"app,service\nx,a\ny,\"c, d\"\nx,b\nx,a\n":          `x[a+b] y[c, d]`,
	"app,service\nTaxi,a\nTAXI,b\nk1,a\nK1,b\n":         `Taxi[a+b] k1[a] K1[b]`,
	"id,app,api\n1,x,a\n2,x,b\n":                        `x[a+b]`,
	"id,app,api\n1,x,a\n2,y,\"a,b\"\n":                  `1[a] 2[a+b]`,
	"app,services\nx,a\nx,b\n":                          `x[a+b]`,
	"name,services\nx,a;b\nx,c\n":                       `x[a+b] x~2[c]`,
	"name,api1,api2\nx,a,b\ny,c,\n":                     `x[a+b] y[c]`,
	`{"app":"x","service":1}{"app":"x","service":2}`:    `x[1+2]`,
	`{"id":1,"services":[{"id":"a"},{"api_name":"b"}]}`: `1[a+b]`,
	`{"x":["a","b"],"y":[]}`:                            `x[a+b] y[]`,
	"request_id,app,api,query\n1,x,a,p\n2,x,b,q\n":      `x[a+b]`,
	"name,MashupRelatedAPIs\nx,NULL\ny,a\n":             `x[] y[a]`,
	"name,apis\nx,1 2\ny,3\n":                           `x[1+2] y[3]`,
}

func TestReadCompositions(t *testing.T) {
	for text, want := range compositionFiles {
		compositions, err := catalog.ReadCompositions(source(text))
		require.NoError(t, err, text)
		var got []string
		for _, c := range compositions {
			got = append(got, c.ID+"["+strings.Join(c.Services, "+")+"]")
		}
		assert.Equal(t, want, strings.Join(got, " "), text)
	}
}

func TestNamelessCompositionsHaveIDsOfTheirFile(t *testing.T) {
	ids := func(text string) (found []string) {
		compositions, err := catalog.ReadCompositions(source(text))
		require.NoError(t, err)
		for _, c := range compositions {
			found = append(found, c.ID)
		}
		return found
	}
	first := ids("services\na|b\na|b\n")
	require.Len(t, first, 2)
	assert.Equal(t, first, ids(`{"services":["a","b"]} {"services":["a","b"]}`), "however it is saved")
	for _, id := range ids("services\na|b\na|c\n") {
		assert.NotContains(t, first, id)
	}
	assert.Len(t, ids("query,tool\nrain,a\nrain,b\nsun,a\n"), 2, "pairs join by their text")
}

func TestCallLogTakesItsEarliestDate(t *testing.T) {
	got, err := catalog.ReadCompositions(source("app,service,timestamp\nx,a,2024-03-01\nx,b,2024-02-01\nx,c,\n"))
	require.NoError(t, err)
	assert.Equal(t, "2024-02-01", got[0].Published.Format(time.DateOnly))
}

func TestKnownServicesSettleHowAListIsCut(t *testing.T) {
	cat, err := catalog.Open(source("id;name\n1;Foo, Inc\n2;Bar\n"), source("id;apis\nx;Foo, Inc\ny;Bar, Foo, Inc\nz;Bar|3\n"), catalog.Service{ID: "3"})
	require.NoError(t, err)
	assert.Empty(t, cat.Warnings())
	assert.Equal(t, []string{"1"}, cat.Compositions()[0].Services)
	assert.Equal(t, []string{"2", "1"}, cat.Compositions()[1].Services)
	assert.Equal(t, []string{"2", "3"}, cat.Compositions()[2].Services, "a row may have a separator of its own")
	assert.Equal(t, []string{"1", "2", "3"}, cat.IDs())
}

func TestListsAsPeopleTypeThem(t *testing.T) {
	for list, want := range map[string]string{
		"Google Maps + Météo": "1 2", "google-maps -> METEO": "1 2", "Google_Maps API and Meteo.": "1 2", "Google Maps, NA, and Météo": "1 3 2",
		"- Google Maps\n- Météo": "1 2", "Google Maps/Météo": "1 2", "NA": "3", "None": "", "-": "",
		"-1": "-1", "Google Maps+": "Google Maps+", "Météo and Bing": "Météo and Bing",
	} {
		cat, err := catalog.Open(source("id,name\n1,Google Maps\n2,Météo\n3,NA\n"), source("id,apis\nx,\""+list+"\"\n"))
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(cat.Compositions()[0].Services, " "), list)
		assert.Equal(t, want == list, len(cat.Warnings()) == 1, list)
	}
}

func TestDatesAreSettledByColumn(t *testing.T) {
	for _, c := range []struct {
		column string
		order  catalog.DateOrder
		want   string // The first date, or a part of the error.
	}{
		{"01/02/2024 31/01/2024", "", "2024-02-01"},
		{"01.02.2024 n/a 2020-05-05 1.31.2024", "", "2024-01-02"},
		{"1/2/24 1/31/24", "", "2024-01-02"},
		{"1/2/24 13/1/24", "", "2024-02-01"},
		{"03/03/2024", "", "2024-03-03"},
		{"99-01-02", "", "1999-01-02"},
		{"01/02/2024", catalog.MonthFirst, "2024-01-02"},
		{"24/01/02", catalog.YearFirst, "2024-01-02"},
		{"03/03/2024 01/02/2024", "", `f:3: the date "01/02/2024" is ambiguous, and no other in its column settles the order of day and month: give --date-order dmy or mdy`},
		{"24-01-15", "", "--date-order dmy or ymd"},
		{"31/01/2024 01/31/2024", "", `f:3: the date "01/31/2024" has day and month in another order than "31/01/2024" on line 2`},
		{"31/01/2024", catalog.MonthFirst, "is not a date in the order mdy"},
		{"2024-01-01 soon", "", `f:3: "soon" is not a date`},
		{"2024-01-01", "dym", "must be dmy, mdy or ymd"},
	} {
		s := source("name,published\na," + strings.ReplaceAll(c.column, " ", "\na,"))
		s.DateOrder = c.order
		if services, err := catalog.ReadServices(s); err != nil {
			require.ErrorContains(t, err, c.want)
		} else {
			assert.Equal(t, c.want, services[0].Published.Format(time.DateOnly), c.column)
		}
	}
}

func TestMappedColumns(t *testing.T) {
	s := source("Title\nwho,id,c,date\nA,1,Geo,soon\n")
	for _, mapping := range []string{"id=WHO", "name=who", "Category=c", "published=-"} {
		require.NoError(t, s.Columns.Set(mapping))
	}
	got, err := catalog.ReadServices(s)
	require.NoError(t, err)
	assert.Equal(t, `[{'id':'A','name':'A','category':'Geo','extra':{'date':'soon','id':'1'}}]`, asJSON(t, got))

	require.ErrorIs(t, s.Columns.Set("colour=c"), fault.ErrConfig)
	s.Reader = strings.NewReader("who,x\na,b\n")
	_, err = catalog.ReadServices(s)
	require.ErrorContains(t, err, `no column is headed "c"; the columns found are "who", "x"`)

	s.Reader, s.Columns = strings.NewReader("who,x\na,b\n"), catalog.Columns{Name: "who", Description: "who"}
	_, err = catalog.ReadServices(s)
	require.ErrorContains(t, err, "for both name and description")
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"foo,bar\na,b\n":              `f: no column is known to hold the services' ids or names; the columns found are "foo", "bar": name the right one with --service-column name=HEADING`,
		"Provider Name,x\na,b\na,c\n": "--service-column name=HEADING",
		"id,blurb\na,b\n":             "--service-column description=HEADING",
		"id,name\na,A\nb,B\na,C\n":    `f:4: the service id "a" is repeated; it first stands on line 2`,
		"id,name\n,A\n":               "f:2: the service has no id",
		"name,tags\n,x\n":             "f:2: the service has neither an id nor a name",
		"id,name,Name\na,A,B\n":       `f:2: two columns are headed "Name"`,
		"id\n1.23457E+15\n":           "rounded by a spreadsheet",
	} {
		_, err := catalog.ReadServices(source(text))
		require.ErrorContains(t, err, want)
	}
	for text, want := range map[string]string{
		"id,name\na,A\n":                       "--composition-column services=HEADING",
		"name,apis,size\n,,12\n":               "f:2: the composition has neither an id nor a name",
		"app,service\nx,a\n,b\n":               `f:3: the row does not say which composition uses "b"`,
		`{"id":"x","apis":[{"colour":"red"}]}`: `f:1: an item under "apis" has neither an id nor a name`,
		"who,service\na,b\n":                   "--composition-column id=HEADING",
		"id,name,service\nx,A,a\nx,B,b\n":      `f:3: the composition id "x" is repeated`,
		"id,services\nx,a|b\nx,c\n":            `f:3: the composition id "x" is repeated`,
		`{"id":"x","services":[]}`:             "f: catalog: there are no services",
		"id,services,date\nx,a,yesterday\n":    "--composition-column published=-",
	} {
		_, err := catalog.Open(catalog.Source{}, source(text))
		require.ErrorContains(t, err, want)
	}
	_, err := catalog.Load(filepath.Join(t.TempDir(), "none.csv"), "")
	require.ErrorIs(t, err, fs.ErrNotExist)
}

func TestLongLineAndNoFinalNewline(t *testing.T) {
	long := strings.Repeat("x", 200_000)
	path := filepath.Join(t.TempDir(), "services.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(`{"id":"a"}`+"\n"+`{"id":"b","description":"`+long+`"}`+"\n"+`{"id":"c"}`), 0o600))
	cat, err := catalog.Load(path, "")
	require.NoError(t, err)
	assert.Equal(t, []catalog.Service{{ID: "a"}, {ID: "b", Description: long}, {ID: "c"}}, cat.Services())
}

func TestPublicExportsLoadAsTheyAre(t *testing.T) {
	for name, described := range map[string]int{"services-json-array.txt": 198, "services-no-ids.csv": 200, "services-tabs.csv": 0} {
		cat, err := catalog.Load(dataset.Path(t, "exports", name), "")
		require.NoError(t, err)
		require.Len(t, cat.Services(), 200)
		for _, s := range cat.Services() {
			require.NotEmpty(t, s.Name)
			if s.Description != "" {
				described--
			}
		}
		assert.Zero(t, described, name)
	}
	cat, err := catalog.Load("", dataset.Path(t, "exports", "mashups-bom-hash-lists.csv"))
	require.NoError(t, err)
	require.Len(t, cat.Compositions(), 200)
	for _, c := range cat.Compositions() {
		require.False(t, c.Name == "" || c.Description == "" || c.Tags == nil || c.Services == nil || c.Published.IsZero(), c)
	}
	assert.Equal(t, "2022-03-23", cat.Compositions()[0].Published.Format(time.DateOnly))
}

func TestByteOrderMarkAndLineEndsChangeNothing(t *testing.T) {
	for _, text := range []string{
		"id,name,description\na,A,d\n", "\"id\",\"name\",\"description\"\na,A,d\n", "id\tname\tdescription\na\tA\td\n",
		"[\n{\"id\":\"a\",\"name\":\"A\",\"description\":\"d\"}\n]\n", "{\"id\":\"a\",\"name\":\"A\",\"description\":\"d\"}\n",
	} {
		got, err := catalog.ReadServices(source("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")))
		require.NoError(t, err, text)
		assert.Equal(t, []catalog.Service{{ID: "a", Name: "A", Description: "d"}}, got, text)
	}
}

// FuzzOpen also reaches the packages table and dates.
func FuzzOpen(f *testing.F) {
	for _, text := range slices.Concat(exports, slices.Collect(maps.Keys(serviceFiles)), slices.Collect(maps.Keys(compositionFiles))) {
		f.Add(text)
	}
	f.Add("Export\r\napp;api;date\r\n--;--;--\r\nx;\"a\";1/2/24 9:05 pm\r\nx;b;Wed, 31 Jan 2024\r\ny;b;13.2.2024\r\n(3 rows)")
	f.Add("\"id,apis,date\"\n=\"1\",\"- a + \\\"b\" ,/Date(1706743800000)/\n")
	f.Add(`{"items":[{"id":1,"apis":"a"}]} {"items":[{"id":2,"date":"Jan-24"}]}`)
	f.Add(`{"id":{"0":1},"services":{"0":["a"]},"date":[45322]}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, sources := range [][2]catalog.Source{{source(text), {}}, {{}, source(text)}, {source("name\na\nb\n\"c, d\"\n"), source(text)}} {
			cat, err := catalog.Open(sources[0], sources[1])
			if err != nil {
				require.ErrorAs(t, err, new(*fault.FileError))
				continue
			}
			for _, s := range cat.Services() {
				require.True(t, utf8.ValidString(s.ID+s.Text()))
			}
			again, err := catalog.Read(bytes.NewReader(saved(t, cat)))
			require.NoError(t, err)
			require.Equal(t, asJSON(t, cat.Services()), asJSON(t, again.Services()))
			require.Equal(t, cat.Usage(), again.Usage())
		}
	})
}
