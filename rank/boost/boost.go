// Package boost learns a ranking function as a sum of decision trees, by
// LambdaMART (Burges 2010).
//
// The trees are oblivious: every node of a level asks the same question, so a
// row's leaf is a few comparisons' bits, which are computed for eight rows at
// once. A share of the queries is held out, and training keeps only the trees
// that improved the ranking of those.
package boost

import (
	"context"
	"encoding/binary"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
)

// Model is a fitted sum of trees.
type Model struct {
	cuts  [][]float64 // For each feature, the ascending values that divide its bins.
	trees []tree
}

type tree struct {
	features []uint16
	bins     []uint8   // Level l sets bit l of the leaf if the row's bin is above bins[l].
	leaves   []float64 // 1 << len(features) values.
}

// Trees returns the number of trees. It is 0 if none improved the held-out queries.
func (m *Model) Trees() int { return len(m.trees) }

// Features returns the number of columns that the model takes.
func (m *Model) Features() int { return len(m.cuts) }

// Predict scores each row. Add any offsets of the kind that [Data] had.
func (m *Model) Predict(ctx context.Context, features mat.Matrix) ([]float64, error) {
	if err := check.Shape("boost: features", features, m.Features()); err != nil {
		return nil, err
	}
	rows := dense(features)
	columns, err := binned(rows, m.cuts)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(columns[0]))
	for i := range m.trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m.trees[i].add(scores, columns, 0)
	}
	return scores[:rows.RawMatrix().Rows], nil
}

// add adds the tree's value to the scores of the rows from first on. Both first
// and the number of scores are multiples of 8.
func (t *tree) add(scores []float64, columns [][]uint8, first int) {
	const ones = 0x0101010101010101
	for ; len(scores) > 0; first += 64 {
		var block [8]uint64 // A byte for each row's leaf.
		words := block[:min(len(scores)/8, len(block))]
		for level, f := range t.features {
			// Bins are below 128, so the sum carries into a byte's top bit
			// exactly when its bin is above the threshold.
			column, carry := columns[f][first:], ones*uint64(127-t.bins[level])
			for i := range words {
				words[i] |= ((binary.LittleEndian.Uint64(column[8*i:]) + carry) >> 7 & ones) << (level & 7)
			}
		}
		for _, w := range words {
			s, leaves := (*[8]float64)(scores), t.leaves
			s[0], s[1], s[2], s[3] = s[0]+leaves[uint8(w)], s[1]+leaves[uint8(w>>8)], s[2]+leaves[uint8(w>>16)], s[3]+leaves[uint8(w>>24)]
			s[4], s[5], s[6], s[7] = s[4]+leaves[uint8(w>>32)], s[5]+leaves[uint8(w>>40)], s[6]+leaves[uint8(w>>48)], s[7]+leaves[w>>56]
			scores = scores[8:]
		}
	}
}

func dense(m mat.Matrix) *mat.Dense {
	if d, ok := m.(*mat.Dense); ok {
		return d
	}
	return mat.DenseCopyOf(m)
}
