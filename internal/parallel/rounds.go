package parallel

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

// Rounds calls do for each i in [0, n), round after round, and calls after alone
// at the end of each. It is a loop around [For], for rounds so short that waking
// a goroutine for each would cost more than it gains.
func Rounds(ctx context.Context, workers, rounds, n int, do func(round, i int), after func(round int)) error {
	var finished, open atomic.Int64 // Items finished in all, and the round under way.
	return For(ctx, min(Workers(workers), runtime.GOMAXPROCS(0), n), rounds*n, func(_, item int) error {
		round := item / n
		for spins := 0; open.Load() < int64(round); spins++ {
			if err := ctx.Err(); err != nil {
				return err
			}
			pause(spins)
		}
		do(round, item%n)
		if finished.Add(1)%int64(n) == 0 {
			after(round)
			open.Add(1)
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
