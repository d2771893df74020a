package parallel

import (
	"context"
	"sync"
)

// Ahead fills batches and uses them, in one order, until fill reports that it
// had nothing left. With a second worker, fill runs a few batches ahead, while
// use stays on the caller's goroutine and so keeps its cache. Batches are reused.
func Ahead[T any](ctx context.Context, workers int, fill func(batch *T) bool, use func(batch *T)) error {
	if Workers(workers) == 1 {
		for batch := new(T); ctx.Err() == nil && fill(batch); {
			use(batch)
		}
		return ctx.Err()
	}
	const batches = 3
	empty, full := make(chan *T, batches), make(chan *T, batches)
	for range batches {
		empty <- new(T)
	}
	var filler sync.WaitGroup
	defer filler.Wait()
	defer close(empty)
	filler.Go(func() {
		defer close(full)
		for batch := range empty {
			if !fill(batch) {
				return
			}
			full <- batch
		}
	})
	for batch := range full {
		if ctx.Err() != nil {
			break
		}
		use(batch)
		empty <- batch
	}
	return ctx.Err()
}
