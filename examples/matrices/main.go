// This example composes the low-level packages. Each takes a gonum matrix with
// one observation a row and returns one, so they chain with each other, with
// gonum, and with your own code.
//
//	go run ./examples/matrices [-services FILE] [-k N] [-new TEXT]
package main

import (
	"context"
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	k := nb.Flags.Int("k", 16, "the number of topics, and of clusters")
	unseen := nb.Flags.String("new", "Charges a credit card and sends the payment to a bank account.", "the `text` of a service to place")
	cat, err := nb.Start()
	if err != nil {
		return err
	}

	nb.Step("Count words", "Package text makes a sparse mat.Matrix of services by terms. A term that only one service has links nothing, so it goes.")
	var docs []string
	for _, service := range cat.Services() {
		docs = append(docs, service.Text())
	}
	vocabulary, counts, err := text.FitCounts(ctx, docs, text.Config{MinDocs: 2})
	if err != nil {
		return err
	}
	services, terms := counts.Dims()
	nb.Printf("%d services by %d terms, %.0f tokens\n", services, terms, mat.Sum(counts))

	nb.Step("Find topics", "Package lda turns that into two matrices: services by topics, and topics by terms.")
	topics, err := lda.Fit(ctx, counts, lda.Config{Topics: *k, Seed: 1})
	if err != nil {
		return err
	}
	rows := [][]string{{"topic", "share", "top words"}}
	for t, share := range topics.Importance() {
		rows = append(rows, []string{fmt.Sprint(t), fmt.Sprintf("%.0f%%", 100*share), topWords(topics, vocabulary, t, 6)})
	}
	nb.Table(rows)

	nb.Step("Change the space with gonum",
		"Straight lines suit probabilities badly. Between their square roots, Euclidean distance is proportional to Hellinger's.")
	points := squareRoots(topics.DocTopics())
	nb.Printf("%.2f\n", mat.Formatted(points, mat.Excerpt(3)))

	nb.Step("Cluster", "Package cluster takes any matrix, and package metrics scores the result: by its own geometry, and against categories that it never saw.")
	groups, err := cluster.Fit(ctx, points, *k, cluster.Config{Seed: 1})
	if err != nil {
		return err
	}
	if err := score(ctx, nb, cat, points, groups.Labels()); err != nil {
		return err
	}

	nb.Step("Name and draw the clusters",
		"Each takes its name from its centre's strongest topic. A plane has room for only the largest few; package mds finds the one in which they vary most.")
	names, centres := make([]string, groups.K()), groups.Centers()
	rows = [][]string{{"cluster", "services"}}
	for c, size := range groups.Sizes() {
		names[c] = topWords(topics, vocabulary, floats.MaxIdx(centres.RawRowView(c)), 2)
		rows = append(rows, []string{names[c], fmt.Sprint(size)})
	}
	nb.Table(rows)
	if err := draw(ctx, nb, points, groups.Labels(), names[:min(len(names), 4)]); err != nil {
		return err
	}

	nb.Step("Place a new service", "Every model takes new rows, so a new text goes down the same chain and nothing is fitted again.")
	if counts, err = vocabulary.Counts([]string{*unseen}); err != nil {
		return err
	}
	mixture, err := topics.Infer(ctx, counts, topic.InferOptions{})
	if err != nil {
		return err
	}
	if !mixture.HasEvidence[0] {
		nb.Printf("The vocabulary has no word of %q.\n", *unseen)
		return nil
	}
	places, err := groups.Assign(ctx, squareRoots(mixture))
	if err != nil {
		return err
	}
	nb.Printf("%q\nbelongs to %q, by a margin of %.2f.\n", *unseen, names[places[0].Cluster], places[0].Margin)
	return nil
}

// draw plots the points of the named clusters, which are numbered from the largest down.
func draw(ctx context.Context, nb *notebook.Notebook, points *mat.Dense, labels []int, names []string) error {
	picture := chart.Map{Title: "Services by their topics", Names: names}
	var values []float64
	for i, label := range labels {
		if label < len(names) {
			values, picture.Groups = append(values, points.RawRowView(i)...), append(picture.Groups, label)
		}
	}
	shown := mat.NewDense(len(picture.Groups), points.RawMatrix().Cols, values)
	pca, err := mds.PCA(ctx, shown, mds.ProjectionConfig{Dimensions: 2})
	if err != nil {
		return err
	}
	if picture.Points, err = pca.Project(ctx, shown); err != nil {
		return err
	}
	return nb.Plot("clusters.svg", picture)
}

func squareRoots(m mat.Matrix) *mat.Dense {
	var roots mat.Dense
	roots.Apply(func(_, _ int, p float64) float64 { return math.Sqrt(p) }, m)
	return &roots
}

// topWords shows a topic's likeliest terms as real words, not as stems.
func topWords(topics *lda.Model, vocabulary *text.Model, t, n int) string {
	var words []string
	for _, term := range topics.TopWords(t, n) {
		words = append(words, vocabulary.Word(term.Index))
	}
	return strings.Join(words, ", ")
}

func score(ctx context.Context, nb *notebook.Notebook, cat *catalog.Catalog, points mat.Matrix, labels []int) error {
	silhouette, _, err := metrics.Silhouette(ctx, points, labels, metrics.SilhouetteConfig{})
	if err != nil {
		return err
	}
	nb.Printf("silhouette %.2f\n", silhouette)
	var categories []string
	var clusters []int
	for i, service := range cat.Services() {
		if service.Category != "" {
			categories, clusters = append(categories, service.Category), append(clusters, labels[i])
		}
	}
	if len(categories) == 0 {
		return nil
	}
	agreement, err := metrics.Agree(categories, clusters)
	if err != nil {
		return err
	}
	nb.Printf("NMI %.2f, purity %.2f\n", agreement.NMI(), agreement.Purity())
	return nil
}
