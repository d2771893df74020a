package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/rank"
)

// askFlags are shared by the commands that put queries to a model.
type askFlags struct {
	Model   string   `arg:"" help:"A file made by svcmine build."`
	Queries string   `placeholder:"FILE" help:"Answer many queries: JSON Lines, each line with an id."`
	Top     int      `default:"10" help:"The most hits for each query."`
	Explain bool     `help:"Say why each hit is there."`
	Only    []string `sep:"none" placeholder:"ID" help:"Return only these services."`
	Exclude []string `sep:"none" placeholder:"ID" help:"Never return these services."`
}

// openModel checks the call, and loads a model that must answer questions of type Q.
func openModel[Q any](f *askFlags, hasQuery bool, command string) (Q, error) {
	var none Q
	switch {
	case hasQuery == (f.Queries != ""):
		return none, wrongCall("%s takes either a query or --queries", command)
	case f.Top < 1:
		return none, wrongCall("--top must be at least 1")
	}
	model, kind, err := methods.Load(f.Model)
	if err != nil {
		return none, err
	}
	answerer, ok := model.(Q)
	if !ok {
		return none, fault.Errorf(fault.ErrUnsupported, "%s: a %s model cannot %s; build one with the default method", f.Model, kind, command)
	}
	return answerer, nil
}

// answer prints the hits of each query in --queries, or of the one given. The key is that which ask reads.
func (f *askFlags) answer(ctx context.Context, con *console, names namer, key string, single query, ask func(query, rank.Options) ([]rank.Hit, error)) error {
	opt := rank.Options{Top: f.Top, Only: f.Only, Exclude: f.Exclude, Explain: f.Explain}
	if f.Queries == "" {
		hits, err := ask(single, opt)
		if errors.Is(err, fault.ErrUnknown) {
			con.notef("%v", err)
		} else if err != nil {
			return err
		}
		return con.hits(single.ID, hits, names)
	}
	queries, err := readQueries(f.Queries, key)
	if err != nil {
		return err
	}
	const batchSize = 256 // Answered together and printed in order, so memory stays flat.
	for batch := range slices.Chunk(queries, batchSize) {
		hits, errs := make([][]rank.Hit, len(batch)), make([]error, len(batch))
		err := parallel.For(ctx, 0, len(batch), func(_, i int) error {
			hits[i], errs[i] = ask(batch[i], opt)
			return nil
		})
		for i := 0; err == nil && i < len(batch); i++ {
			err = f.printAnswer(con, batch[i], hits[i], errs[i], names)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *askFlags) printAnswer(con *console, q query, hits []rank.Hit, err error, names namer) error {
	if err != nil {
		err = &fault.FileError{File: f.Queries, Line: q.line, Err: err}
		if !errors.Is(err, fault.ErrUnknown) {
			return err
		}
		con.warn([]error{err})
	}
	if !con.json {
		con.printf("\n%s", q.ID)
	}
	return con.hits(q.ID, hits, names)
}

// namer is a model that keeps its services' records.
type namer interface {
	Service(id string) (catalog.Service, bool)
}

// namerOf returns nil for a model that keeps only ids.
func namerOf[Q any](model Q) namer {
	names, _ := any(model).(namer)
	return names
}

// hits prints one query's answer.
func (c *console) hits(queryID string, hits []rank.Hit, names namer) error {
	if c.json {
		return c.line(struct {
			Query string     `json:"query"`
			Hits  []rank.Hit `json:"hits"`
		}{queryID, append([]rank.Hit{}, hits...)})
	}
	if len(hits) == 0 {
		c.printf("Nothing matches.")
		return nil
	}
	header, rows := []string{"#", "SCORE", "ID"}, make([][]string, len(hits))
	if names != nil {
		header = append(header, "NAME")
	}
	if slices.ContainsFunc(hits, func(hit rank.Hit) bool { return len(hit.Reasons) > 0 }) {
		header = append(header, "WHY")
	}
	for i, hit := range hits {
		rows[i] = []string{strconv.Itoa(i + 1), fmt.Sprintf("%#.3g", hit.Score), hit.ID}
		if names != nil {
			service, _ := names.Service(hit.ID)
			rows[i] = append(rows[i], clip(service.Name, 40))
		}
		rows[i] = append(rows[i], why(hit.Reasons))
	}
	c.table(header, rows)
	return nil
}

// why puts the main reasons on one line; --json has them whole.
func why(reasons []rank.Reason) string {
	const mostEvidence, leastShare = 3, 0.1
	reasons = slices.DeleteFunc(slices.Clone(reasons), func(r rank.Reason) bool { return r.Share > 0 && r.Share < leastShare })
	parts := make([]string, len(reasons))
	for i, r := range reasons {
		if parts[i] = r.Signal; r.Share > 0 {
			parts[i] += fmt.Sprintf(" %.0f%%", 100*r.Share)
		}
		if evidence := r.Evidence; len(evidence) > 0 {
			if len(evidence) > mostEvidence {
				evidence = append(evidence[:mostEvidence:mostEvidence], "…")
			}
			parts[i] += " (" + strings.Join(evidence, ", ") + ")"
		}
	}
	return strings.Join(parts, "; ")
}
