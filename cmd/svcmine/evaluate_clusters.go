package main

import (
	"context"
	"strconv"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/methods"
)

type clustersCmd struct {
	clusterFlags
	Labels      string   `placeholder:"FILE" help:"Each service's id and true group. Only these services are clustered (default: the catalogue's categories)."`
	Method      []string `default:"default,tfidf,lsa,lda" placeholder:"NAME" help:"The methods to compare (default: ${default}). Any of: ${clusterers}; or all."`
	PerCategory bool     `help:"Also show each label's precision, recall and F."`
}

func (*clustersCmd) Help() string {
	return `Examples:

	svcmine evaluate clusters --services services.csv
	svcmine evaluate clusters --services services.csv --labels labels.tsv --method default,wms,picf`
}

func (c *clustersCmd) Run(ctx context.Context, con *console) error {
	chosen, err := methods.Clusterers().Choose(c.Method)
	if err != nil {
		return err
	}
	cat, err := c.labelled(ctx, con)
	if err != nil {
		return err
	}
	scores := make([]clusterScore, len(chosen))
	for i, method := range chosen {
		if scores[i], err = c.score(ctx, con, method, cat); err == nil && con.json {
			err = con.line(scores[i])
		}
		if err != nil {
			return err
		}
	}
	if !con.json {
		c.print(con, scores)
	}
	return nil
}

// labelled loads the catalogue with its labels as categories, and sets K to their number.
func (c *clustersCmd) labelled(ctx context.Context, con *console) (*catalog.Catalog, error) {
	cat, err := c.load(ctx, con)
	if err == nil && c.Labels != "" {
		var warnings []error
		cat, warnings, err = eval.WithLabels(cat, c.Labels, c.Encoding)
		con.warn(warnings)
	}
	if err != nil {
		return nil, err
	}
	labels := map[string]bool{"": true}
	for _, s := range cat.Services() {
		labels[s.Category] = true
	}
	if c.K = len(labels) - 1; c.K == 0 {
		return nil, wrongCall("no service has a category; give --labels")
	}
	return cat, nil
}

type clusterScore struct {
	Method string `json:"method"`
	Groups int    `json:"groups"`
	eval.ClusterSummary
}

func (c *clustersCmd) score(ctx context.Context, con *console, method methods.Clusterer, cat *catalog.Catalog) (clusterScore, error) {
	model, err := c.fit(ctx, con, method, cat)
	if err == nil {
		cat, err = c.input(cat)
	}
	if err != nil {
		return clusterScore{}, err
	}
	summary, err := eval.Clusters(ctx, model, cat, eval.Config{Seed: c.Seed, Workers: c.Workers})
	return clusterScore{method.Name, len(model.Groups()), summary}, err
}

func (c *clustersCmd) print(con *console, scores []clusterScore) {
	var rows, categories [][]string
	for _, s := range scores {
		silhouette := "-"
		if s.Silhouette != nil {
			silhouette = figure(*s.Silhouette)
		}
		rows = append(rows, []string{
			s.Method, figure(s.NMI), figure(s.AdjustedRand), figure(s.FowlkesMallows), figure(s.Purity),
			figure(s.Precision), figure(s.Recall), figure(s.F), silhouette, strconv.Itoa(s.Groups), strconv.Itoa(s.Unassigned),
		})
		for _, x := range s.Categories {
			categories = append(categories, []string{s.Method, x.Category, strconv.Itoa(x.Size), figure(x.Precision), figure(x.Recall), figure(x.F)})
		}
	}
	con.printf("%d services, %d labels", scores[0].Services, len(scores[0].Categories))
	con.table([]string{"METHOD", "NMI", "ARI", "FMI", "PURITY", "PRECISION", "RECALL", "F", "SILHOUETTE", "GROUPS", "UNASSIGNED"}, rows)
	if c.PerCategory {
		con.printf("")
		con.table([]string{"METHOD", "LABEL", "SIZE", "PRECISION", "RECALL", "F"}, categories)
	}
}
