package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
)

type searchCmd struct {
	askFlags
	Text []string `arg:"" optional:"" help:"The need, in words."`
	With []string `sep:"none" placeholder:"ID" help:"A service already chosen, by id or name. It may repeat."`
}

func (*searchCmd) Help() string {
	return `Each line of --queries has an "id" and a "description".

Examples:

	svcmine search apis.model "show concerts on a map" --explain
	svcmine search apis.model "text the customer" --with stripe --category Messaging
	svcmine search apis.model --queries requests.jsonl --top 5 --json`
}

func (c *searchCmd) Run(ctx context.Context, con *console) error {
	model, err := openModel[eval.Searcher](&c.askFlags, len(c.Text) > 0, "search")
	if err != nil {
		return err
	}
	if len(c.With) > 0 && c.index == nil {
		return needsDefault("--with")
	}
	if err := requireKnown(ctx, c.index, c.With); err != nil {
		return err
	}
	text := strings.Join(c.Text, " ")
	return c.answer(ctx, con, "description", query{ID: text, Description: text}, func(q query, opt rank.Options) ([]rank.Hit, error) {
		switch {
		case len(c.With) > 0:
			return c.index.Recommend(ctx, discovery.Query{Text: q.Description, Chosen: c.With}, opt)
		case strings.TrimSpace(q.Description) == "":
			return nil, fault.Errorf(fault.ErrUnknown, "the query has no description")
		}
		return model.Search(ctx, q.Description, opt)
	})
}
