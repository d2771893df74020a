package topic

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/rank"
)

// Mixtures is a matrix of documents by topics, in which each row sums to 1.
type Mixtures struct {
	*mat.Dense
	// HasEvidence is false for a document with no known word, whose row is only the prior.
	HasEvidence []bool
}

func newMixtures(docs, topics int) Mixtures {
	return Mixtures{mat.NewDense(docs, topics, nil), make([]bool, docs)}
}

// Similar returns the n other documents most like document d, by the cosine of
// their mixtures. A document without evidence is like no other.
func (m Mixtures) Similar(d, n int) []rank.Item {
	if !m.HasEvidence[d] {
		return nil
	}
	query := m.RawRowView(d)
	length := floats.Norm(query, 2)
	top := rank.NewTop(n, nil)
	for other, known := range m.HasEvidence {
		if known && other != d {
			row := m.RawRowView(other)
			top.Push(other, floats.Dot(query, row)/(length*floats.Norm(row, 2)))
		}
	}
	return top.Items()
}
