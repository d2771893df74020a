package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/progress"
)

type ratingsCmd struct {
	catalogFlags
	Method   []string  `default:"spcc,mpcc,pmf,ldafm,hdpfm,ehdpfm" placeholder:"NAME" help:"The methods to compare (default: ${default}). Any of: ${raters}; or all."`
	Density  []float64 `default:"0.1,0.2,0.3" help:"Shares of a training composition's cells to show."`
	Given    []int     `default:"10,20,30" help:"Numbers of a test composition's cells to show."`
	Folds    int       `default:"5" help:"Parts into which the compositions are cut."`
	MostUsed int       `default:"100" help:"The number of services in the matrix."`
	methods.RunSettings
	methods.TopicSettings
	methods.VectorSettings
}

func (*ratingsCmd) Help() string {
	return `Hides cells of the 0/1 matrix of compositions by services, and measures how well each method
predicts them. Nearly all are 0, so read MAE and RMSE beside the row "zero", and prefer NDCG.

Examples:

	svcmine evaluate ratings --services services.csv --compositions mashups.csv
	svcmine evaluate ratings --services services.csv --compositions mashups.csv --method pmf,ehdpfm --density 0.3 --given 10`
}

// rated is one method at one density and number of given cells.
type rated struct {
	Method  string  `json:"method"`
	Density float64 `json:"density"`
	Given   int     `json:"given"`
	eval.RatingSummary
}

func (c *ratingsCmd) Run(ctx context.Context, con *console) error {
	chosen, err := methods.Where(methods.Serves[eval.Rater]).Choose(c.Method)
	if err != nil {
		return err
	}
	if c.Compositions == "" {
		return wrongCall("give --compositions, to have something to hide")
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	var all []rated
	for _, method := range chosen {
		results, err := c.measure(ctx, cat, method, con.progress(method.Name))
		if err != nil {
			return err
		}
		all = append(all, results...)
	}
	return printRated(con, all)
}

func (c *ratingsCmd) measure(ctx context.Context, cat *catalog.Catalog, method methods.Method, bar progress.Func) ([]rated, error) {
	settings, fits := methods.Settings{RunSettings: c.RunSettings, TopicSettings: c.TopicSettings, VectorSettings: c.VectorSettings}, 0
	fit := func(ctx context.Context, shown *catalog.Catalog) (eval.Rater, error) {
		model, err := method.Fit(ctx, shown, settings)
		if err != nil {
			return nil, err
		}
		settings.Previous, fits = model, fits+1 // Every fold has the same texts.
		bar.Report(fits, c.Folds*len(c.Density)*len(c.Given))
		return model.(eval.Rater), nil
	}
	var results []rated
	for _, density := range c.Density {
		for _, given := range c.Given {
			result, err := eval.Ratings(ctx, fit, cat, eval.RatingConfig{
				Services: c.MostUsed, Folds: c.Folds, Density: density, Given: given, Seed: c.Seed, Workers: c.Workers,
			})
			if err != nil {
				return nil, err
			}
			results = append(results, rated{method.Name, density, given, result})
		}
	}
	return results, nil
}

func printRated(con *console, all []rated) error {
	var rows, zeros [][]string
	for _, r := range all {
		if con.json {
			if err := con.line(r); err != nil {
				return err
			}
		}
		row := func(method string, mae, rmse float64, ndcg string) []string {
			return []string{method, fmt.Sprint(r.Density), strconv.Itoa(r.Given), fmt.Sprintf("%.4f", mae), fmt.Sprintf("%.4f", rmse), ndcg}
		}
		if rows = append(rows, row(r.Method, r.MAE, r.RMSE, figure(r.NDCG))); r.Method == all[0].Method {
			zeros = append(zeros, row("zero", r.ZeroMAE, r.ZeroRMSE, ""))
		}
	}
	if !con.json {
		con.table([]string{"METHOD", "DENSITY", "GIVEN", "MAE", "RMSE", "NDCG@5"}, append(zeros, rows...))
	}
	return nil
}
