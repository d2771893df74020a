package judgment_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec/judgment"
)

func Example() {
	queries, err := judgment.Read(strings.NewReader("old.wsdl 0 new.yaml 2\nold.wsdl 0 other.yaml 0\n"), "qrels.txt")
	if err != nil {
		panic(err)
	}
	fmt.Println(queries[0].ID, queries[0].Grades)
	// Output: old.wsdl map[new.yaml:2 other.yaml:0]
}

func TestForms(t *testing.T) {
	want := []judgment.Query{{ID: "a#GET /x", Grades: map[string]float64{"b#PUT /y": 2}}}
	for _, text := range []string{
		"a#GET /x 0 b#PUT /y 2", "a#GET /x\tQ0\tb#PUT /y\t2.0\t\r\n\r\n", "a#GET /x\t0 b#PUT /y\t2",
		"\uFEFFquery\tservice\tgrade\n# A note\na#GET /x\tb#PUT /y\t2\na#GET /x\tb#PUT /y\t2",
		"Judgments of March 2024\n\nquery,iteration,service,grade\na#GET /x,0,\"b#PUT /y\",2", "a#GET /x;b#PUT /y;2\n;;",
	} {
		path := filepath.Join(t.TempDir(), "qrels")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		got, err := judgment.Load(path)
		require.NoError(t, err, text)
		require.Equal(t, want, got, text)
	}
}

func TestRefusals(t *testing.T) {
	for text, message := range map[string]string{
		"": "q: the file holds no judgment", "a 0 b 1\na b": "q:2: expected", "a 0 b 1\na 0 c good": `q:2: the grade "good"`,
		"a 0 b NaN": "q:1: the grade", "a 0 b 1\na 0 b 2": `q:2: "b" already has the grade 1`,
		"a Q0 b 1 0.9 run": "q:1: ", "a b 1\ra 0 c 1": "q:1: expected", "a 0 caf\xE9 1": "q:1: the text is not UTF-8",
	} {
		_, err := judgment.Read(strings.NewReader(text), "q")
		require.ErrorContains(t, err, message)
	}
	_, err := judgment.Load(t.TempDir())
	require.ErrorAs(t, err, new(*fault.FileError))
}

func FuzzRead(f *testing.F) {
	f.Add("q\ts\tg\na 0 b c 1\na,b,2")
	f.Fuzz(func(t *testing.T, text string) {
		queries, err := judgment.Read(strings.NewReader(text), "q")
		require.Equal(t, err == nil, len(queries) > 0)
	})
}
