package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/metrics"
)

type compensationCmd struct {
	splitFlags
	Method []string `default:"secolda,bdc,tdc,idc,ridc,2gdc,apriori,cmsd,murlda,popularity,cooccurrence" placeholder:"NAME" help:"The methods to compare, each against the first (default: ${default}). Any of: ${completers}; or all."`
	Seeds  int      `default:"5" help:"The number of seeds to average over."`
	methods.RunSettings
	methods.TopicSettings
	methods.RuleSettings
}

func (*compensationCmd) Help() string {
	return `Each method is measured twice: by MAP on the compositions that it was fitted on, as
the paper does, and by NDCG@5 on held-out ones. With --tune, each compensation
gets a second row, for coefficients chosen on the training part alone.

Examples:

	svcmine evaluate compensation --services services.csv --compositions mashups.csv
	svcmine evaluate compensation --compositions mashups.csv --method secolda,idc --tune`
}

// seededMethod is one row of the comparison.
type seededMethod struct {
	Method string `json:"method"`
	Tuned  bool   `json:"tuned"`
	*eval.Seeded
	Gain *metrics.Interval `json:"gain,omitempty"` // In NDCG, over the first row.
	fit  func(context.Context, *catalog.Catalog, methods.Settings) (methods.Model, error)
}

func (c *compensationCmd) Run(ctx context.Context, con *console) error {
	planned, err := c.plan()
	if err != nil {
		return err
	}
	split, err := c.split(ctx, con, c.Seed)
	if err != nil {
		return err
	}
	var done []seededMethod
	for _, m := range planned {
		m.Seeded, err = c.measure(ctx, con, m, split)
		if lacksData(err) && len(planned) > 1 {
			con.notef("warning: %s is left out: %v", m.Method, err)
			continue
		} else if err != nil {
			return err
		}
		done = append(done, m)
	}
	if len(done) == 0 {
		return errors.New("nothing could be measured")
	}
	return c.print(con, done)
}

func (c *compensationCmd) plan() (planned []seededMethod, err error) {
	chosen, err := methods.Where(methods.Serves[eval.Completer]).Choose(c.Method)
	for _, method := range chosen {
		planned = append(planned, seededMethod{Method: method.Name, fit: method.Fit})
		if c.Tune && slices.Contains(method.Flags, "tune") {
			planned = append(planned, seededMethod{Method: method.Name, Tuned: true, fit: method.Fit})
		}
	}
	return planned, err
}

func (c *compensationCmd) measure(ctx context.Context, con *console, m seededMethod, split eval.Split) (*eval.Seeded, error) {
	bar := progress.Func(con.progress(m.Method))
	return eval.OverSeeds(ctx, func(train *catalog.Catalog, seed uint64) (eval.Completer, error) {
		settings := methods.Settings{RunSettings: c.RunSettings, TopicSettings: c.TopicSettings, RuleSettings: c.RuleSettings}
		settings.Seed, settings.Tune, settings.Progress = seed, m.Tuned, bar.Part(int(seed-c.Seed), c.Seeds)
		model, err := m.fit(ctx, train, settings)
		completer, _ := model.(eval.Completer) // plan has checked.
		return completer, err
	}, split, c.Seeds, eval.Config{Seed: c.Seed, Workers: c.Workers})
}

func (c *compensationCmd) print(con *console, all []seededMethod) (err error) {
	var rows [][]string
	firstN, firstHits := all[0].InSample.Means()
	for i, m := range all {
		if i > 0 {
			m.Gain = new(metrics.Interval)
			*m.Gain, err = m.Seeded.Gain(all[0].Seeded)
		}
		if err == nil && con.json {
			err = con.line(m)
		}
		if err != nil {
			return err
		}
		if m.Tuned {
			m.Method += ", tuned"
		}
		overN, overHits := m.InSample.Means()
		rows = append(rows, []string{
			m.Method, relative(overN, firstN), relative(overHits, firstHits),
			figure(m.NDCG.Mean), figure(slices.Min(m.BySeed)) + " to " + figure(slices.Max(m.BySeed)), gain(m.Gain),
		})
	}
	if !con.json {
		con.printf("Means over %d seeds: MAP@1-8 in-sample, and NDCG@5 held out with 95%% intervals", c.Seeds)
		con.table([]string{"METHOD", "MAP OVER N", "MAP OVER HITS", "NDCG", "BY SEED", "AGAINST FIRST"}, rows)
	}
	return nil
}

// relative formats a measure with its change from the first method's.
func relative(x, first float64) string {
	if x == first || first == 0 {
		return figure(x)
	}
	return fmt.Sprintf("%s (%+.1f%%)", figure(x), 100*(x/first-1))
}
