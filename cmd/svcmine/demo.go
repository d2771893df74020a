package main

import (
	"context"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/sample"
)

type demoCmd struct{}

func (*demoCmd) Help() string {
	return `Examples:

	svcmine demo
	svcmine demo --json`
}

func (*demoCmd) Run(ctx context.Context, con *console) error {
	cat := sample.Catalog()
	index, err := discovery.Build(ctx, cat, discovery.Config{})
	if err != nil {
		return err
	}
	say := con.printf
	if con.json {
		say = func(string, ...any) {}
	}
	say("%s\nIt has %d services and %d compositions.", sample.Notice, len(cat.Services()), len(cat.Compositions()))
	const need, chosen = "show concerts on a map", "stripe"
	for _, step := range []struct {
		heading, subject string
		query            discovery.Query
	}{
		{"\nWhich services fit %q?", need, discovery.Query{Text: need}},
		{"\nWhat goes with %q?", chosen, discovery.Query{Chosen: []string{chosen}}},
	} {
		hits, err := index.Recommend(ctx, step.query, discovery.Options{Top: 5, Explain: true})
		if err != nil {
			return err
		}
		say(step.heading, step.subject)
		if err := con.hits(step.subject, hits, nil); err != nil {
			return err
		}
	}
	say(`
Now with your own files, in CSV, TSV, JSON or JSON Lines. Services need a name and
a description; compositions, which are optional, list the services that they use.

  svcmine inspect --services services.csv --compositions mashups.csv
  svcmine build --services services.csv --compositions mashups.csv -o my.model
  svcmine search my.model "what you need" --explain
  svcmine complete my.model SERVICE`)
	return nil
}
