package parallel_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/parallel"
)

func ExampleRanges() {
	squares := make([]int, 7)
	err := parallel.Ranges(context.Background(), 3, len(squares), 2, func(_, lo, hi int) error {
		for i := lo; i < hi; i++ {
			squares[i] += i * i
		}
		return nil
	})
	fmt.Println(squares, err)
	// Output: [0 1 4 9 16 25 36] <nil>
}

func TestForStopsEarly(t *testing.T) {
	const endless = 1 << 30
	for _, workers := range []int{0, 1, 4} {
		broken := errors.New("broken")
		err := parallel.For(t.Context(), workers, endless, func(_, i int) error {
			if i == 10 {
				return broken
			}
			return nil
		})
		require.ErrorIs(t, err, broken)

		ctx, cancel := context.WithCancel(t.Context())
		err = parallel.For(ctx, workers, endless, func(_, _ int) error {
			cancel()
			return nil
		})
		require.ErrorIs(t, err, context.Canceled)
	}
}
