package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestInspectPrintsTheCataloguesOwnForm(t *testing.T) {
	args := []string{"inspect",
		"--services", tempFile(t, "services.csv", "Title;Blurb;Keywords;Category;Date\nMaps;Roads & <b>paths</b>;geo, travel;Mapping;02/01/2020\nSMS;;;;\n"),
		"--compositions", tempFile(t, "apps.json", `[{"id":7,"apis":["maps","SMS","Fax"]}]`),
		"--service-column", "description=Blurb",
	}
	fail(t, exitBadInput, "--date-order", args...)
	args = append(args, "--date-order", "dmy")

	got := call(t, append(args, "--json")...)
	assert.Zero(t, got.status)
	assert.Equal(t, []string{
		`{"id":"Maps","name":"Maps","description":"Roads & <b>paths</b>","tags":["geo","travel"],"category":"Mapping","published":"2020-01-02"}`,
		`{"id":"SMS","name":"SMS"}`,
		`{"id":"7","services":["Maps","SMS","Fax"]}`,
		"",
	}, strings.Split(got.stdout, "\n"))
	assert.Regexp(t, `^svcmine: warning: .*apps.json:1: .*"Fax".*\n$`, got.stderr)

	assert.Regexp(t, `(?s)^2 services\n.*name +2 +Maps +SMS\n.*published +1 +2020-01-02\n.*1 composition.*services +1 +Maps, SMS, Fax`, succeed(t, args...))
	fail(t, exitWrongCall, "colour", append(args, "--service-column", "colour=Blurb")...)
}

func TestInspectPrintsOnlyWhatFilesHold(t *testing.T) {
	const record = `{"id":"taxi","services":["maps","sms"]}` + "\n"
	assert.JSONEq(t, record, succeed(t, "inspect", "--json", "--compositions", tempFile(t, "apps.jsonl", record)))
}

func TestInspectListsTheOperationsOfSpecs(t *testing.T) {
	spec := tempFile(t, "pets.yaml", `openapi: 3.0.0
info: {title: Pets, version: "1"}
paths:
  /pets:
    get:
      parameters: [{name: limit, in: query, schema: {type: integer}}]
      responses:
        200:
          content: {application/json: {schema: {properties: {owner: {properties: {city: {type: string}}}}}}}
`)
	const operations = `"operations":[{"name":"GET /pets","inputs":["limit"],"outputs":["owner","city"]}]}` + "\n"
	whole, single := succeed(t, "inspect", "--json", "--specs", spec), succeed(t, "inspect", "--json", "--specs", spec, "--per-operation")
	assert.JSONEq(t, `{"id":"pets.yaml","name":"Pets",`+operations, whole)
	assert.JSONEq(t, `{"id":"pets.yaml#GET /pets","name":"GET /pets",`+operations, single)
}
