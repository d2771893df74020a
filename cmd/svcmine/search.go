package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
)

type searchCmd struct {
	askFlags
	Text []string `arg:"" optional:"" help:"The need, in words."`
}

func (c *searchCmd) Run(ctx context.Context, con *console) error {
	model, err := openModel[eval.Searcher](&c.askFlags, len(c.Text) > 0, "search")
	if err != nil {
		return err
	}
	text := strings.Join(c.Text, " ")
	return c.answer(ctx, con, namerOf(model), query{ID: identifier(text), Description: text}, func(q query, opt rank.Options) ([]rank.Hit, error) {
		return model.Search(ctx, q.Description, opt)
	})
}
