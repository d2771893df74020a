package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/report"
	"github.com/svcmine/svcmine/report/chart"
)

type reportCmd struct {
	catalogFlags
	Output     string `short:"o" required:"" placeholder:"FILE.html" help:"Where to save the page."`
	Title      string `placeholder:"TEXT" help:"The page's heading."`
	Clusters   int    `short:"k" placeholder:"N" help:"The number of clusters (default: chosen from the data)."`
	Topics     int    `placeholder:"N" help:"The number of topics (default: up to 35, by the data's size)."`
	Plots      string `placeholder:"FOLDER" help:"Also save each plot as a file in this folder."`
	PlotFormat string `enum:"svg,png" default:"svg" help:"The format of those files: svg or png."`
	methods.RunSettings
}

func (*reportCmd) Help() string {
	return `Examples:

	svcmine report --services services.csv --compositions mashups.csv -o report.html
	svcmine report --specs specs/ -k 12 --plots plots --plot-format png -o report.html`
}

func (c *reportCmd) Run(ctx context.Context, con *console) error {
	if err := c.spare(c.Output); err != nil {
		return err
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	page, err := report.Build(ctx, cat, report.Config{
		Title: c.Title, Clusters: c.Clusters, Topics: c.Topics, Seed: c.Seed, Workers: c.Workers, Progress: con.progress("drawing"),
	})
	if err != nil {
		return err
	}
	if err := page.Save(c.Output); err != nil {
		return err
	}
	plots, err := c.savePlots(page)
	if err != nil {
		return err
	}
	if con.json {
		return con.line(struct {
			Report string   `json:"report"`
			Plots  []string `json:"plots,omitempty"`
		}{c.Output, plots})
	}
	for _, path := range append([]string{c.Output}, plots...) {
		con.printf("Saved %s.", path)
	}
	return nil
}

func (c *reportCmd) savePlots(page *report.Report) (paths []string, err error) {
	if c.Plots == "" {
		return nil, nil
	}
	if err := os.MkdirAll(c.Plots, 0o777); err != nil {
		return nil, err
	}
	for _, plot := range page.Plots() {
		path := filepath.Join(c.Plots, plot.Name+"."+c.PlotFormat)
		if err := chart.Save(path, plot.Chart); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}
