package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/methods"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestBuildReports(t *testing.T) {
	model := filepath.Join(t.TempDir(), "m")
	args := append(tripFlags(t), "-o", model)
	assert.Equal(t, outcome{0, "Saved " + model + ": 5 services, 3 compositions.\n", ""}, call(t, append([]string{"build"}, args...)...))
	assert.JSONEq(t, fmt.Sprintf(`{"model":%q,"services":5,"compositions":3}`, model), succeed(t, append([]string{"--json", "build"}, args...)...))
	fail(t, 0, "warning: --topics has no effect with --method default", append([]string{"build", "--topics", "5"}, args...)...)
}

func TestBuildIsRepeatableWhateverTheWorkers(t *testing.T) {
	with := func(workers string) string {
		return contents(t, built(t, "--services", sampleServices, "--compositions", sampleCompositions, "--seed", "7", "--workers", workers))
	}
	assert.Zero(t, strings.Compare(with("1"), with("4")))
}

func TestBuildFromCompositionsAlone(t *testing.T) {
	model := built(t, "--compositions", tempFile(t, "log.csv", "app,service\ntaxi,maps\ntaxi,sms\n"))
	assert.Equal(t, []string{"sms"}, found(t, "complete", model, "maps"))
}

func TestAFailedBuildLosesNothing(t *testing.T) {
	services, model := tempFile(t, "services.csv", "id,name\na,One\na,Two\n"), tempFile(t, "old.model", "old")
	fail(t, exitBadInput, "services.csv:3", "build", "--services", services, "-o", model)
	fail(t, exitWrongCall, `no method "magic"`, "build", "--services", services, "--method", "magic", "-o", model)
	assert.Equal(t, "old", contents(t, model))

	// These are refused before the catalogue is read.
	fail(t, exitWrongCall, "is an input", "build", "--services", services, "-o", services)
	fail(t, exitBadInput, "its folder does not exist", "build", "--services", services, "-o", filepath.Join(t.TempDir(), "absent", "m"))
	fail(t, exitBadInput, "this is a folder", "build", "--services", services, "-o", t.TempDir())
}

func TestBuildSaysWhatItLeavesOut(t *testing.T) {
	model := filepath.Join(t.TempDir(), "m")
	classes := filepath.Dir(tempFile(t, "good.owl", `<RDF><Class ID="A"><subClassOf resource="#B"/></Class></RDF>`))
	require.NoError(t, os.WriteFile(filepath.Join(classes, "bad.owl"), []byte("<RDF"), 0o600))
	args := []string{"build", "--specs", "../../sample/specs/sms", "--ontology", classes, "-o", model}
	fail(t, 0, "bad.owl", args...)
	fail(t, 0, "--ontology has no effect with --method wsdlkernel", append(args, "--method", "wsdlkernel")...)
	fail(t, exitWrongCall, "--services takes one file, and is given twice (see svcmine build --help)", "build", "--services", "a", "--services", "b", "-o", model)
}

func TestEverySettingBelongsToAMethod(t *testing.T) {
	var flags, taken []string
	for _, flag := range kong.Must(&methods.Settings{}).Model.Flags {
		if flag.Group != nil {
			flags = append(flags, flag.Name)
		}
	}
	for _, method := range methods.All() {
		taken = append(taken, method.Flags...)
	}
	slices.Sort(taken)
	assert.ElementsMatch(t, flags, slices.Compact(taken))
}
