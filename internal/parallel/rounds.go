package parallel

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// Rounds calls do for each i in [0, n), round after round, and calls after alone
// at the end of each. It is for rounds so short that waking a goroutine for each
// would cost more than it gains.
//
// Each worker starts every round with the same items, whose data its core still
// holds, and only then takes those that others have not reached.
func Rounds(ctx context.Context, workers, rounds, n int, do func(round, i int), after func(round int)) error {
	var finished, open atomic.Int64  // Items finished in all, and the round under way.
	taken := make([]atomic.Int64, n) // For each item, the rounds in which it was taken.
	workers = min(Workers(workers), runtime.GOMAXPROCS(0), n)
	return For(ctx, workers, workers, func(_, worker int) error {
		for round := range rounds {
			for spins := 0; open.Load() < int64(round) && ctx.Err() == nil; spins++ {
				pause(spins)
			}
			for step := range n {
				if err := ctx.Err(); err != nil {
					return err
				}
				i := (worker*n/workers + step) % n
				if !taken[i].CompareAndSwap(int64(round), int64(round+1)) {
					continue
				}
				do(round, i)
				if finished.Add(1)%int64(n) == 0 {
					after(round)
					open.Add(1)
				}
			}
		}
		return nil
	})
}

// pause yields at first, and sleeps once the wait has proved long.
func pause(spins int) {
	if spins < 2000 {
		runtime.Gosched()
	} else {
		time.Sleep(50 * time.Microsecond)
	}
}
