package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestUpdate(t *testing.T) {
	model := built(t, tripFlags(t)...)
	got := call(t, "update", model, "--remove", "photos", "--remove", "photos", "--remove-composition", "shop",
		"--services", tempFile(t, "new.csv", "id,description\nblimp,Charters an airship\nlonely,Predicts the tides\n"),
		"--compositions", tempFile(t, "new-apps.csv", "id,services\ntour,blimp|Atlas Maps|zzqxw\n"))
	assert.Equal(t, "Records: 2 added, 1 replaced, 2 removed.\nSaved "+model+": 5 services, 3 compositions.\n", got.stdout)
	assert.Regexp(t, `warning: .*"tour".*"zzqxw"`, got.stderr)

	assert.Equal(t, []string{"blimp"}, found(t, "search", model, "airship"))
	assert.Equal(t, []string{"lonely"}, found(t, "search", model, "tides"))
	assert.Empty(t, found(t, "search", model, "weather"))
	assert.NotContains(t, found(t, "search", model, "Snap Photos of travel pictures"), "photos")
	assert.Equal(t, "blimp", found(t, "complete", model, "maps")[0])
}

func TestUpdateLeavesTheModelUnlessAskedAndAble(t *testing.T) {
	model := built(t, tripFlags(t)...)
	before, next := contents(t, model), filepath.Join(t.TempDir(), "next.model")
	assert.Contains(t, succeed(t, "update", model, "--remove", "lonely", "-o", next, "--json"), `"services":4,"compositions":3,"added":0,"replaced":0,"removed":1}`)
	assert.Empty(t, found(t, "search", next, "weather"))

	fail(t, exitWrongCall, "give --services", "update", model)
	fail(t, exitBadInput, `"zzqxw"`, "update", model, "--remove", "maps", "--remove", "zzqxw")
	fail(t, exitBadInput, "absent.csv", "update", model, "--remove", "maps", "--compositions", "absent.csv")
	assert.Zero(t, strings.Compare(before, contents(t, model)))
	fail(t, exitBadInput, "default method", "update", built(t, append(tripFlags(t), "--method", "bm25")...), "--remove", "maps")
}

func TestUpdateReplacesAllOfASpecsOperations(t *testing.T) {
	tools := func(names ...string) string {
		return `{"tools":[{"inputSchema":{},"description":"A tool","name":"` + strings.Join(names, `"},{"inputSchema":{},"description":"A tool","name":"`) + `"}]}`
	}
	file := tempFile(t, "a.json", tools("read", "erase"))
	model := built(t, "--specs", file, "--specs", tempFile(t, "b.json", tools("erase")), "--per-operation")

	require.NoError(t, os.WriteFile(file, []byte(tools("read", "write")), 0o600))
	assert.Contains(t, succeed(t, "update", model, "--specs", file), "1 added, 1 replaced, 1 removed")
	assert.ElementsMatch(t, []string{"a.json#read", "a.json#write", "b.json#erase"}, found(t, "search", model, "tool"))

	succeed(t, "update", model, "--remove", "a.json")
	assert.Equal(t, []string{"b.json#erase"}, found(t, "search", model, "tool"))
}

func TestUpdateFillsAModelThatItEmptied(t *testing.T) {
	services := tempFile(t, "services.csv", "id,description\nblimp,Charters an airship\n")
	model := built(t, "--services", services)
	assert.Contains(t, succeed(t, "update", model, "--remove", "blimp"), "0 services")
	succeed(t, "update", model, "--services", services)
	assert.Equal(t, []string{"blimp"}, found(t, "search", model, "airship"))
}
