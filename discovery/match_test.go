package discovery_test

import (
	"bytes"
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/loader"
	"github.com/svcmine/svcmine/spec/ontology"
)

func ExampleIndex_MatchService() {
	ctx := context.Background()
	read, _ := loader.LoadFS(ctx, sample.Specs(), loader.Config{})
	cat, _ := catalog.New(read.Services, nil)
	index, _ := discovery.Build(ctx, cat, discovery.Config{})

	hits, err := index.MatchService(ctx, "sms/gateway.wsdl", rank.Options{Top: 2})
	fmt.Println(rank.IDs(hits), err)
	// Output: [sms/textwire.yaml sms/tools.json] <nil>
}

func TestMatchSurvivesSavingAndCancelling(t *testing.T) {
	settings := discovery.Matching{Ontology: ontology.New(map[string][]string{"a": {"b"}}), Weights: matcher.Weights{Inputs: 1}}
	built, err := discovery.Build(t.Context(), matchtest.Sample(), discovery.Config{Matching: settings})
	require.NoError(t, err)
	var file bytes.Buffer
	_, err = built.WriteTo(&file)
	require.NoError(t, err)
	index, err := discovery.Read(&file)
	require.NoError(t, err)

	query := matchtest.Spec("sms/gateway.wsdl")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = index.Match(ctx, query, rank.Options{})
	require.ErrorIs(t, err, context.Canceled)

	alone, err := matcher.Fit(t.Context(), matchtest.Sample(), matcher.Config{Weights: settings.Weights})
	require.NoError(t, err)
	want, err := alone.Match(t.Context(), query, rank.Options{})
	require.NoError(t, err)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			got, err := index.Match(t.Context(), query, rank.Options{})
			if assert.NoError(t, err) {
				assert.Equal(t, want, got)
			}
		})
	}
	callers.Wait()
}

func TestMatchFollowsViewsAndUpdates(t *testing.T) {
	index, err := discovery.Build(t.Context(), matchtest.Sample(), discovery.Config{})
	require.NoError(t, err)
	best := func(x *discovery.Index) string {
		hits, err := x.MatchService(t.Context(), "SmsGateway", rank.Options{})
		require.NoError(t, err)
		return hits[0].ID
	}
	with := func(changes discovery.Changes) *discovery.Index {
		next, err := index.With(t.Context(), changes)
		require.NoError(t, err)
		return next
	}
	noYAML := index.Where(discovery.Filter{Keep: func(s catalog.Service) bool { return !strings.HasSuffix(s.ID, ".yaml") }})
	require.Equal(t, "sms/tools.json", best(noYAML))
	_, err = noYAML.MatchService(t.Context(), "sms/textwire.yaml", rank.Options{})
	require.ErrorIs(t, err, fault.ErrUnknown)

	require.Equal(t, "sms/tools.json", best(with(discovery.Changes{RemoveServices: []string{"sms/textwire.yaml"}})))
	require.Equal(t, "copy", best(with(discovery.Changes{Services: []catalog.Service{{ID: "copy", Spec: matchtest.Spec("sms/gateway.wsdl")}}})))
	bare := with(discovery.Changes{Services: []catalog.Service{{ID: "sms/textwire.yaml"}}})
	require.Equal(t, "sms/tools.json", best(bare))
	_, err = bare.MatchService(t.Context(), "sms/textwire.yaml", rank.Options{})
	require.ErrorIs(t, err, fault.ErrUnknown)
	require.Equal(t, "sms/textwire.yaml", best(index))
}

func TestMatchNeedsSpecsAndSoundWeights(t *testing.T) {
	index, err := discovery.Build(t.Context(), nil, discovery.Config{})
	require.NoError(t, err)
	_, err = index.Match(t.Context(), matchtest.Spec("sms/gateway.wsdl"), rank.Options{})
	require.ErrorIs(t, err, fault.ErrUnsupported)
	_, err = discovery.Build(t.Context(), nil, discovery.Config{Matching: discovery.Matching{Weights: matcher.Weights{Words: -1}}})
	require.ErrorIs(t, err, fault.ErrConfig)
}
