package completion

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// These bound Apriori's time and memory, however many tags a composition has.
const (
	mostTags = 3     // In the two sides of a rule together.
	mostSets = 20000 // Of each size; the commonest are kept.
)

// tagSet holds tag numbers, counted from 1, in ascending order and then zeros.
type tagSet [mostTags]int32

// frequent is a set of tags that enough compositions have.
type frequent struct {
	tags  tagSet
	size  int
	count float64
}

// fitApriori has a factor for each frequent set. A service weighs a set by the
// rules that lead to it from the service's tags; a candidate has the set or not.
func fitApriori(ctx context.Context, cat *catalog.Catalog, cfg Config) (partners.Table, error) {
	support, confidence, weight := valueOr(cfg.Support, 0.005), valueOr(cfg.Confidence, 0.1), valueOr(cfg.SupportWeight, 0.5)
	if !(min(support, confidence, weight) >= 0 && max(support, confidence, weight) <= 1) {
		return partners.Table{}, fault.Errorf(fault.ErrConfig, "apriori: Support, Confidence and SupportWeight must lie between 0 and 1")
	}
	history, err := partners.NewHistory("apriori", cat)
	if err != nil {
		return partners.Table{}, err
	}
	tags, compositions := tagsOf(cat, history.IDs), float64(history.Usage.Rows())
	sets, err := mine(ctx, history.Usage.Product(tags), max(1, math.Ceil(support*compositions)))
	if err != nil {
		return partners.Table{}, err
	}
	rules := findRules(sets, func(both, left float64) float64 {
		if both/left < confidence {
			return 0
		}
		return weight*both/compositions + (1-weight)*both/left
	})
	if rules.NNZ() == 0 {
		return partners.Table{}, fault.Errorf(fault.ErrEmpty, "apriori: the services' tags yield no rule")
	}
	var b sparse.Builder
	byTag := tags.Transpose()
	for _, set := range sets {
		for _, s := range holders(byTag, set) {
			b.Add(int(s), 1)
		}
		b.EndRow()
	}
	has := finish(&b, len(history.IDs))
	return partners.NewTable("tags", history.IDs, has.Transpose().Product(rules), has)
}

func valueOr(setting *float64, otherwise float64) float64 {
	if setting == nil {
		return otherwise
	}
	return *setting
}

// tagsOf returns services by tags, whatever their letter case. Column 0 is unused.
func tagsOf(cat *catalog.Catalog, ids []string) *sparse.Matrix {
	var b sparse.Builder
	numbers := map[string]int{}
	for _, s := range partners.Positions(cat, ids) {
		for _, tag := range cat.Services()[s].Tags {
			if tag = strings.ToLower(tag); numbers[tag] == 0 {
				numbers[tag] = len(numbers) + 1
			}
			b.Add(numbers[tag], 1)
		}
		b.EndRow()
	}
	return finish(&b, len(numbers)+1)
}

// holders returns the columns of byTag that have all of a set's tags.
func holders(byTag *sparse.Matrix, set frequent) []int32 {
	var found []int32
	if set.size == 0 {
		for j := range byTag.Cols() {
			found = append(found, int32(j))
		}
		return found
	}
	rarest := slices.MinFunc(set.tags[:set.size], func(a, b int32) int {
		x, _ := byTag.Row(int(a))
		y, _ := byTag.Row(int(b))
		return len(x) - len(y)
	})
	byTag.DoRowNonZero(int(rarest), func(_, j int, _ float64) {
		if !slices.ContainsFunc(set.tags[:set.size], func(tag int32) bool { return byTag.At(int(tag), j) == 0 }) {
			found = append(found, int32(j))
		}
	})
	return found
}

// mine finds the sets of tags that at least so many baskets have, one size after
// another: only a frequent set can grow into one.
func mine(ctx context.Context, baskets *sparse.Matrix, least float64) ([]frequent, error) {
	var all []frequent
	byTag, level, counts := baskets.Transpose(), []frequent{{}}, make([]float64, baskets.Cols())
	for size := range mostTags {
		top := rank.NewTop(mostSets, nil)
		for i, set := range level {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			clear(counts)
			for _, basket := range holders(byTag, set) {
				baskets.DoRowNonZero(int(basket), func(_, tag int, _ float64) { counts[tag]++ })
			}
			for tag := int(slices.Max(set.tags[:])) + 1; tag < len(counts); tag++ {
				if counts[tag] >= least {
					top.Push(i*len(counts)+tag, counts[tag])
				}
			}
		}
		var next []frequent
		for _, item := range top.Items() {
			set := level[item.Index/len(counts)]
			set.tags[size], set.size, set.count = int32(item.Index%len(counts)), size+1, item.Score
			next = append(next, set)
		}
		all, level = append(all, next...), next
	}
	return all, nil
}

// findRules splits each set in two in every way. It returns left sides by right
// sides, weighed by the counts of the whole set and of the left side.
func findRules(sets []frequent, weigh func(both, left float64) float64) *sparse.Matrix {
	index := make(map[tagSet]int, len(sets))
	for i, set := range sets {
		index[set.tags] = i
	}
	from := make([][]rank.Item, len(sets))
	for _, set := range sets {
		for mask := 1; mask < 1<<set.size-1; mask++ {
			left, hasLeft := index[set.tags.pick(mask)]
			right, hasRight := index[set.tags.pick(^mask)]
			if hasLeft && hasRight {
				from[left] = append(from[left], rank.Item{Index: right, Score: weigh(set.count, sets[left].count)})
			}
		}
	}
	var b sparse.Builder
	for _, rules := range from {
		for _, rule := range rules {
			b.Add(rule.Index, rule.Score)
		}
		b.EndRow()
	}
	return finish(&b, len(sets))
}

// pick returns the tags at the places whose bits are set in mask.
func (s tagSet) pick(mask int) (picked tagSet) {
	n := 0
	for place, tag := range s {
		if mask>>place&1 == 1 {
			picked[n] = tag
			n++
		}
	}
	return picked
}
