package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
)

type completeCmd struct {
	askFlags
	IDs []string `arg:"" optional:"" name:"id" sep:"none" help:"The services already chosen: ids, or with the default method also names."`
}

func (*completeCmd) Help() string {
	return `Each line of --queries has an "id" and a list of "services".

Examples:

	svcmine complete apis.model google-maps twitter --explain
	svcmine complete apis.model --queries chosen.jsonl --top 5 --json`
}

func (c *completeCmd) Run(ctx context.Context, con *console) error {
	model, err := openModel[eval.Completer](&c.askFlags, len(c.IDs) > 0, "complete")
	if err == nil && c.index != nil {
		err = requireKnown(ctx, c.index, c.IDs)
	}
	if err != nil {
		return err
	}
	return c.answer(ctx, con, "services", query{ID: strings.Join(c.IDs, " "), Services: c.IDs}, func(q query, opt rank.Options) ([]rank.Hit, error) {
		if len(q.Services) == 0 {
			return nil, fault.Errorf(fault.ErrUnknown, "the query has no services")
		}
		hits, err := model.Complete(ctx, q.Services, opt)
		// The index passes over a service that it lacks, which deserves a warning.
		for i := 0; err == nil && c.index != nil && i < len(q.Services); i++ {
			_, err = c.index.Find(q.Services[i])
		}
		return hits, err
	})
}
