package group

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/textspace"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
)

const nameWords = 3

// name names each group by the terms that many of its services have and few others do.
func (m *Model) name(ctx context.Context, services []catalog.Service, workers int) error {
	docs, rows := make([]string, len(services)), make([][]int, len(m.groups))
	for i, member := range m.members {
		if member.Cluster != Unassigned {
			rows[member.Cluster] = append(rows[member.Cluster], i)
		}
	}
	err := parallel.For(ctx, workers, len(docs), func(_, i int) error {
		docs[i] = spaceIdentifiers(textspace.Text(services[i]))
		return nil
	})
	if err != nil {
		return err
	}
	// This fails only when there is no word at all, and the groups then go by number.
	terms, counts, wordless := text.FitCounts(ctx, docs, text.Config{Analyzer: textspace.Analyzer(), Workers: workers})
	taken := map[string]bool{"": true}
	for c := 0; c < len(rows) && ctx.Err() == nil; c++ {
		var name string
		if wordless == nil {
			name = pick(terms, telling(terms, counts.Select(rows[c]), len(docs)))
		}
		if taken[name] {
			name = strings.TrimSpace(fmt.Sprintf("%s (group %d)", name, c))
		}
		m.groups[c].Name, taken[name] = name, true
	}
	return ctx.Err()
}

// spaceIdentifiers writes "orderId" as "order Id", so that no name is made of code.
func spaceIdentifiers(s string) string {
	spaced, afterLower := make([]byte, 0, len(s)+len(s)/8), false
	for _, b := range []byte(s) {
		if afterLower && 'A' <= b && b <= 'Z' {
			spaced = append(spaced, ' ')
		}
		spaced, afterLower = append(spaced, b), 'a' <= b && b <= 'z'
	}
	return string(spaced)
}

// telling ranks the terms of a group's rows by p·log(p/q), where p and q are the
// shares of services that have the term, inside the group and outside it. Terms
// that services repeat count for a little more.
func telling(terms *text.Model, rows *sparse.Matrix, services int) []int {
	type tally struct{ holders, weight float64 }
	tallies := map[int]tally{}
	rows.DoNonZero(func(_, term int, count float64) {
		tallies[term] = tally{tallies[term].holders + 1, tallies[term].weight + math.Log1p(count)}
	})
	const smoothing = 0.02
	scores := make(map[int]float64, len(tallies))
	for term, t := range tallies {
		inside := t.holders / float64(rows.Rows())
		outside := (float64(terms.Documents(term)) - t.holders) / float64(max(services-rows.Rows(), 1))
		scores[term] = t.weight * math.Log((inside+smoothing)/(outside+smoothing))
	}
	return slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(a, b)) })
}

// vague holds words that search keeps, since they tell operations apart, but that name no subject.
var vague = strings.Fields(`
	all another any down due each either else etc every false instead many must new non none null off
	one only optional other otherwise out per required several still true two up us various well within without`)

// pick joins the first few words that are no number, not vague, and no part of one another.
func pick(terms *text.Model, ranked []int) string {
	var words []string
	for _, term := range ranked {
		word := terms.Word(term)
		overlaps := func(other string) bool { return strings.Contains(word, other) || strings.Contains(other, word) }
		if utf8.RuneCountInString(word) < 2 || !strings.ContainsFunc(word, unicode.IsLetter) ||
			slices.Contains(vague, word) || slices.ContainsFunc(words, overlaps) {
			continue
		}
		if words = append(words, word); len(words) == nameWords {
			break
		}
	}
	return strings.Join(words, ", ")
}
