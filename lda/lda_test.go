package lda_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/lda"
)

func TestRecoversPlantedTopics(t *testing.T) {
	for _, docs := range []int{100, 2000} {
		counts := planted.Corpus(5, docs, 30)
		model, err := lda.Fit(t.Context(), counts, lda.Config{Topics: 5, Sweeps: 60, Seed: 2})
		require.NoError(t, err)
		require.Equal(t, 5, planted.Recovered(model.TopicWords()), "%d documents", docs)
	}
}
