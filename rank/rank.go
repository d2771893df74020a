// Package rank holds what every ranking method shares: the [Hit] that it
// returns, the [Options] that it takes, and selection of the best k.
//
// Filters act before the cut, so a list is never short while allowed items
// remain. Equal scores are ordered by ascending id.
package rank

import (
	"cmp"
	"slices"
)

// DefaultTop is the number of hits returned when [Options.Top] is zero.
const DefaultTop = 10

// Hit is one ranked item.
type Hit struct {
	ID      string   `json:"id"`
	Score   float64  `json:"score"`
	Reasons []Reason `json:"reasons,omitempty"` // Set when [Options.Explain] asks; the weightiest first.
}

// Reason is one part of why a hit ranks where it does.
type Reason struct {
	// Signal names the kind of evidence, such as "words".
	Signal string `json:"signal"`
	// Share is the signal's part in what speaks for the hit, from 0 to 1.
	Share float64 `json:"share"`
	// Evidence lists the words, ids or fields behind the signal.
	Evidence []string `json:"evidence,omitempty"`
}

// Options shape the answer to one query. The zero value asks for the best ten.
type Options struct {
	// Top is the most hits to return. Default 10.
	Top int
	// Only, unless nil, lists the only ids that may be returned. An empty list
	// that is not nil allows none.
	Only []string
	// Exclude lists ids that must not be returned.
	Exclude []string
	// Allow, unless nil, must accept an id for it to be returned.
	Allow func(id string) bool
	// Explain asks for each hit's Reasons.
	Explain bool
}

// Limit returns Top, or [DefaultTop] if Top is not above zero.
func (o Options) Limit() int {
	if o.Top <= 0 {
		return DefaultTop
	}
	return o.Top
}

// Without returns a copy of the options that also excludes ids.
func (o Options) Without(ids ...string) Options {
	o.Exclude = slices.Concat(o.Exclude, ids)
	return o
}

// Filter returns the test that an id must pass under Only, Exclude and Allow.
func (o Options) Filter() func(id string) bool {
	only, excluded := set(o.Only), set(o.Exclude)
	return func(id string) bool {
		return (o.Only == nil || only[id]) && !excluded[id] && (o.Allow == nil || o.Allow(id))
	}
}

func set(ids []string) map[string]bool {
	if len(ids) == 0 {
		return nil
	}
	members := make(map[string]bool, len(ids))
	for _, id := range ids {
		members[id] = true
	}
	return members
}

// Compare orders hits best first: by falling score, then by ascending id.
func Compare(a, b Hit) int {
	if a.Score != b.Score {
		return cmp.Compare(b.Score, a.Score)
	}
	return cmp.Compare(a.ID, b.ID)
}

// IDs returns the ids of the hits, in order.
func IDs(hits []Hit) []string {
	ids := make([]string, len(hits))
	for i, hit := range hits {
		ids[i] = hit.ID
	}
	return ids
}
