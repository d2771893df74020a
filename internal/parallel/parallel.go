// Package parallel runs loops on several goroutines.
//
// Which worker gets which item varies from run to run. For repeatable results,
// an item's outcome must depend on its index alone; the worker number only
// selects scratch space.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers resolves a Config's Workers field: zero or less means every core.
// It bounds the worker numbers that [For] and [Ranges] pass on.
func Workers(requested int) int {
	const most = 1024 // Scratch space is allocated per worker.
	if requested <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(requested, most)
}

// For calls do for each i in [0, n), and stops early when ctx is cancelled or
// a call fails.
func For(ctx context.Context, workers, n int, do func(worker, i int) error) error {
	var next atomic.Int64
	work := func(ctx context.Context, worker int) error {
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return nil
			}
			if err := do(worker, i); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	workers = min(Workers(workers), n)
	if workers <= 1 {
		return work(ctx, 0)
	}
	group, ctx := errgroup.WithContext(ctx)
	for worker := range workers {
		group.Go(func() error { return work(ctx, worker) })
	}
	return group.Wait()
}

// Ranges is [For] over consecutive ranges of size items, the last one shorter.
// The ranges do not depend on workers, so lo/size numbers them repeatably.
func Ranges(ctx context.Context, workers, n, size int, do func(worker, lo, hi int) error) error {
	return For(ctx, workers, (n+size-1)/size, func(worker, i int) error {
		return do(worker, i*size, min((i+1)*size, n))
	})
}
