package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/rank"
)

// askFlags are shared by the commands that put queries to a model.
type askFlags struct {
	Model   string `arg:"" help:"A file made by svcmine build."`
	Queries string `placeholder:"FILE" help:"Answer many queries: JSON Lines, each line with an id."`
	Top     int    `default:"10" help:"The most hits for each query."`
	Explain bool   `help:"Say why each hit is there."`
	filterFlags

	// These come from the open model, and are nil if it is not of their kind.
	names namer
	index *discovery.Index
}

// openModel checks the call, and loads a model that must answer questions of type Q.
func openModel[Q any](f *askFlags, hasQuery bool, command string) (Q, error) {
	var none Q
	switch {
	case hasQuery == (f.Queries != ""):
		return none, wrongCall("%s takes a model, and then either a query or --queries", command)
	case f.Top < 1:
		return none, wrongCall("--top must be at least 1")
	}
	model, _, err := methods.Load(f.Model)
	if err != nil {
		return none, err
	}
	answerer, ok := model.(Q)
	if !ok {
		return none, fault.Errorf(fault.ErrUnsupported, "%s: this model cannot %s, since its method serves only %s; build one without --method",
			f.Model, command, strings.Join(served(model), " and "))
	}
	f.names, _ = model.(namer)
	f.index, _ = model.(*discovery.Index)
	return answerer, nil
}

// served lists the commands that a model answers.
func served(model methods.Model) (commands []string) {
	if _, ok := model.(eval.Searcher); ok {
		commands = append(commands, "search")
	}
	if _, ok := model.(eval.Completer); ok {
		commands = append(commands, "complete")
	}
	if _, ok := model.(eval.Matcher); ok {
		commands = append(commands, "match")
	}
	return commands
}

// asker answers one query. An error of kind [fault.ErrUnknown] is only a warning, and may come with hits.
type asker func(query, rank.Options) ([]rank.Hit, error)

// answer prints the hits of each query in --queries, or of the one given. The key is that which ask reads.
func (f *askFlags) answer(ctx context.Context, con *console, key string, single query, ask asker) error {
	opt, err := f.options(con, f.index)
	if err != nil {
		return err
	}
	opt.Top, opt.Explain = f.Top, f.Explain
	if f.Queries == "" {
		hits, err := ask(single, opt)
		return f.printAnswer(con, single, hits, err)
	}
	queries, err := interruptible(ctx, func() ([]query, error) { return readQueries(f.Queries, key) })
	if err != nil {
		return err
	}
	var bar progress.Func
	if con.toFile { // Elsewhere the answers show the progress, and a bar would run into them.
		bar = con.progress("answering")
	}
	const batchSize = 256 // Answered together and printed in order, so memory stays flat.
	done := 0
	for batch := range slices.Chunk(queries, batchSize) {
		hits, errs := make([][]rank.Hit, len(batch)), make([]error, len(batch))
		err := parallel.For(ctx, 0, len(batch), func(_, i int) error {
			hits[i], errs[i] = ask(batch[i], opt)
			return nil
		})
		for i := 0; err == nil && i < len(batch); i++ {
			err = f.printAnswer(con, batch[i], hits[i], errs[i])
		}
		if err != nil {
			return err
		}
		done += len(batch)
		bar.Report(done, len(queries))
	}
	return nil
}

func (f *askFlags) printAnswer(con *console, q query, hits []rank.Hit, err error) error {
	if err != nil {
		err = &fault.FileError{File: f.Queries, Line: q.line, Err: err}
		if !errors.Is(err, fault.ErrUnknown) {
			return err
		}
		con.warn([]error{err})
	}
	if f.Queries != "" && !con.json {
		con.printf("\n%s", q.ID)
	}
	return con.hits(q.ID, hits, f.names)
}
