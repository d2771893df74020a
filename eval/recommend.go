package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/rank"
)

// Searcher ranks services for a need written in words. An error of kind
// [fault.ErrUnknown] counts as an empty answer.
type Searcher interface {
	Search(ctx context.Context, text string, opt rank.Options) ([]rank.Hit, error)
}

// Completer ranks the services that go with the given ones. An error of kind
// [fault.ErrUnknown] counts as an empty answer.
type Completer interface {
	Complete(ctx context.Context, given []string, opt rank.Options) ([]rank.Hit, error)
}

// Config holds the settings of a protocol. Its zero value works.
type Config struct {
	// Top is the length of list that is judged. Default 5.
	Top int
	// Seed selects the bootstrap's random stream.
	Seed uint64
	// Workers is the number of goroutines that call the method at once. Default: every core.
	Workers int
}

// Search asks for each held-out composition by its description alone. The
// services that it used are the relevant ones.
func Search(ctx context.Context, method Searcher, split Split, cfg Config) (*Result, error) {
	usable := func(c catalog.Composition) bool { return len(c.Services) > 0 && strings.TrimSpace(c.Description) != "" }
	return run(ctx, split, cfg, usable, "a description and a service", func(c catalog.Composition, opt rank.Options) ([]answer, error) {
		hits, err := method.Search(ctx, c.Description, opt)
		a, err := judge(hits, err, c.Services, opt)
		return []answer{a}, err
	})
}

// Complete gives each service of a held-out composition in turn. The
// composition's other services are the relevant ones. Measures are averaged
// within a composition first, so a large one counts no more than a small one.
func Complete(ctx context.Context, method Completer, split Split, cfg Config) (*Result, error) {
	usable := func(c catalog.Composition) bool { return len(c.Services) > 1 }
	return run(ctx, split, cfg, usable, "two services", func(c catalog.Composition, opt rank.Options) ([]answer, error) {
		answers := make([]answer, len(c.Services))
		for i, given := range c.Services {
			hits, err := method.Complete(ctx, []string{given}, opt)
			if answers[i], err = judge(hits, err, slices.Concat(c.Services[:i], c.Services[i+1:]), opt); err != nil {
				return nil, err
			}
		}
		return answers, nil
	})
}

func run(ctx context.Context, split Split, cfg Config, usable func(catalog.Composition) bool, needs string,
	ask func(catalog.Composition, rank.Options) ([]answer, error),
) (*Result, error) {
	if err := check.Setting("eval: Top", cfg.Top); err != nil {
		return nil, err
	}
	test := slices.DeleteFunc(slices.Clone(split.Test), func(c catalog.Composition) bool { return !usable(c) })
	if len(test) == 0 || split.Train == nil {
		return nil, fault.Errorf(fault.ErrEmpty, "eval: no held-out composition has %s", needs)
	}
	r := &Result{
		train:   split.Train,
		top:     cmp.Or(cfg.Top, 5),
		seed:    cfg.Seed,
		workers: cfg.Workers,
		skipped: len(split.Test) - len(test),
		answers: make([][]answer, len(test)),
	}
	err := parallel.For(ctx, cfg.Workers, len(test), func(_, i int) (err error) {
		if r.answers[i], err = ask(test[i], rank.Options{Top: r.top}); err != nil && ctx.Err() == nil {
			return fmt.Errorf("eval: composition %.80q: %w", test[i].ID, err)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// judge turns what a method returned into an answer, or into an error if it failed.
func judge(hits []rank.Hit, err error, relevant []string, opt rank.Options) (answer, error) {
	if failed(err) {
		return answer{}, err
	} else if err != nil {
		hits = nil
	}
	ranked := rank.IDs(hits[:min(len(hits), opt.Top)])
	return answer{ranked, relevant, metrics.Judge(ranked, relevant)}, nil
}

// failed reports whether a method's error is more than having no answer.
func failed(err error) bool { return err != nil && !errors.Is(err, fault.ErrUnknown) }
