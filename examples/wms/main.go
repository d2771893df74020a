// This example follows the WMS paper: from the similarity of words to that of
// services, to coordinates, to groups.
//
//	go run ./examples/wms [-services FILE] [-k N]
package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/examples/internal/notebook"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/text/wordnet"
	"github.com/svcmine/svcmine/wms"
)

func main() { notebook.Main(run) }

func run(ctx context.Context, nb *notebook.Notebook) error {
	k := nb.Flags.Int("k", 0, "the number of groups (default: chosen from the data)")
	cat, err := nb.Start()
	if err != nil {
		return err
	}

	nb.Step("Compare words", "Two words are as similar as their nearest senses in WordNet: 1 / (1 + the links between them).")
	rows := [][]string{{"word", "word", "similarity"}}
	for _, pair := range [][2]string{{"photo", "picture"}, {"song", "music"}, {"photo", "payment"}, {"json", "xml"}} {
		rows = append(rows, []string{pair[0], pair[1], fmt.Sprintf("%.2f", wordnet.Path(pair[0], pair[1]))})
	}
	nb.Table(rows)

	nb.Step("Compare services",
		"A service keeps the words that are like its tags, and the tags that no word is like. Each kept word then finds its best match in the other service.")
	a := wms.Filter(strings.Fields("upload picture share friend"), []string{"photo", "storage"}, 0.5, wordnet.Path)
	b := wms.Filter(strings.Fields("resize crop image quickly"), []string{"picture", "editing"}, 0.5, wordnet.Path)
	similarity := wms.DocumentSimilarity(a, b, wordnet.Path)
	nb.Printf("%v and %v: similarity %.2f\n", a, b, similarity)
	nb.Printf("Their distance is %.3f by the paper's sigmoid, and %.3f by the classical transform.\n", wms.Sigmoid(similarity, 20, 0.3), wms.Classical(similarity))

	nb.Step("Scale the distances", "Classical scaling gives each service coordinates that keep those distances as well as few dimensions can.")
	model, err := wms.Fit(ctx, cat, wms.Config{K: *k, Seed: 1})
	if err != nil {
		return err
	}
	scaling := model.Scaling()
	nb.Printf("%d dimensions hold %.0f%% of the eigenvalues; the scaling %s.\n", len(scaling.Eigenvalues()), 100*scaling.Share(), scaling.Stop())
	nb.Printf("Negative eigenvalues, which no coordinates can show, make up %.0f%%.\n", 100*scaling.NegativeShare())

	nb.Step("Cluster the coordinates", "k-means makes the groups. A plane has room for only a few, so the plot shows the largest, turned to where they vary most.")
	nb.Groups(cat, model.Groups())
	if err := plot(ctx, nb, cat, model); err != nil {
		return err
	}

	nb.Step("Score the groups", "No method has read the categories. WMS is only as good as the tags; the default reads all the text.")
	classical, err := wms.Fit(ctx, cat, wms.Config{K: len(model.Groups()), Classical: true, Seed: 1})
	if err != nil {
		return err
	}
	best, err := discovery.Cluster(ctx, cat, discovery.ClusterConfig{K: len(model.Groups()), Seed: 1})
	if err != nil {
		return err
	}
	return nb.Compare(ctx, cat, notebook.Rival{Name: "WMS", Clustering: model},
		notebook.Rival{Name: "WMS, classical transform", Clustering: classical}, notebook.Rival{Name: "discovery.Cluster", Clustering: best})
}

func plot(ctx context.Context, nb *notebook.Notebook, cat *catalog.Catalog, model *wms.Model) error {
	picture := chart.Map{Title: "Services by their semantic distances"}
	groups := model.Groups() // From the largest down.
	for _, g := range groups[:min(len(groups), 4)] {
		picture.Names = append(picture.Names, g.Name)
	}
	var placed []catalog.Service
	for i, member := range model.Members() {
		if member.Cluster >= 0 && member.Cluster < len(picture.Names) {
			placed, picture.Groups = append(placed, cat.Services()[i]), append(picture.Groups, member.Cluster)
		}
	}
	vectors, err := model.Embed(ctx, placed)
	if err != nil {
		return err
	}
	pca, err := mds.PCA(ctx, vectors.Matrix, mds.ProjectionConfig{Dimensions: 2})
	if err != nil {
		return err
	}
	if picture.Points, err = pca.Project(ctx, vectors.Matrix); err != nil {
		return err
	}
	return nb.Plot("wms.svg", picture)
}
