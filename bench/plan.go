package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
)

// plan says how rows are timed.
type plan struct {
	threads int // Zero means 1 and 2.
	repeats int
	alone   bool
}

// print times the rows and prints each line as soon as it is known. A row that
// fails does not stop the others.
func (p plan) print(ctx context.Context, w io.Writer, rows []row) error {
	out := &markdown{w: w}
	out.printf("%s, %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	var errs []error
	for _, r := range rows {
		if len(r.peers) > 0 && ctx.Err() == nil {
			errs = append(errs, p.compare(ctx, out, r))
		}
	}
	for _, r := range rows {
		if len(r.peers) == 0 && ctx.Err() == nil {
			errs = append(errs, p.grow(ctx, out, r))
		}
	}
	return errors.Join(append(errs, out.err, ctx.Err())...)
}

// compare times a row beside its peers.
func (p plan) compare(ctx context.Context, out *markdown, r row) error {
	return prepared(ctx, r, 1, func(j job) error {
		for _, j.Threads = range p.threadCounts(r) {
			j.Step = stepOurs
			ours, err := p.fastest(ctx, j)
			if err != nil {
				return err
			}
			for j.Step = range r.peers {
				theirs := result{reading: reading{Absent: true}}
				if !p.alone {
					if theirs, err = p.fastest(ctx, j); err != nil {
						return err
					}
				}
				out.comparison(r, j.Threads, ours, r.peers[j.Step].name, theirs)
			}
		}
		return nil
	})
}

// grow times a row at its usual size and at ten times it.
func (p plan) grow(ctx context.Context, out *markdown, r row) error {
	return prepared(ctx, r, 1, func(usual job) error {
		return prepared(ctx, r, 10, func(tenfold job) error {
			for _, threads := range p.threadCounts(r) {
				usual.Threads, tenfold.Threads = threads, threads
				small, err := p.fastest(ctx, usual)
				if err != nil {
					return err
				}
				large, err := p.fastest(ctx, tenfold)
				if err != nil {
					return err
				}
				out.growth(r, threads, small, large)
			}
			return nil
		})
	})
}

// prepared calls use with our job for the row, once its scratch folder is filled.
func prepared(ctx context.Context, r row, scale int, use func(job) error) (err error) {
	j := job{Row: r.name, Step: stepPrepare, Threads: runtime.NumCPU(), Scale: scale}
	if j.Dir, err = os.MkdirTemp("", "svcmine-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(j.Dir)) }()
	if r.prepare != nil {
		if _, err := j.spawn(ctx); err != nil {
			return fmt.Errorf("preparing %w", err)
		}
	}
	j.Step = stepOurs
	return use(j)
}

func (p plan) threadCounts(r row) []int {
	switch {
	case r.serial:
		return []int{1}
	case p.threads > 0:
		return []int{p.threads}
	}
	return []int{1, 2}
}

func (p plan) fastest(ctx context.Context, j job) (best result, err error) {
	for i := range max(p.repeats, 1) {
		r, err := j.spawn(ctx)
		if err != nil {
			return r, err
		}
		if i == 0 || r.Seconds < best.Seconds {
			best = r
		}
	}
	return best, nil
}
