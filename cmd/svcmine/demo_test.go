package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDemo(t *testing.T) {
	assert.Regexp(t, `(?s)model-written.*Which services fit.*WHY.*songkick.*What goes with.*WHY.*your own files.*svcmine build`, succeed(t, "demo"))
	answers := jsonLines[answer](t, succeed(t, "demo", "--json"))
	require.Len(t, answers, 2)
	for _, a := range answers {
		assert.Len(t, a.Hits, 5)
		for _, hit := range a.Hits {
			assert.NotEmpty(t, hit.Reasons, hit.ID)
		}
	}
}
