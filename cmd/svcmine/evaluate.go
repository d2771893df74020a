package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/metrics"
)

func (*evaluateCmd) Help() string {
	return `Without a command it compares methods of search and completion; "svcmine evaluate ranking --help" lists those flags.

Examples:

	svcmine evaluate --services services.csv --compositions mashups.csv
	svcmine evaluate clusters --services services.csv`
}

// splitFlags say which compositions to hold out.
type splitFlags struct {
	catalogFlags
	Test  string  `placeholder:"FILE" help:"Held-out compositions."`
	Split string  `enum:"random,time" default:"random" help:"Without --test, hold out compositions at random, or the newest: random or time."`
	Share float64 `default:"0.2" help:"Without --test, the share to hold out."`
}

func (f *splitFlags) split(ctx context.Context, con *console, seed uint64) (eval.Split, error) {
	if f.Compositions == "" && f.Test == "" {
		return eval.Split{}, wrongCall("give --compositions, to have something to hold out")
	}
	cat, err := f.load(ctx, con)
	switch {
	case err != nil:
		return eval.Split{}, err
	case f.Test == "" && f.Split == "time":
		return eval.ByTime(cat, f.Share)
	case f.Test == "":
		return eval.AtRandom(cat, f.Share, seed)
	}
	test, err := f.readCompositions(ctx, f.Test)
	if err != nil {
		return eval.Split{}, err
	}
	if resolved, err := cat.WithCompositions(test); err == nil {
		for _, warning := range resolved.Warnings() {
			con.warn([]error{&fault.FileError{File: f.Test, Err: warning}})
		}
	}
	return eval.WithTest(cat, test)
}

type rankingCmd struct {
	splitFlags
	Task   []string `enum:"search,complete" default:"search,complete" help:"What to measure: search, complete or both."`
	Method []string `default:"default,bm25,popularity,cooccurrence" placeholder:"NAME" help:"The methods to compare, each against the first (default: ${default}). Any of: ${rankers}; or all."`
	Top    int      `default:"5" help:"The length of list that is judged."`
	methods.RunSettings
	methods.TopicSettings
	methods.RuleSettings
	methods.VectorSettings
}

func rankers() methods.Methods {
	return methods.Where(methods.Serves[eval.Searcher], methods.Serves[eval.Completer])
}

func (*rankingCmd) Help() string {
	return `AGAINST FIRST is the gain in NDCG over the first method, with its paired interval. USED and NEVER USED count the relevant services that were found, by whether a training composition has them. COVERAGE is the share of the services that stand in some answer.

Examples:

	svcmine evaluate --services services.csv --compositions mashups.csv --split time
	svcmine evaluate --services services.csv --compositions train.csv --test test.csv --task complete --method secolda,idc`
}

// measured is one method on one task.
type measured struct {
	Task   string `json:"task"`
	Method string `json:"method"`
	eval.Summary
	Gain   *metrics.Interval `json:"gain,omitempty"` // In NDCG, over the task's first method.
	result *eval.Result
}

func (c *rankingCmd) Run(ctx context.Context, con *console, call *kong.Context) error {
	if c.Top < 1 {
		return wrongCall("--top must be at least 1")
	}
	c.Task = slices.DeleteFunc([]string{"search", "complete"}, func(task string) bool { return !slices.Contains(c.Task, task) })
	chosen, err := c.methods(con)
	if err != nil {
		return err
	}
	warnOfIdleFlags(con, call, chosen)
	split, err := c.split(ctx, con, c.Seed)
	if err != nil {
		return err
	}
	byTask, untestable := map[string][]measured{}, map[string]error{}
	for _, method := range chosen {
		c.Progress = con.progress(method.Name)
		model, err := method.Fit(ctx, split.Train, methods.Settings{
			RunSettings: c.RunSettings, TopicSettings: c.TopicSettings, RuleSettings: c.RuleSettings, VectorSettings: c.VectorSettings,
		})
		if lacksData(err) && len(chosen) > 1 {
			con.notef("warning: %s is left out: %v", method.Name, err)
			continue
		} else if err != nil {
			return err
		}
		for _, task := range c.Task {
			switch result, err := c.ask(ctx, task, model, split); {
			case errors.Is(err, fault.ErrEmpty):
				untestable[task] = err
			case err != nil:
				return err
			case result != nil:
				byTask[task] = append(byTask[task], measured{Task: task, Method: method.Name, result: result})
			}
		}
	}
	for _, task := range c.Task {
		if err := untestable[task]; err != nil {
			con.notef("%s cannot be measured: %v", task, err)
		} else if err := printMeasured(con, byTask[task]); err != nil {
			return err
		}
	}
	if len(byTask) == 0 {
		return errors.New("nothing could be measured")
	}
	return nil
}

// lacksData reports whether a method failed for want of dates, tags or text, which others may not need.
func lacksData(err error) bool {
	return errors.Is(err, fault.ErrEmpty) || errors.Is(err, evolution.ErrUndated)
}

// methods returns the chosen methods that serve one of the tasks.
func (c *rankingCmd) methods(con *console) (chosen methods.Methods, _ error) {
	named, err := rankers().Choose(c.Method)
	if err != nil {
		return nil, err
	}
	for _, method := range named {
		if slices.Contains(c.Task, "search") && methods.Serves[eval.Searcher](method) ||
			slices.Contains(c.Task, "complete") && methods.Serves[eval.Completer](method) {
			chosen = append(chosen, method)
		} else {
			con.notef("%s is left out: it cannot %s", method.Name, strings.Join(c.Task, " or "))
		}
	}
	if len(chosen) == 0 {
		return nil, wrongCall("none of the methods can %s", strings.Join(c.Task, " or "))
	}
	return chosen, nil
}

// ask returns no result if the model does not serve the task.
func (c *rankingCmd) ask(ctx context.Context, task string, model methods.Model, split eval.Split) (*eval.Result, error) {
	cfg := eval.Config{Top: c.Top, Seed: c.Seed, Workers: c.Workers}
	if searcher, ok := model.(eval.Searcher); ok && task == "search" {
		return eval.Search(ctx, searcher, split, cfg)
	}
	if completer, ok := model.(eval.Completer); ok && task == "complete" {
		return eval.Complete(ctx, completer, split, cfg)
	}
	return nil, nil
}

func printMeasured(con *console, all []measured) error {
	var rows [][]string
	for i := range all {
		m := &all[i]
		var err error
		if m.Summary, err = m.result.Summary(); err == nil && i > 0 {
			m.Gain = new(metrics.Interval)
			*m.Gain, err = m.result.Gain(all[0].result)
		}
		if err == nil && con.json {
			err = con.line(m)
		}
		if err != nil {
			return err
		}
		rows = append(rows, m.row())
	}
	if con.json || len(all) == 0 {
		return nil
	}
	first := all[0]
	skipped := ""
	if first.Skipped > 0 {
		skipped = fmt.Sprintf(" (%d more make no query)", first.Skipped)
	}
	con.printf("%s: top %d, %d held-out compositions%s, 95%% intervals", first.Task, first.Top, first.Compositions, skipped)
	con.table([]string{"METHOD", "NDCG", "AGAINST FIRST", "RECALL", "PRECISION", "MAP", "MRR", "USED", "NEVER USED", "COVERAGE"}, rows)
	con.printf("")
	return nil
}

func (m *measured) row() []string {
	found := func(f eval.Found) string { return fmt.Sprintf("%d/%d", f.Found, f.Relevant) }
	return []string{
		m.Method, interval(m.NDCG), gain(m.Gain),
		figure(m.Recall.Mean), figure(m.Precision.Mean), figure(m.MAP.Mean), figure(m.MRR.Mean),
		found(m.Used), found(m.NeverUsed), figure(m.Coverage),
	}
}

// figure formats a measure for a table.
func figure(x float64) string { return fmt.Sprintf("%.3f", x) }

func interval(i metrics.Interval) string {
	return fmt.Sprintf("%.3f [%.3f, %.3f]", i.Mean, i.Low, i.High)
}

// gain formats a difference from the first method, which itself has none.
func gain(i *metrics.Interval) string {
	if i == nil {
		return ""
	}
	return fmt.Sprintf("%+.3f [%+.3f, %+.3f]", i.Mean, i.Low, i.High)
}
