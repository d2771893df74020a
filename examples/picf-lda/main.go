// This example follows the PICF-LDA paper: from the words that tell most about a
// service, to a corrected topic mixture, to groups.
//
//	go run ./examples/picf-lda [-services FILE] [-k N] [-service ID]
package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/picf"
	"github.com/svcmine/svcmine/report/chart"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	k := nb.Flags.Int("k", 16, "the number of topics and of groups")
	name := nb.Flags.String("service", "", "the service to follow (default: the first)")
	cat, err := nb.Start()
	if err != nil {
		return err
	}
	followed, err := cat.Find(cmp.Or(*name, cat.IDs()[0]))
	if err != nil {
		return err
	}
	cfg := picf.Config{K: min(*k, len(cat.Services())), Seed: 1}
	model, err := picf.Fit(ctx, cat, cfg)
	if err != nil {
		return err
	}

	nb.Step("Weigh each word",
		"A word's topic contribution degree is its fit with the service's other words, times its TF-IDF, times the weight of its part of speech.")
	if err := showDegrees(ctx, nb, model, cat, followed); err != nil {
		return err
	}

	nb.Step("Correct the topic mixture", "Each word raises its likeliest topic in proportion to its degree, so mixtures grow sharper.")
	if err := showCorrection(ctx, nb, model, cat, followed); err != nil {
		return err
	}

	nb.Step("Cluster the mixtures", "k-means makes the groups.")
	nb.Groups(cat, model.Groups())

	nb.Step("Score the groups",
		"No method has read the categories. Sharper mixtures always lift the silhouette; NMI says whether the groups got better.")
	cfg.Lambda = new(0.0)
	plain, err := picf.Fit(ctx, cat, cfg)
	if err != nil {
		return err
	}
	best, err := discovery.Cluster(ctx, cat, discovery.ClusterConfig{K: cfg.K, Seed: 1})
	if err != nil {
		return err
	}
	return nb.Compare(ctx, cat, notebook.Rival{Name: "PICF-LDA", Clustering: model},
		notebook.Rival{Name: "LDA, uncorrected", Clustering: plain}, notebook.Rival{Name: "discovery.Cluster", Clustering: best})
}

func showDegrees(ctx context.Context, nb *notebook.Notebook, model *picf.Model, cat *catalog.Catalog, i int) error {
	degrees, err := model.Degrees(ctx, cat.Services()[i:i+1])
	if err != nil {
		return err
	}
	var telling []int
	degrees.DoRowNonZero(0, func(_, w int, _ float64) { telling = append(telling, w) })
	if len(telling) == 0 {
		nb.Printf("No word of %s has a degree.\n", cat.Label(i))
		return nil
	}
	slices.SortStableFunc(telling, func(a, b int) int { return cmp.Compare(degrees.At(0, b), degrees.At(0, a)) })
	words, bars := model.Words(), chart.Bars{Title: "Topic contribution degrees in " + cat.Label(i)}
	rows := [][]string{{"word of " + cat.Label(i), "degree"}}
	for _, w := range telling[:min(len(telling), 8)] {
		rows = append(rows, []string{words[w], fmt.Sprintf("%.4f", degrees.At(0, w))})
		bars.Labels, bars.Values = append(bars.Labels, words[w]), append(bars.Values, degrees.At(0, w))
	}
	nb.Table(rows)
	return nb.Plot("degrees.svg", bars)
}

func showCorrection(ctx context.Context, nb *notebook.Notebook, model *picf.Model, cat *catalog.Catalog, i int) error {
	corrected, err := model.Embed(ctx, cat.Services()[i:i+1])
	if err != nil {
		return err
	}
	words, rows := model.Words(), [][]string{{"topic", "before", "after"}}
	for k, before := range model.Topics().Doc(i) {
		if after := corrected.At(0, k); max(before, after) >= 0.05 {
			var leading []string
			for _, item := range model.Topics().TopWords(k, 3) {
				leading = append(leading, words[item.Index])
			}
			rows = append(rows, []string{strings.Join(leading, ", "), fmt.Sprintf("%.2f", before), fmt.Sprintf("%.2f", after)})
		}
	}
	nb.Table(rows)
	return nil
}
