package parallel_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/parallel"
)

func TestAheadKeepsTheOrderAndStops(t *testing.T) {
	for _, workers := range []int{1, 2} {
		var next int
		var used []int
		fill := func(batch *int) bool { next++; *batch = next; return next <= 7 }
		require.NoError(t, parallel.Ahead(t.Context(), workers, fill, func(batch *int) { used = append(used, *batch) }))
		require.Equal(t, []int{1, 2, 3, 4, 5, 6, 7}, used)

		ctx, cancel := context.WithCancel(t.Context())
		uses := 0
		err := parallel.Ahead(ctx, workers, func(*int) bool { return true }, func(*int) { uses++; cancel() })
		require.ErrorIs(t, err, context.Canceled)
		require.Equal(t, 1, uses)
	}
}
