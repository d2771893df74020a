package main

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/spec/loader"
)

// liveRows times an index of 5,000 operations as a product uses it.
func liveRows() []row {
	return []row{
		{name: "search/live/p99", quality: "updates", ours: timeLiveQueries},
		{name: "search/live/add100", ours: timeAdding},
	}
}

const (
	liveSize  = 5000
	liveBatch = 100
)

// liveIndex returns an index of operations drawn from the OpenAPI documents, and others that it lacks.
func (t *trial) liveIndex() (*discovery.Index, []catalog.Service, error) {
	read, err := loader.Load(t.ctx, []string{t.data("openapi")}, loader.Config{})
	if err != nil {
		return nil, nil, err
	}
	distinct := loader.PerOperation(read.Services)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(distinct), func(i, j int) { distinct[i], distinct[j] = distinct[j], distinct[i] })
	size := liveSize * t.scale
	operations := make([]catalog.Service, size+10*liveBatch)
	for i := range operations {
		operations[i] = distinct[i%len(distinct)]
		operations[i].ID += fmt.Sprint("/", i/len(distinct))
	}
	cat, err := catalog.New(operations[:size], nil)
	if err != nil {
		return nil, nil, err
	}
	index, err := discovery.Build(t.ctx, cat, discovery.Config{})
	return index, operations[size:], err
}

func timeAdding(t *trial) error {
	index, spare, err := t.liveIndex()
	if err != nil {
		return err
	}
	batches := slices.Collect(slices.Chunk(spare, liveBatch))
	t.Seconds, err = slowest(1, len(batches), func(i int) (err error) {
		index, err = index.With(t.ctx, discovery.Changes{Services: batches[i]})
		return err
	})
	return err
}

// timeLiveQueries asks, through a predicate that passes half the operations,
// while a hundred of them are replaced ten times a second.
func timeLiveQueries(t *trial) error {
	index, spare, err := t.liveIndex()
	if err != nil {
		return err
	}
	var current atomic.Pointer[discovery.Index]
	current.Store(index)
	ctx, stop := context.WithCancel(t.ctx)
	var updater errgroup.Group
	updater.Go(func() error {
		for n := 0; ctx.Err() == nil; n++ {
			time.Sleep(100 * time.Millisecond)
			next, err := current.Load().With(t.ctx, discovery.Changes{Services: spare[n%10*liveBatch:][:liveBatch]})
			if err != nil {
				return err
			}
			current.Store(next)
			t.Quality++
		}
		return nil
	})
	permitted := discovery.Filter{Keep: func(s catalog.Service) bool { return crc32.ChecksumIEEE([]byte(s.ID))%2 == 0 }}
	seconds, err := slowest(0.99, 20_000/t.scale, func(i int) error {
		s := spare[i%len(spare)]
		_, err := current.Load().Where(permitted).Search(t.ctx, s.Name+" "+s.Description[:min(len(s.Description), 200)], discovery.Options{})
		return err
	})
	stop()
	err = errors.Join(err, updater.Wait())
	t.Seconds = seconds
	return err
}

// slowest makes so many calls, and returns a quantile of their seconds.
func slowest(quantile float64, calls int, call func(i int) error) (float64, error) {
	seconds := make([]float64, calls)
	for i := range seconds {
		start := time.Now()
		if err := call(i); err != nil {
			return 0, err
		}
		seconds[i] = time.Since(start).Seconds()
	}
	slices.Sort(seconds)
	return seconds[int(quantile*float64(calls-1))], nil
}
