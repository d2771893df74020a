package boost

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/svcmine/svcmine/internal/parallel"
)

// grower fits one tree after another to the rows' slopes.
type grower struct {
	cfg     Config
	columns [][]uint8
	cuts    [][]float64

	// The rows drawn for the current tree, their slopes, and their leaves so far.
	rows   []int32
	slopes []slope
	leaves []uint8
}

// draw samples rows in proportion to their pull and reweights them. Most rows
// of a ranking are plainly irrelevant and pull on nothing, so few are needed.
func (g *grower) draw(slopes []slope, rng *rand.Rand) {
	const share = 0.25
	total := 0.0
	for _, s := range slopes {
		total += math.Abs(float64(s.pull))
	}
	sure := float32(total / (share * float64(len(slopes)))) // A row that pulls this much is always drawn.
	g.rows, g.slopes = g.rows[:0], g.slopes[:0]
	// One row is drawn from each stretch that pulls by sure in all. Its place
	// varies, or queries laid out alike would always lose the same rows.
	place := rng.Float32() * sure
	due := place
	for i, s := range slopes {
		pull := float32(math.Abs(float64(s.pull)))
		if pull < sure || pull == 0 {
			var weight float32
			for due -= pull; due < 0; weight += sure / pull {
				next := rng.Float32() * sure
				due, place = due+sure-place+next, next
			}
			if weight == 0 {
				continue
			}
			s = slope{s.pull * weight, s.curve * weight}
		}
		g.rows, g.slopes = append(g.rows, int32(i)), append(g.slopes, s)
	}
	g.leaves = append(g.leaves[:0], make([]uint8, len(g.rows))...)
}

func (g *grower) grow(ctx context.Context, slopes []slope, rng *rand.Rand) (tree, error) {
	g.draw(slopes, rng)
	var t tree
	for level := range g.cfg.Depth {
		// Each level chooses among a random third of the features, which is
		// quicker and makes the trees differ.
		features := rng.Perm(len(g.columns))
		features = features[:min(len(features), max(len(features)/3, 4))]
		splits := make([]split, len(features))
		err := parallel.For(ctx, g.cfg.Workers, len(features), func(_, n int) error {
			splits[n] = g.bestSplit(features[n], 1<<level)
			return nil
		})
		if err != nil {
			return tree{}, err
		}
		best := splits[0]
		for _, s := range splits {
			if s.gain > best.gain {
				best = s
			}
		}
		t.features, t.bins = append(t.features, best.feature), append(t.bins, best.bin)
		for n, row := range g.rows {
			g.leaves[n] |= (best.bin - g.columns[best.feature][row]) >> 7 << level
		}
	}
	sums := make([]slope, 1<<g.cfg.Depth)
	for n, leaf := range g.leaves {
		sums[leaf].add(g.slopes[n])
	}
	for _, sum := range sums {
		t.leaves = append(t.leaves, g.cfg.Rate*float64(sum.pull)/(float64(sum.curve)+g.cfg.L2))
	}
	return t, nil
}

type split struct {
	feature uint16
	bin     uint8
	gain    float32
}

func (s *slope) add(other slope) { s.pull, s.curve = s.pull+other.pull, s.curve+other.curve }

// bestSplit finds the cut of one feature that, made in every leaf, lowers the loss most.
func (g *grower) bestSplit(feature, leaves int) split {
	var histogram [1 << (maxDepth - 1)][maxBins]slope
	column := g.columns[feature]
	for n, row := range g.rows {
		histogram[int(g.leaves[n])%len(histogram)][column[row]%maxBins].add(g.slopes[n])
	}
	var gains [maxBins]float32
	l2, bins := float32(g.cfg.L2), len(g.cuts[feature])+1
	for leaf := range leaves {
		var below, all slope
		for _, s := range histogram[leaf][:bins] {
			all.add(s)
		}
		for bin, s := range histogram[leaf][:bins] {
			below.add(s)
			pull, curve := all.pull-below.pull, max(all.curve-below.curve, 0)
			gains[bin] += below.pull*below.pull/(below.curve+l2) + pull*pull/(curve+l2)
		}
	}
	best := split{feature: uint16(feature)}
	for bin, gain := range gains[:bins] {
		if gain > best.gain {
			best.bin, best.gain = uint8(bin), gain
		}
	}
	return best
}
