package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/internal/atomicfile"
	"github.com/svcmine/svcmine/internal/methods"
)

type evolutionCmd struct {
	catalogFlags
	Topics    int       `default:"35" help:"The number of topics."`
	Sweeps    int       `default:"1000" help:"Gibbs sweeps."`
	Alpha     float64   `help:"The prior of each topic in a document (default: 50 / topics)."`
	Threshold float64   `default:"0.07" help:"The least dependency that makes an edge."`
	Tolerance float64   `default:"365" help:"The most days by which a parent may be newer than its child."`
	Reruns    int       `default:"4" help:"Fit this many times more, to see how often each edge recurs."`
	Since     time.Time `format:"2006-01-02" placeholder:"YYYY-MM-DD" help:"The first recent day, for trends (default: that of the newest quarter of the uses)."`
	DOT       string    `name:"dot" placeholder:"FILE" help:"Also write the graph for Graphviz."`
	methods.RunSettings
}

func (*evolutionCmd) Help() string {
	return `Examples:

	svcmine evolution --services services.csv --compositions mashups.csv
	svcmine evolution --compositions mashups.csv --topics 12 --dot graph.dot`
}

// evolved is the one line that --json prints.
type evolved struct {
	evolution.Drawing
	Groups   [][]int             `json:"groups"`
	Patterns []evolution.Pattern `json:"patterns"`
	Trends   evolution.Trends    `json:"trends,omitzero"`
}

func (c *evolutionCmd) Run(ctx context.Context, con *console) error {
	if c.Compositions == "" {
		return wrongCall("give --compositions, whose patterns evolve")
	}
	if err := c.spare(c.DOT); err != nil {
		return err
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	rule := evolution.IDC.Rule()
	rule.Threshold, rule.Tolerance = c.Threshold, c.Tolerance
	model, err := evolution.Fit(ctx, cat, evolution.Config{
		Topics: c.Topics, Sweeps: c.Sweeps, Alpha: c.Alpha, Rule: &rule, Reruns: c.Reruns, Seed: c.Seed, Workers: c.Workers, Progress: con.progress("sampling"),
	})
	if err != nil {
		return err
	}
	result := evolved{Drawing: model.Draw(c.Seed), Groups: append([][]int{}, model.Groups()...), Patterns: model.Patterns()}
	if result.Trends, err = model.Trends(c.Since); errors.Is(err, evolution.ErrUndated) {
		con.notef("warning: %v; so there are no times or trends, and only the threshold prunes the edges", err)
	} else if err != nil {
		con.notef("warning: %v", err)
	}
	if c.DOT != "" {
		if err := atomicfile.Write(c.DOT, result.WriteDOT); err != nil {
			return err
		}
	}
	if con.json {
		return con.line(result)
	}
	result.printTopics(con)
	result.printEdges(con)
	if since := result.Trends.Since; !since.IsZero() {
		con.printf("\nShares of use, before and since %s:", since.Format(time.DateOnly))
		printTrends(con, "TOPIC", result.Trends.Topics)
		con.printf("")
		printTrends(con, "SERVICE", result.Trends.Services)
	}
	return nil
}

func (e evolved) printTopics(con *console) {
	var rows [][]string
	for _, n := range e.Nodes {
		if n.Importance == 0 { // A small catalogue leaves topics unused.
			continue
		}
		when := ""
		if !n.Time.IsZero() {
			when = n.Time.Format("2006-01")
		}
		rows = append(rows, []string{strconv.Itoa(n.ID), percent(n.Importance), when, clip(n.Name, 70)})
	}
	con.table([]string{"TOPIC", "IMPORTANCE", "TIME", "LEADING SERVICES"}, rows)
	con.printf("")
}

func (e evolved) printEdges(con *console) {
	if len(e.Edges) == 0 {
		con.printf("No dependency reaches the threshold. Try fewer --topics, or a lower --threshold or --alpha.")
		return
	}
	var rows [][]string
	name := func(k int) string { return fmt.Sprintf("%d %s", k, clip(e.Nodes[k].Name, 36)) }
	for _, edge := range e.Edges {
		recurs := ""
		if edge.Recurrence != nil {
			recurs = fmt.Sprintf("%.0f%%", 100**edge.Recurrence)
		}
		rows = append(rows, []string{name(edge.From), name(edge.To), figure(edge.Weight), recurs})
	}
	con.table([]string{"PARENT", "CHILD", "DEPENDENCY", "RECURS"}, rows)
	con.printf("")

	rows = nil
	var arisen []int
	list := func(topics []int) string { return strings.Trim(fmt.Sprint(topics), "[]") }
	for _, p := range e.Patterns {
		if p.Kind == evolution.Arise {
			arisen = append(arisen, p.To...)
		} else {
			rows = append(rows, []string{string(p.Kind), list(p.From), list(p.To)})
		}
	}
	if len(arisen) > 0 {
		rows = append(rows, []string{string(evolution.Arise), "", list(arisen)})
	}
	con.table([]string{"PATTERN", "FROM", "TO"}, rows)
}

// printTrends prints the steepest rises and falls.
func printTrends[ID int | string](con *console, heading string, trends []evolution.Trend[ID]) {
	const each = 5
	var rows [][]string
	for i, t := range trends {
		if t.Recent > t.Earlier && i < each {
			rows = append(rows, []string{"rising", percent(t.Earlier), percent(t.Recent), clip(t.Name, 70)})
		} else if t.Recent < t.Earlier && i >= len(trends)-each {
			rows = append(rows, []string{"fading", percent(t.Earlier), percent(t.Recent), clip(t.Name, 70)})
		}
	}
	con.table([]string{"TREND", "BEFORE", "SINCE", heading}, rows)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
