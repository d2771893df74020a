package discovery_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
)

func buildWith(ctx context.Context, plugins discovery.Plugins, lines ...string) (*discovery.Index, error) {
	cat, err := catalog.New(described(lines...), nil)
	if err != nil {
		return nil, err
	}
	return discovery.Build(ctx, cat, discovery.Config{Plugins: plugins})
}

func TestEmbeddingsFindWhatSharesNoWord(t *testing.T) {
	plugins := discovery.Plugins{Embedder: embedder(synonyms)}
	index, err := buildWith(t.Context(), plugins, "sky: forecast", "till: payment", "other: maps")
	require.NoError(t, err)
	hits := hitsFor(t, index, "umbrella", discovery.Options{Explain: true})
	require.Len(t, hits, 1)
	assert.Equal(t, "sky", hits[0].ID)
	assert.Equal(t, discovery.SignalMeaning, hits[0].Reasons[0].Signal)
	assert.Empty(t, search(t, index, "zzqx", 5))

	index = reloaded(t, with(t, index, discovery.Changes{Services: described("drops: rain"), RemoveServices: []string{"till"}}))
	_, err = index.Search(t.Context(), "umbrella", discovery.Options{})
	require.ErrorContains(t, err, "built with an Embedder")
	index = index.WithPlugins(plugins)
	assert.Empty(t, search(t, index, "money", 5))
	assert.Equal(t, []string{"drops"}, complete(t, index, 5, "sky"))
}

type brokenEmbedder struct{ err error }

func (b brokenEmbedder) Embed(context.Context, []string) ([][]float32, error) { return nil, b.err }

func TestFaultyEmbeddersAreReported(t *testing.T) {
	own := errors.New("the model is down")
	for _, c := range []struct {
		embedder discovery.Embedder
		want     error
	}{
		{brokenEmbedder{own}, own},
		{brokenEmbedder{}, fault.ErrShape},
		{embedder(func(s string) []float32 { return make([]float32, len(s)) }), fault.ErrShape},
		{embedder(func(string) []float32 { return nil }), fault.ErrShape},
		{embedder(func(string) []float32 { return []float32{float32(math.NaN())} }), fault.ErrValue},
	} {
		_, err := buildWith(t.Context(), discovery.Plugins{Embedder: c.embedder}, "a: rain", "b: a longer text")
		assert.ErrorIs(t, err, c.want)
	}
}

func TestACallersTokenizerIsNeededAgainAfterLoading(t *testing.T) {
	plugins := discovery.Plugins{Tokenizer: strings.Fields}
	index, err := buildWith(t.Context(), plugins, "plus: c++ compiler", "sharp: c# compiler")
	require.NoError(t, err)
	index = reloaded(t, index)
	_, err = index.With(t.Context(), discovery.Changes{})
	require.ErrorIs(t, err, fault.ErrUnsupported)
	assert.Equal(t, []string{"sharp"}, search(t, index.WithPlugins(plugins), "c#", 5))
}
