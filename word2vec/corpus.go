package word2vec

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/fault"
)

// boundary is the token that ends a document.
const boundary = -1

// corpus is the training text, with words numbered by falling count.
type corpus struct {
	words  []string
	counts []int
	tokens []int32
}

func readCorpus(ctx context.Context, docs iter.Seq[[]string], minCount int) (*corpus, error) {
	c, numbers, total := &corpus{}, map[string]int32{}, 0
	if docs == nil {
		docs = slices.Values([][]string{})
	}
	for doc := range docs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, word := range doc {
			n, known := numbers[word]
			if !known {
				n, word = int32(len(c.words)), strings.Clone(word) // The word may be a part of a long line.
				numbers[word], c.words, c.counts = n, append(c.words, word), append(c.counts, 0)
			}
			c.counts[n]++
			c.tokens = append(c.tokens, n)
		}
		c.tokens, total = append(c.tokens, boundary), total+len(doc)
	}
	minCount = cmp.Or(minCount, min(1+total/100_000, 5))
	c.prune(minCount)
	for i := 1; i < len(c.tokens); i++ {
		if c.tokens[i-1] != boundary && c.tokens[i] != boundary {
			return c, nil
		}
	}
	return nil, fault.Errorf(fault.ErrEmpty, "word2vec: there is no context to learn from: no document has two words with a count of %d or more", minCount)
}

// prune drops rare words and renumbers the rest.
func (c *corpus) prune(minCount int) {
	var kept []int
	for n, count := range c.counts {
		if count >= minCount {
			kept = append(kept, n)
		}
	}
	slices.SortFunc(kept, func(a, b int) int {
		return cmp.Or(cmp.Compare(c.counts[b], c.counts[a]), cmp.Compare(c.words[a], c.words[b]))
	})
	old, renumbered := *c, make([]int32, len(c.words))
	*c = corpus{tokens: c.tokens[:0]}
	for n, was := range kept {
		renumbered[was], c.words, c.counts = int32(n), append(c.words, old.words[was]), append(c.counts, old.counts[was])
	}
	for _, token := range old.tokens {
		if token == boundary {
			c.tokens = append(c.tokens, boundary)
		} else if old.counts[token] >= minCount {
			c.tokens = append(c.tokens, renumbered[token])
		}
	}
}

// survival returns each word's chance of being kept, out of 2³² − 1: √(t/f) + t/f for a word with share f.
func (c *corpus) survival(threshold float64) []uint32 {
	var total int
	for _, count := range c.counts {
		total += count
	}
	chances := make([]uint32, len(c.counts))
	for n, count := range c.counts {
		ratio := cmp.Or(threshold*float64(total)/float64(count), 1)
		chances[n] = uint32(min(math.Sqrt(ratio)+ratio, 1) * math.MaxUint32)
	}
	return chances
}

// noise draws words in proportion to their counts to the power 3/4, by Walker's alias method.
type noise []struct {
	chance uint32 // That the slot gives its own word.
	alias  int32
}

func newNoise(counts []int) noise {
	table, weights := make(noise, len(counts)), make([]float64, len(counts))
	var total float64
	for n, count := range counts {
		weights[n] = math.Pow(float64(count), 0.75)
		total += weights[n]
	}
	var light, heavy []int32
	for n := range weights {
		table[n].alias = int32(n)
		if weights[n] *= float64(len(counts)) / total; weights[n] < 1 {
			light = append(light, int32(n))
		} else {
			heavy = append(heavy, int32(n))
		}
	}
	for ; len(light) > 0 && len(heavy) > 0; light = light[1:] {
		poor, rich := light[0], heavy[0]
		table[poor].chance, table[poor].alias = uint32(max(weights[poor], 0)*math.MaxUint32), rich
		if weights[rich] -= 1 - weights[poor]; weights[rich] < 1 {
			light, heavy = append(light, rich), heavy[1:]
		}
	}
	return table
}

// draw turns 64 random bits into a word.
func (t noise) draw(bits uint64) int32 {
	own := int32(bits >> 32 * uint64(len(t)) >> 32)
	slot := t[own]
	// Without a branch, which the processor could not predict.
	return slot.alias ^ (own^slot.alias)&int32((int64(uint32(bits))-int64(slot.chance))>>63)
}
