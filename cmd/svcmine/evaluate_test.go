package main

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEvaluateAgainstAWorkedCase(t *testing.T) {
	// Popularity ranks maps, then sms. So the first request is answered in first place,
	// the second in second, and the third not at all. No file has ids, and none may clash.
	args := []string{"evaluate", "--task", "search,search", "--method", "popularity,bm25,cooccurrence", "--top", "2",
		"--services", tempFile(t, "services.csv", "name,description\nmaps,roads\nsms,texts\nfax,paper\n"),
		"--compositions", tempFile(t, "train.csv", "description,services\na taxi,maps|sms\na walk,maps\n"),
		"--test", tempFile(t, "test.csv", "description,services\nroads,maps\ntexts,sms\npaper,fax\n,maps\n"),
	}
	rows := jsonLines[measured](t, succeed(t, append(args, "--json")...))
	require.Len(t, rows, 2)
	popular := (1 + 1/math.Log2(3)) / 3
	assert.InDelta(t, popular, rows[0].NDCG.Mean, 1e-9)
	assert.Nil(t, rows[0].Gain)
	assert.Equal(t, "bm25", rows[1].Method)
	assert.InDelta(t, 1-popular, rows[1].Gain.Mean, 1e-9)

	got := call(t, args...)
	assert.Regexp(t, `^search: top 2, 3 held-out compositions \(1 more.*\nMETHOD.*\npopularity +0\.544 .* 2/2 +0/1 .*\nbm25 +1\.000 .*\+0\.456`, got.stdout)
	assert.Equal(t, "svcmine: cooccurrence is left out: it cannot search\n", got.stderr)
}

func TestEvaluateSplits(t *testing.T) {
	with := func(flags ...string) string {
		return succeed(t, append([]string{"evaluate", "--services", sampleServices, "--compositions", sampleCompositions}, flags...)...)
	}
	assert.Regexp(t, `(?s)^search: top 5.*default.*bm25.*popularity.*complete: top 5.*default.*popularity.*cooccurrence`, with())
	first := with("--method", "bm25", "--seed", "1")
	assert.Equal(t, first, with("--method", "bm25", "--seed", "1", "--workers", "1"))
	assert.NotEqual(t, first, with("--method", "bm25", "--seed", "2"))
	assert.Regexp(t, `, 1[56]\d held-out`, with("--method", "bm25", "--split", "time", "--share", "0.5"))
}

func TestEvaluateSaysWhatItCannotMeasure(t *testing.T) {
	undated := tempFile(t, "apps.csv", "id,services\na,maps|sms\nb,maps|sms\nc,maps|pay\n")
	got := call(t, "evaluate", "--compositions", undated, "--share", "0.4")
	assert.Zero(t, got.status)
	assert.Contains(t, got.stderr, "search cannot be measured")
	assert.Contains(t, got.stdout, "complete: top 5")

	fail(t, exitBadInput, "nothing could be measured", "evaluate", "--compositions", undated, "--share", "0.4", "--task", "search")
	fail(t, exitBadInput, "date", "evaluate", "--compositions", undated, "--split", "time")
	fail(t, exitWrongCall, "give --compositions", "evaluate", "--services", sampleServices)
	fail(t, exitWrongCall, "between 0 and 1", "evaluate", "--compositions", undated, "--share", "2")
	fail(t, exitWrongCall, "--top", "evaluate", "--compositions", undated, "--top", "0")
	fail(t, exitWrongCall, `no method "magic"`, "evaluate", "--compositions", undated, "--method", "magic")
	fail(t, exitWrongCall, "none of the methods can search", "evaluate", "--compositions", undated, "--task", "search", "--method", "secolda")
}
