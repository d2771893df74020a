package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/methods"
)

func TestTheManualsCommandsRun(t *testing.T) {
	self, err := os.Executable()
	require.NoError(t, err)
	script := `svcmine() { "$0" "$@"; }; go() { :; }` + "\n" // Nothing is installed.
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(contents(t, "../../docs/cli.md"), -1) {
		script += block[1]
	}
	shell := exec.CommandContext(t.Context(), "sh", "-exc", script, self)
	shell.Dir, shell.Env = t.TempDir(), program(t).Env
	require.NoError(t, os.CopyFS(filepath.Join(shell.Dir, "sample"), os.DirFS("../../sample")))
	output, err := shell.CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.NotRegexp(t, "warning|Nothing matches", string(output))
	assert.Contains(t, string(output), `{"query":"q1","hits":[{`)
}

func TestTheManualSaysWhatEachMethodServes(t *testing.T) {
	_, section, _ := strings.Cut(contents(t, "../../docs/cli.md"), "\n## Methods")
	servedBy := func(name string) (commands []string) {
		row := regexp.MustCompile("(?m)^\\|[^|\n]*`" + name + "`[^|\n]*\\|([^|]*)").FindStringSubmatch(section)
		require.NotNil(t, row, name)
		return regexp.MustCompile(`\w+`).FindAllString(row[1], -1)
	}
	for _, method := range methods.Clusterers() {
		assert.Contains(t, servedBy(method.Name), "cluster")
	}
	for _, method := range methods.All()[1:] {
		assert.Equal(t, served(method), servedBy(method.Name), method.Name)
	}
}
