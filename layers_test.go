package svcmine_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/svcmine/svcmine/"

// layers lists the top folders of each layer, as the package comment does.
var layers = [][]string{
	{"catalog", "spec", "text", "sparse", "fault", "sample"},
	{"lda", "hdp", "topic", "word2vec", "fm", "mds", "cluster", "rank", "metrics"},
	{"secolda", "evolution", "ehdpfm", "wms", "picf", "group", "wsdlkernel", "matcher", "baseline"},
	{"discovery", "eval", "report", "cmd", "examples"},
}

func layerOf(pkg string) int {
	folder, _, _ := strings.Cut(pkg, "/")
	return slices.IndexFunc(layers, func(folders []string) bool { return slices.Contains(folders, folder) })
}

// dependencies returns all that each package compiles, with the module's own
// packages named from its root.
func dependencies(t *testing.T) map[string][]string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...").Output()
	require.NoError(t, err)
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		if strings.HasPrefix(line, module) {
			names := strings.Fields(strings.ReplaceAll(line, module, "./"))
			all[strings.TrimPrefix(names[0], "./")] = names[1:]
		}
	}
	return all
}

func TestDependencies(t *testing.T) {
	all := dependencies(t)

	// Dependencies are transitive, so an internal package cannot be a way round.
	t.Run("stay in their layer or an earlier one", func(t *testing.T) {
		for pkg, deps := range all {
			if strings.HasPrefix(pkg, "internal/") {
				continue
			}
			require.GreaterOrEqual(t, layerOf(pkg), 0, "%s is in no layer", pkg)
			for _, dep := range deps {
				if own, ok := strings.CutPrefix(dep, "./"); ok {
					assert.LessOrEqual(t, layerOf(own), layerOf(pkg), "%s compiles %s", pkg, own)
				}
			}
		}
	})

	t.Run("spare users what they do not ask for", func(t *testing.T) {
		heavy := []string{"./text/wordnet", "yaml", "gonum.org/v1/plot", "./baseline", "net/http", "testify"}
		for _, pkg := range []string{"catalog", "lda", "hdp", "fm", "mds", "discovery"} {
			require.NotEmpty(t, all[pkg])
			for _, dep := range all[pkg] {
				for _, part := range heavy {
					assert.NotContains(t, dep, part, "%s compiles it", pkg)
				}
			}
		}
	})
}
