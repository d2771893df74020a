package main

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/rank"
)

type searchCmd struct {
	askFlags
	filterFlags
	Text []string `arg:"" optional:"" help:"The need, in words."`
	With []string `sep:"none" placeholder:"ID" help:"A service already chosen, by id or name."`
}

func (*searchCmd) Help() string {
	return `Each line of --queries has an "id" and a "description".

Examples:

	svcmine search apis.model "show nearby concerts on a map" --explain
	svcmine search apis.model "text the customer" --with stripe --category Messaging
	svcmine search apis.model --queries requests.jsonl --top 5 --json`
}

func (c *searchCmd) Run(ctx context.Context, con *console) error {
	model, err := openModel[eval.Searcher](&c.askFlags, len(c.Text) > 0, "search")
	if err != nil {
		return err
	}
	model, index, err := filtered(c.filterFlags, model)
	if err != nil {
		return err
	}
	ask := func(q query, opt rank.Options) ([]rank.Hit, error) { return model.Search(ctx, q.Description, opt) }
	if len(c.With) > 0 {
		if index == nil {
			return needsDefault("--with")
		}
		if err := requireKnown(index, c.With); err != nil {
			return err
		}
		ask = func(q query, opt rank.Options) ([]rank.Hit, error) {
			return model.(*discovery.Index).Recommend(ctx, discovery.Query{Text: q.Description, Chosen: c.With}, opt)
		}
	}
	text := strings.Join(c.Text, " ")
	return c.answer(ctx, con, namerOf(model), "description", query{ID: text, Description: text}, ask)
}
