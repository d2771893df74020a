// This example follows the EDC-SeCo-LDA paper: from compositions to the patterns
// in them, how those evolved, and what they recommend.
//
//	go run ./examples/edc-seco-lda [-services FILE] [-compositions FILE] [-topics N] [-given ID]
package main

import (
	"context"
	"fmt"
	"time"

	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/report/chart"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	count := nb.Flags.Int("topics", 12, "the number of topics; the paper has 35, for 6,000 compositions")
	given := nb.Flags.String("given", "", "the service to find partners for (default: the most used)")
	cat, err := nb.Start()
	if err != nil {
		return err
	}

	nb.Step("Find the patterns of composition",
		"Each service becomes a document whose words are the services it was composed with. The topics of those documents are the patterns.")
	model, err := evolution.Fit(ctx, cat, evolution.Config{Topics: *count, Alpha: 1, Reruns: 4, Seed: 1})
	if err != nil {
		return err
	}
	topics := model.Topics()
	rows := [][]string{{"topic", "importance", "leading services"}}
	for _, t := range topics {
		rows = append(rows, []string{fmt.Sprint(t.ID), fmt.Sprintf("%.1f%%", 100*t.Importance), t.Name})
	}
	nb.Table(rows)

	nb.Step("Link them",
		"A topic depends on another when its services are often composed with that one's. An edge that four more seeds rarely find again is noise.")
	rows = [][]string{{"parent", "child", "dependency", "recurs"}}
	for _, e := range model.Edges() {
		rows = append(rows, []string{topics[e.From].Name, topics[e.To].Name, fmt.Sprintf("%.2f", e.Weight), fmt.Sprintf("%.0f%%", 100**e.Recurrence)})
	}
	nb.Table(rows)
	for _, p := range model.Patterns() {
		if p.Kind != evolution.Arise {
			nb.Printf("%s: %v to %v\n", p.Kind, p.From, p.To)
		}
	}

	nb.Step("Place them in time", "A topic is strong on the days when its services were used. A steep curve marks its heyday.")
	if !model.Dated() {
		nb.Printf("The compositions have no dates.\n")
	} else if err := plot(nb, model); err != nil {
		return err
	}

	nb.Step("Recommend partners",
		"Compensation takes from each topic what it inherited. `svcmine evaluate compensation` measures whether that helps on your data.")
	service, err := choose(ctx, cat, *given)
	if err != nil {
		return err
	}
	plain, err := model.SeCo().Complete(ctx, []string{service}, rank.Options{Top: 5})
	if err != nil {
		return err
	}
	nb.Printf("With %s, by SeCo-LDA:\n", service)
	nb.Hits(cat, plain)
	compensated, err := model.Complete(ctx, []string{service}, rank.Options{Top: 5})
	if err != nil {
		return err
	}
	nb.Printf("After importance-based compensation:\n")
	nb.Hits(cat, compensated)
	return nil
}

func plot(nb *notebook.Notebook, model *evolution.Model) error {
	year := func(t time.Time) float64 { return float64(t.Year()) + float64(t.YearDay()-1)/366 }
	lines, graph := chart.Lines{Title: "Temporal strength", X: "year", Y: "share so far"}, chart.Graph{Title: "Topic evolution"}
	for _, t := range model.Topics() {
		strength, err := model.Strength(t.ID)
		if err != nil {
			return err
		}
		series := chart.Series{Name: t.Name, Y: strength.Cumulative}
		for _, day := range strength.Days {
			series.X = append(series.X, year(day))
		}
		lines.Series = append(lines.Series, series)
		graph.Nodes = append(graph.Nodes, chart.Node{Label: t.Name, Time: year(t.Time), Weight: t.Importance})
	}
	for _, e := range model.Edges() {
		graph.Edges = append(graph.Edges, chart.Edge{From: e.From, To: e.To, Weight: e.Weight})
	}
	if err := nb.Plot("strength.svg", lines); err != nil {
		return err
	}
	return nb.Plot("evolution.svg", graph)
}

// choose returns the id of the service that the user named, or else of the most used.
func choose(ctx context.Context, cat *catalog.Catalog, name string) (string, error) {
	if name != "" {
		i, err := cat.Find(name)
		if err != nil {
			return "", err
		}
		return cat.IDs()[i], nil
	}
	popular, err := popularity.Fit(ctx, cat, popularity.Config{})
	if err != nil {
		return "", err
	}
	hits, err := popular.Search(ctx, "", rank.Options{Top: 1})
	if err != nil {
		return "", err
	}
	return hits[0].ID, nil
}
