package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
)

type matchesCmd struct {
	catalogFlags
	Qrels      string   `required:"" placeholder:"FILE" help:"Judgments in TREC form: a line \"QUERY 0 SERVICE GRADE\" for each."`
	QuerySpecs []string `sep:"none" placeholder:"PATH" help:"The queries' specs, where they are not among the indexed services."`
	Method     []string `default:"default,wsdlkernel,vsm" placeholder:"NAME" help:"The methods to compare (default: ${default}). Any of: ${matchers}; or all."`
	Folds      int      `placeholder:"N" help:"Learn the weights from the judgments, measure by N-fold cross-validation, and print the weights."`
	Top        int      `default:"5" help:"The cut-off of precision."`
	methods.RunSettings
	methods.MatchSettings
}

func (*matchesCmd) Help() string {
	return `Measures are given twice: with every grade above zero as relevant, and with only the highest. A query never matches the service with its own id.

Examples:

	svcmine evaluate matches --specs specs/ --qrels qrels.txt
	svcmine evaluate matches --specs specs/ --query-specs queries/ --qrels qrels.txt --method default --folds 5`
}

// matched is one method at one level of relevance.
type matched struct {
	Method string `json:"method"`
	eval.MatchSummary
	Weights []float64 `json:"weights,omitempty"` // Learned from all the judgments.
}

func (c *matchesCmd) Run(ctx context.Context, con *console) error {
	if c.Folds < 0 || c.Folds == 1 {
		return wrongCall("--folds must be at least 2")
	}
	chosen, err := methods.Matchers().Choose(c.Method)
	if err != nil {
		return err
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	queries, err := c.queries(ctx, con, cat)
	if err != nil {
		return err
	}
	c.Warn = con.warn
	var all []matched
	bar := progress.Func(con.progress("matching"))
	for i, method := range chosen {
		bar.Report(i, len(chosen))
		results, err := c.measure(ctx, method, cat, queries)
		if err != nil {
			return err
		}
		all = append(all, results...)
	}
	return printMatched(con, all)
}

func (c *matchesCmd) queries(ctx context.Context, con *console, cat *catalog.Catalog) ([]judgment.Query, error) {
	queries, err := judgment.Load(c.Qrels)
	if err != nil {
		return nil, err
	}
	entries, err := c.entries(ctx, con, nil, c.QuerySpecs)
	specs, unknown := map[string]*spec.Service{}, 0
	for _, entry := range entries {
		specs[entry.ID] = entry.Spec
	}
	for i, q := range queries {
		queries[i].Spec = specs[q.ID]
		for id := range q.Grades {
			if _, known := cat.Index(id); !known {
				unknown++
			}
		}
	}
	if unknown > 0 {
		con.notef("warning: %s: %d judgments name services that are not in the catalogue, and are ignored", c.Qrels, unknown)
	}
	return queries, err
}

func (c *matchesCmd) measure(ctx context.Context, method methods.Method, cat *catalog.Catalog, queries []judgment.Query) ([]matched, error) {
	model, err := method.Fit(ctx, cat, methods.Settings{RunSettings: c.RunSettings, MatchSettings: c.MatchSettings})
	if err != nil {
		return nil, err
	}
	summaries, err := eval.CrossMatch(ctx, func(others []judgment.Query) (eval.Matcher, error) {
		trained, _, err := c.train(ctx, model, others)
		return trained, err
	}, c.Folds, cat, queries, eval.Config{Top: c.Top, Seed: c.Seed, Workers: c.Workers})
	if err != nil {
		return nil, err
	}
	_, weights, err := c.train(ctx, model, queries)
	results := make([]matched, len(summaries))
	for i, summary := range summaries {
		results[i] = matched{method.Name, summary, weights}
	}
	return results, err
}

// train returns the model as it is without --folds.
func (c *matchesCmd) train(ctx context.Context, model methods.Model, queries []judgment.Query) (eval.Matcher, []float64, error) {
	if c.Folds == 0 {
		return model.(eval.Matcher), nil, nil
	}
	return methods.Train(ctx, model, queries)
}

func printMatched(con *console, all []matched) error {
	var rows [][]string
	for _, m := range all {
		if con.json {
			if err := con.line(m); err != nil {
				return err
			}
		}
		rows = append(rows, []string{
			m.Method, fmt.Sprintf("≥ %g", m.Grade), strconv.Itoa(m.Queries), interval(m.MAP),
			figure(m.RPrecision.Mean), figure(m.Precision.Mean), figure(m.ErrorRate.Mean), figure(m.NDCG.Mean),
		})
	}
	if con.json || len(all) == 0 {
		return nil
	}
	con.table([]string{"METHOD", "GRADE", "QUERIES", "MAP", "R-PRECISION", fmt.Sprintf("P@%d", all[0].Top), "ERROR RATE", "NDCG"}, rows)
	for _, m := range all {
		if m.Weights == nil || m.Grade != all[0].Grade {
			continue
		}
		flag, weights := "--kernel-weights", make([]string, len(m.Weights))
		if m.Method == methods.Default {
			flag = "--match-weights"
		}
		for i, weight := range m.Weights {
			weights[i] = figure(weight)
		}
		con.printf("To build %s with the learned weights: %s %s", m.Method, flag, strings.Join(weights, ","))
	}
	return nil
}
