package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
)

type completeCmd struct {
	askFlags
	IDs []identifier `arg:"" optional:"" name:"id" sep:"none" help:"The services already chosen."`
}

func (c *completeCmd) Run(ctx context.Context, con *console) error {
	model, err := openModel[eval.Completer](&c.askFlags, len(c.IDs) > 0, "complete")
	if err != nil {
		return err
	}
	single := query{Services: c.IDs}
	single.ID = identifier(strings.Join(single.given(), " "))
	return c.answer(ctx, con, namerOf(model), single, func(q query, opt rank.Options) ([]rank.Hit, error) {
		return model.Complete(ctx, q.given(), opt)
	})
}

func (q query) given() []string {
	given := make([]string, len(q.Services))
	for i, id := range q.Services {
		given[i] = string(id)
	}
	return given
}
