package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	Model    string `arg:"" help:"A file made by svcmine build."`
	Queries  string `placeholder:"FILE" help:"Answer many queries: JSON Lines, each line with an id. The file - is standard input."`
	Top      int    `default:"10" help:"The most hits for each query."`
	Explain  bool   `help:"Say why each hit is there."`
	Encoding string `group:"Reading files" placeholder:"NAME" help:"The encoding of --queries, such as windows-1252 (default: UTF-8)."`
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
	model, method, err := methods.Load(f.Model)
	if err != nil {
		return none, err
	}
	answerer, ok := model.(Q)
	if !ok {
		return none, fault.Errorf(fault.ErrUnsupported, "%s: this model cannot %s, since its method serves only %s; build one without --method",
			f.Model, command, strings.Join(served(method), " and "))
	}
	f.names, _ = model.(namer)
	f.index, _ = model.(*discovery.Index)
	return answerer, nil
}

// served lists the commands that a method's models answer.
func served(method methods.Method) (commands []string) {
	if methods.Serves[eval.Searcher](method) {
		commands = append(commands, "search")
	}
	if methods.Serves[eval.Completer](method) {
		commands = append(commands, "complete")
	}
	if methods.Serves[eval.Matcher](method) {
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
	if f.Queries != "" {
		return f.answerBatch(ctx, con, key, func(q query) ([]rank.Hit, error) { return ask(q, opt) })
	}
	hits, err := ask(single, opt)
	if errors.Is(err, fault.ErrUnknown) {
		con.warn([]error{err})
	} else if err != nil {
		return err
	}
	return con.hits(single.ID, hits, f.names)
}

// answerBatch prints an answer for every query, even past one that fails.
func (f *askFlags) answerBatch(ctx context.Context, con *console, key string, ask func(query) ([]rank.Hit, error)) error {
	queries, err := interruptible(ctx, func() ([]query, error) { return readQueries(f.Queries, f.Encoding, key) })
	if err != nil {
		return err
	}
	var bar progress.Func
	if con.toFile { // Elsewhere the answers show the progress, and a bar would run into them.
		bar = con.progress("answering")
	}
	const batchSize = 256 // Answered together and printed in order, so memory stays flat.
	done, failed := 0, 0
	for batch := range slices.Chunk(queries, batchSize) {
		hits, errs := make([][]rank.Hit, len(batch)), make([]error, len(batch))
		err := parallel.For(ctx, 0, len(batch), func(_, i int) error {
			hits[i], errs[i] = ask(batch[i])
			return nil
		})
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		for i, q := range batch {
			placed := &fault.FileError{File: f.Queries, Line: q.line, Err: errs[i]}
			switch err := errs[i]; {
			case errors.Is(err, fault.ErrUnsupported), errors.Is(err, fault.ErrConfig):
				return err // The model or the call is at fault, so no query would do better.
			case errors.Is(err, fault.ErrUnknown):
				con.warn([]error{placed})
			case err != nil:
				con.notef("%v", placed)
				failed++
			}
			if !con.json {
				con.printf("\n%s", q.ID)
			}
			if err := con.hits(q.ID, hits[i], f.names); err != nil {
				return err
			}
		}
		done += len(batch)
		bar.Report(done, len(queries))
	}
	if failed > 0 {
		return fmt.Errorf("%d of %d queries failed, and have no hits", failed, len(queries))
	}
	return nil
}
