package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
)

// namer is a model that keeps its services' records.
type namer interface {
	Service(id string) (catalog.Service, bool)
}

// hits prints one query's answer. A model that keeps only ids has nil for names.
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
