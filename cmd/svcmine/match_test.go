package main

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
)

// specFolder writes out the sample specs.
func specFolder(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, sample.Specs()))
	return dir
}

// matchedIDs returns the ids of each answer of svcmine match.
func matchedIDs(t *testing.T, args ...string) (ids [][]string) {
	t.Helper()
	for _, answer := range jsonLines[struct{ Hits []rank.Hit }](t, succeed(t, append([]string{"match", "--json"}, args...)...)) {
		ids = append(ids, rank.IDs(answer.Hits))
	}
	return ids
}

func TestMatchTakesFilesAndIDs(t *testing.T) {
	dir := specFolder(t)
	gateway := filepath.Join(dir, "sms", "gateway.wsdl")
	model := built(t, "--specs", dir, "--services", tempFile(t, "rows.csv", "id,name\nbare,Bare\nsms/textwire.yaml,Our SMS\n"))
	require.Equal(t, [][]string{{"sms/gateway.wsdl"}}, matchedIDs(t, model, gateway, "--min-score", "0.9"))
	require.Regexp(t, `1 +0\.\d+ +sms/textwire.yaml +Our SMS .*SendSms → POST /messages`, succeed(t, "match", model, "sms/gateway.wsdl", "--explain"))

	queries := filepath.Join(dir, "queries.jsonl")
	require.NoError(t, os.WriteFile(queries, fmt.Appendf(nil, `{"id": 1, "spec": %q}
		{"id": 2, "spec": "./weather/tools.json#get_alerts"}
		{"id": "shop/stations.wsdl"}
		{"id": 4, "spec": "bare"}`, gateway), 0o600))
	require.Equal(t, [][]string{{"sms/gateway.wsdl"}, {"weather/tools.json"}, {"shop/storefront.yaml"}, {}}, matchedIDs(t, model, "--queries", queries, "--top", "1"))

	fail(t, exitBadInput, "neither a file nor the id", "match", model, "gone#x")
	fail(t, exitBadInput, "it has SendSms, GetDeliveryStatus", "match", model, gateway+"#Send")
	fail(t, exitBadInput, "not well-formed", "match", model, tempFile(t, "bad.wsdl", "<a>"))
}

func TestMatchOperations(t *testing.T) {
	model := built(t, "--specs", specFolder(t), "--per-operation")
	require.Equal(t, [][]string{{"sms/textwire.yaml#POST /messages"}}, matchedIDs(t, model, "sms/gateway.wsdl#SendSms", "--top", "1"))
	fail(t, exitWrongCall, "needs --specs", "inspect", "--services", tempFile(t, "a.csv", "id\na\n"), "--per-operation")
	fail(t, exitBadInput, "no operation", "inspect", "--specs", tempFile(t, "a.json", `{"tools": []}`), "--per-operation")
}

func TestMatchMethods(t *testing.T) {
	dir := specFolder(t)
	for _, method := range []string{"wsdlkernel", "wsdlkernel-exact", "vsm", "spec-bm25", "tree-edit"} {
		model := built(t, "--specs", dir, "--method", method)
		require.Equal(t, [][]string{{"sms/textwire.yaml"}}, matchedIDs(t, model, "sms/gateway.wsdl", "--top", "1"), method)
		fail(t, exitBadInput, "cannot search", "search", model, "sms")
	}
	fail(t, exitBadInput, "cannot match", "match", built(t, "--specs", dir, "--method", "bm25"), "sms/gateway.wsdl")
	fail(t, exitWrongCall, "takes 3 numbers", "build", "--specs", dir, "--match-weights", "1,2", "-o", filepath.Join(dir, "m"))
}

func TestSpecFlags(t *testing.T) {
	dir := specFolder(t)
	for name, text := range map[string]string{
		"broken.yaml": "a: b: c", "pet.txt": "properties: {fur: {}}",
		"pets.yaml": "{swagger: '2.0', paths: {/: {get: {responses: {200: {schema: {$ref: 'https://example.com/?x=1'}}}}}}}",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	got := call(t, "inspect", "--json", "--specs", dir, "--spec-mirror", "https://example.com/?x=1=pet.txt")
	require.Zero(t, got.status)
	require.Contains(t, got.stderr, "broken.yaml:1: not valid YAML")
	require.Contains(t, got.stdout, `"operations":[{"name":"GET /","inputs":[],"outputs":["fur"]}]`)
	fail(t, exitWrongCall, "URL=PATH", "inspect", "--specs", dir, "--spec-mirror", "x")
	fail(t, exitBadInput, "not valid YAML", "inspect", "--specs", filepath.Join(dir, "broken.yaml"))
}

func TestEvaluateMatches(t *testing.T) {
	dir := specFolder(t)
	classes := tempFile(t, "o.owl", `<RDF><Class ID="A"><subClassOf resource="#B"/></Class></RDF>`)
	args := []string{"evaluate", "matches", "--specs", dir, "--qrels", filepath.Join(dir, "qrels.txt"), "--ontology", classes}
	results := jsonLines[matched](t, succeed(t, append(args, "--json")...))
	require.Len(t, results, 6)
	require.Equal(t, []float64{2, 8, 1}, []float64{results[1].Grade, float64(results[1].Queries), results[1].MAP.Mean})
	require.Regexp(t, `(?s)--match-weights 0\.\d+,.*--kernel-weights 0\.\d+,`, succeed(t, append(args, "--folds", "2")...))
	fail(t, exitWrongCall, `no method "bm25"; its methods are default, wsdlkernel`, append(args, "--method", "bm25")...)
	fail(t, exitWrongCall, "at least 2", append(args, "--folds", "1")...)

	qrels := tempFile(t, "qrels", "gateway.wsdl 0 sms/textwire.yaml 1\ngateway.wsdl 0 gone 1")
	got := call(t, "evaluate", "matches", "--specs", dir, "--qrels", qrels, "--query-specs", filepath.Join(dir, "sms"), "--method", "default")
	require.Contains(t, got.stderr, "1 judgments name services that are not")
	require.Contains(t, got.stdout, "0.500") // The query's copy in the folder has another id, and comes first.
}

func TestABatchGoesOnPastABadSpec(t *testing.T) {
	model := built(t, "--specs", specFolder(t))
	got := call(t, "match", model, "--json", "--top", "1", "--queries", tempFile(t, "q.jsonl", `{"id":"a","spec":"gone.wsdl"}
{"id":"b","spec":"sms/gateway.wsdl"}`))
	require.Equal(t, exitBadInput, got.status)
	require.Regexp(t, `^\{"query":"a","hits":\[\]\}\n\{"query":"b","hits":\[\{"id":"sms/textwire.yaml"`, got.stdout)
	require.Regexp(t, `q.jsonl:1: "gone.wsdl" is neither.*\n.*1 of 2 queries failed`, got.stderr)

	bare := built(t, tripFlags(t)...)
	fail(t, exitBadInput, "has no spec", "match", bare, "maps")
	fail(t, exitBadInput, "no service has a spec", "match", bare, "--queries", tempFile(t, "q.jsonl", fmt.Sprintf(`{"id":"a","spec":%q}`, "../../sample/specs/sms/gateway.wsdl")))
}
