package word2vec_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/word2vec"
)

const (
	gloveFile  = "rain 1 -2\nnew\u00a0york 0.5 0\n"
	rainRecord = "rain \x00\x00\x80\x3f\x00\x00\x00\xc0"
	binaryFile = "2 2\n" + rainRecord + "\nnew\u00a0york \x00\x00\x00\x3f\x00\x00\x00\x00\n"
)

func zipped(t *testing.T, text string) string {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return file.String()
}

func TestEveryFormatGivesOneModel(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(gloveFile)
	require.NoError(t, err)
	for _, file := range []string{
		gloveFile, "2 2\n" + gloveFile, binaryFile, zipped(t, gloveFile), zipped(t, binaryFile), wide,
		strings.Replace(binaryFile, "\nnew", "new", 1), strings.TrimSpace(gloveFile), gloveFile + "rain 9 9\n",
		"\ufeff2 2\r\n" + strings.ReplaceAll(gloveFile, "\n", " \r\n\r\n"), strings.ReplaceAll(gloveFile, " ", "\t"),
	} {
		model, err := word2vec.ReadVectors(strings.NewReader(file), 0)
		require.NoError(t, err, "%q", file)
		for encoding, want := range map[word2vec.Encoding]string{word2vec.Text: "2 2\n" + gloveFile, word2vec.Binary: binaryFile} {
			var written strings.Builder
			require.NoError(t, model.WriteVectors(&written, encoding))
			require.Equal(t, want, written.String())
		}
		first, err := word2vec.ReadVectors(strings.NewReader(file), 1)
		require.NoError(t, err)
		require.Equal(t, []string{"rain"}, first.Words())
	}
}

func TestWordsWithSpaces(t *testing.T) {
	model, err := word2vec.ReadVectors(strings.NewReader(gloveFile+"new york 1 1\n"), 0)
	require.NoError(t, err)
	_, known := model.Index("new york")
	require.True(t, known)
	path := filepath.Join(t.TempDir(), "vectors")
	for _, encoding := range []word2vec.Encoding{word2vec.Text, word2vec.Binary} {
		require.ErrorContains(t, model.SaveVectors(path, encoding), `"new york"`)
		require.NoFileExists(t, path)
	}
	require.ErrorIs(t, model.SaveVectors(path, 9), fault.ErrConfig)
}

func TestFaultyFiles(t *testing.T) {
	cut := zipped(t, gloveFile)
	for file, want := range map[string]string{
		"":                                 ": the file holds no word vectors",
		"4 3\na 1 2 3\nb 1 2 3\nc 1 2 3\n": ": the header gives the number of words: 4 expected, 3 found",
		"1 2\n" + gloveFile:                ": the header gives the number of words: 1 expected, 2 found",
		binaryFile[:len(binaryFile)-3]:     ": the header gives the number of words: 2 expected, 1 found",
		cut[:len(cut)-4]:                   ": the file is cut short",
		"\x1f\x8bnonsense":                 ": the gzip header is damaged",
		"a,1,2\n":                          ":1: the file starts with neither",
		"1 99999999\n":                     ":1: the vectors have 99999999 dimensions",
		"2 2\na 1\nb 1 2\n":                ":2: the line has 2 fields; a word and 2 numbers expected",
		gloveFile + "b 1 2 3\n":            ":3: the line has 4 fields",
		"a 0,5 1\n":                        `:1: "0,5" is not a finite number`,
		"2 1\ra 1\rb 2\r":                  ":1: lines end in a bare carriage return",
		"a NaN 1\n":                        `:1: "NaN" is not a finite number`,
		"1 1\na \x00\x00\xc0\x7f":          `: word2vec: the vector of "a" has no finite length`,
		strings.Repeat("a", 3<<20):         ":1: the line is longer than",
	} {
		path := filepath.Join(t.TempDir(), "vectors")
		require.NoError(t, os.WriteFile(path, []byte(file), 0o600))
		_, err := word2vec.LoadVectors(path, 0)
		require.ErrorContains(t, err, path+want)
	}
	_, err := word2vec.LoadVectors("missing", 0)
	require.ErrorIs(t, err, os.ErrNotExist)
}

func FuzzReadVectors(f *testing.F) {
	f.Add(gloveFile)
	f.Add(binaryFile)
	f.Fuzz(func(t *testing.T, file string) {
		model, err := word2vec.ReadVectors(strings.NewReader(file), 0)
		var written bytes.Buffer
		if err != nil || model.WriteVectors(&written, word2vec.Text) != nil {
			return
		}
		again, err := word2vec.ReadVectors(&written, 0)
		require.NoError(t, err)
		require.Equal(t, model.Words(), again.Words())
		require.True(t, mat.Equal(model.Matrix(), again.Matrix()))
	})
}
