package svcmine_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestReadmeShowsTheExample(t *testing.T) {
	snippet := regexp.MustCompile("(?s)```go\n(.*?)```").FindStringSubmatch(read(t, "README.md"))
	require.NotNil(t, snippet)
	squeeze := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	assert.Contains(t, squeeze(read(t, "example_test.go")), squeeze(snippet[1]))
}

func TestLinksLeadToFiles(t *testing.T) {
	link, links := regexp.MustCompile(`\]\(([^):#\s]+)(#[^)]*)?\)`), 0
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".md" {
			return err
		}
		prose := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").ReplaceAllString(read(t, path), "")
		for _, found := range link.FindAllStringSubmatch(prose, -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), found[1]))
			assert.NoError(t, err, "a link in %s", path)
			links++
		}
		return nil
	}))
	assert.Positive(t, links)
}
