package parallel_test

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/parallel"
)

func TestRoundsDoNotOverlap(t *testing.T) {
	steps, ended := make([]int, 5), 0
	require.NoError(t, parallel.Rounds(t.Context(), 4, 200, len(steps), func(round, i int) {
		assert.Equal(t, ended, round)
		steps[i]++
	}, func(round int) {
		assert.Equal(t, slices.Repeat([]int{round + 1}, len(steps)), steps)
		ended++
	}))
	require.Equal(t, 200, ended)
}

func TestRoundsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := parallel.Rounds(ctx, 4, 1000, 4, func(int, int) {}, func(round int) {
		assert.Zero(t, round)
		cancel()
	})
	require.ErrorIs(t, err, context.Canceled)
}
