package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
)

type completeCmd struct {
	askFlags
	filterFlags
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
	if err != nil {
		return err
	}
	model, index, err := filtered(c.filterFlags, model)
	if err == nil && index != nil {
		err = requireKnown(index, c.IDs)
	}
	if err != nil {
		return err
	}
	single := query{ID: strings.Join(c.IDs, " "), Services: c.IDs}
	return c.answer(ctx, con, namerOf(model), "services", single, func(q query, opt rank.Options) ([]rank.Hit, error) {
		return model.Complete(ctx, q.Services, opt)
	})
}
