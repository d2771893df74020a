// This example is a tour of package discovery: build an index, ask it, restrict
// it, update it, save it, and measure it.
//
//	go run ./examples/quickstart [-services FILE] [-compositions FILE] [-need TEXT]
package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/report/chart"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	need := nb.Flags.String("need", "", "what to search for (default: an example)")
	cat, err := nb.Start()
	if err != nil {
		return err
	}
	if *need == "" && nb.OnSample() {
		*need = "show concerts on a map"
	} else if *need == "" {
		*need = cmp.Or(cat.Services()[0].Description, cat.Label(0))
	}

	nb.Step("Build an index, and search it",
		"There is nothing to tune. The index reads the services' words, and learns from the compositions which services such needs lead to.")
	index, err := discovery.Build(ctx, cat, discovery.Config{})
	if err != nil {
		return err
	}
	hits, err := index.Search(ctx, *need, discovery.Options{Top: 5, Explain: true})
	if err != nil {
		return err
	}
	if len(hits) == 0 {
		return fmt.Errorf("nothing in the catalogue matches %q; give another -need", *need)
	}
	nb.Printf("For %q:\n", *need)
	nb.Hits(cat, hits)

	nb.Step("Ask why", "Each hit can name the signals that speak for it, and the words or compositions behind them.")
	best, _ := index.Service(hits[0].ID)
	why := chart.Bars{Title: "Why " + best.ID + " comes first, in percent"}
	rows := [][]string{{"signal", "share", "evidence"}}
	for _, reason := range hits[0].Reasons {
		rows = append(rows, []string{reason.Signal, fmt.Sprintf("%.0f%%", 100*reason.Share), strings.Join(reason.Evidence, ", ")})
		why.Labels, why.Values = append(why.Labels, reason.Signal), append(why.Values, 100*reason.Share)
	}
	nb.Table(rows)
	if err := nb.Plot("why.svg", why); err != nil {
		return err
	}

	nb.Step("Complete a composition", "Once a service is chosen, the question becomes what goes with it.")
	if hits, err = index.Complete(ctx, []string{best.ID}, discovery.Options{Top: 5}); err != nil {
		return err
	}
	nb.Printf("With %s:\n", best.ID)
	nb.Hits(cat, hits)

	nb.Step("Restrict the answer", "A view costs nothing to make, so each user can have one. It filters before the cut, and the list stays full.")
	view := index.Where(discovery.Filter{Keep: func(s catalog.Service) bool { return s.ID != best.ID }})
	if hits, err = view.Search(ctx, *need, discovery.Options{Top: 5}); err != nil {
		return err
	}
	nb.Printf("For a user who may not see %s:\n", best.ID)
	nb.Hits(cat, hits)

	nb.Step("Add a service, save, and load", "An update returns a new index and leaves the old one answering. New words count at once.")
	added := catalog.Service{ID: "zeppelin-hire", Description: "Charters an airship by the hour."}
	if index, err = index.With(ctx, discovery.Changes{Services: []catalog.Service{added}}); err != nil {
		return err
	}
	var file bytes.Buffer // For a path, there are index.Save and discovery.Load.
	size, err := index.WriteTo(&file)
	if err != nil {
		return err
	}
	if index, err = discovery.Read(&file); err != nil {
		return err
	}
	if hits, err = index.Search(ctx, "charter an airship", discovery.Options{Top: 1}); err != nil {
		return err
	}
	nb.Printf("From a model of %d kB, for \"charter an airship\":\n", size/1000)
	nb.Hits(cat, hits)

	nb.Step("Measure it", "Hide a fifth of the compositions, ask for each by its description, and see how high its services stand.")
	if err = measure(ctx, nb, cat); errors.Is(err, fault.ErrEmpty) {
		nb.Printf("This catalogue cannot be measured: %v\n", err)
		return nil
	}
	return err
}

func measure(ctx context.Context, nb *notebook.Notebook, cat *catalog.Catalog) error {
	split, err := eval.AtRandom(cat, 0.2, 1)
	if err != nil {
		return err
	}
	index, err := discovery.Build(ctx, split.Train, discovery.Config{})
	if err != nil {
		return err
	}
	keywords, err := keyword.Fit(ctx, split.Train, keyword.Config{})
	if err != nil {
		return err
	}
	rows := [][]string{{"method", "NDCG@5", "95% interval"}}
	for _, method := range []struct {
		name  string
		model eval.Searcher // Your own method can stand here too.
	}{{"discovery", index}, {"BM25", keywords}} {
		result, err := eval.Search(ctx, method.model, split, eval.Config{Top: 5})
		if err != nil {
			return err
		}
		summary, err := result.Summary()
		if err != nil {
			return err
		}
		ndcg := summary.NDCG
		rows = append(rows, []string{method.name, fmt.Sprintf("%.2f", ndcg.Mean), fmt.Sprintf("%.2f to %.2f", ndcg.Low, ndcg.High)})
	}
	nb.Table(rows)
	if nb.OnSample() {
		nb.Printf("\nThe sample is invented, so these figures only show the form. Measure on your own files.\n")
	}
	return nil
}
