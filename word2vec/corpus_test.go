package word2vec

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/random"
)

func TestNoiseFollowsTheThreeQuarterPower(t *testing.T) {
	table, rng, shares := newNoise([]int{256, 81, 16, 1}), random.New(1), make([]float64, 4)
	for range 100_000 {
		shares[table.draw(rng.Uint64())] += 1e-5
	}
	require.InDeltaSlice(t, []float64{0.64, 0.27, 0.08, 0.01}, shares, 0.005)
}

func TestSubsampling(t *testing.T) {
	c := &corpus{counts: []int{99, 1}}
	require.InDelta(t, 0.11, float64(c.survival(0.0099)[0])/math.MaxUint32, 1e-6)
	require.Equal(t, uint32(math.MaxUint32), c.survival(0.0099)[1])
	require.Equal(t, uint32(math.MaxUint32), c.survival(0)[0])
}

func TestLessonsStayInsideDocuments(t *testing.T) {
	c, err := readCorpus(t.Context(), slices.Values([][]string{{"a", "b", "rare", "c"}, {}, {"c"}, {"b", "a"}}), 2)
	require.NoError(t, err)
	require.Equal(t, []string{"a", "b", "c"}, c.words)
	for architecture, epoch := range map[Architecture][]int32{
		CBOW:     {1, 0, 0, 2, 1, 1, 2, 0, 1, 1, 0},
		SkipGram: {1, 0, 0, 1, 2, 1, 1, 2, 0, 1, 1, 0},
	} {
		p := newPlanner(c, Config{Architecture: architecture, Window: 1, Epochs: 2, Subsample: new(0.0)})
		var rows []int32
		for batch := (&kernel.Lessons{}); p.share() < 1; rows = append(rows, batch.Rows...) {
			p.fill(batch)
		}
		require.Equal(t, slices.Repeat(epoch, 2), rows)
	}
}
