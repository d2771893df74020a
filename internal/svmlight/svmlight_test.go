package svmlight_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/svmlight"
)

const clean = "2 qid:7 1:0.5 3:-2\n-1 qid:7\n0 qid:9 0:1e3\n"

func Example() {
	table, err := svmlight.Read(strings.NewReader(clean), "train.txt", 0)
	fmt.Println(table.Targets, table.Queries, table.Groups(), table.Features.At(0, 3), err)
	// Output: [2 -1 0] [7 7 9] [[0 1]] -2 <nil>
}

func TestSpellings(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, text := range []string{
		clean, wide, "\ufeff" + clean, strings.TrimSpace(clean), strings.ToUpper(clean),
		strings.ReplaceAll(clean, "\n", "\r\n\r\n"), strings.ReplaceAll(clean, " ", " \t"),
		"# title\n+2 qid:7 3:-1 1:.5 3:-1 #doc 4:1\n-1.0 qid:7 2:0\n  0 qid:9 0:1000\n",
	} {
		table, err := svmlight.Read(strings.NewReader(text), "", 0)
		require.NoError(t, err)
		require.Equal(t, []float64{2, -1, 0}, table.Targets)
		require.Equal(t, []int{7, 7, 9}, table.Queries)
		require.Equal(t, []float64{0, 0.5, 0, -2, 0, 0, 0, 0, 1000, 0, 0, 0}, mat.DenseCopyOf(table.Features).RawMatrix().Data)
	}
}

func TestGivenWidth(t *testing.T) {
	for columns, entries := range map[int]int{2: 2, 9: 3} {
		table, err := svmlight.Read(strings.NewReader(clean), "", columns)
		require.NoError(t, err)
		require.Equal(t, columns, table.Features.Cols())
		require.Equal(t, entries, table.Features.NNZ())
	}
}

func TestMistakesArePlaced(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing":            ": the file has no rows",
		"1 1:1\nyes 1:1":       `:2: the line starts with "yes"`,
		"1 1:0,5":              `:1: "1:0,5" is not a feature`,
		"1 1:NaN":              `:1: "1:NaN" is not a feature`,
		"1 -1:1":               `:1: "-1:1" is not a feature`,
		"1 qid:a":              `:1: the query in "qid:a"`,
		"1 qid:1\n\n1":         ":3: some lines have a qid",
		"1\n1 qid:1":           ":2: some lines have a qid",
		"1 99999999:1":         ":1: feature index 99999999 is past the limit",
		"1 1:1 #a\r0 1:2 #b\r": ":1: lines end in a bare carriage return",
	} {
		path := filepath.Join(t.TempDir(), "rows.txt")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := svmlight.Load(path, 0)
		require.ErrorContains(t, err, path+want)
		require.ErrorAs(t, err, new(*fault.FileError))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Fuzz(func(t *testing.T, text string) {
		table, err := svmlight.Read(strings.NewReader(text), "", 0)
		if err != nil {
			return
		}
		if _, err := svmlight.NewTable("", table.Features, 0, table.Targets, table.Queries); err != nil {
			return // No feature at all, or repeats that add up to infinity.
		}
		var file bytes.Buffer
		require.NoError(t, svmlight.Write(&file, table))
		again, err := svmlight.Read(&file, "", table.Features.Cols())
		require.NoError(t, err)
		require.Equal(t, table, again)
	})
}
