package collaborative

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// Both filters predict a mean plus the neighbours' departures from their own
// means, weighted by correlation. Only a positive correlation makes a neighbour,
// and that takes a shared 1, so no other pair is looked at.

// offer pushes a neighbour if two vectors of n zeros and ones, with a and b ones of which both are shared, correlate positively.
func offer(top *rank.Top, index int, n, a, b, both float64) {
	if covariance := n*both - a*b; covariance > 0 {
		top.Push(index, covariance/math.Sqrt(a*(n-a)*b*(n-b)))
	}
}

// shares returns the neighbours with weights that sum to 1.
func shares(top *rank.Top) []rank.Item {
	items, total := top.Items(), 0.0
	for _, item := range items {
		total += item.Score
	}
	for n := range items {
		items[n].Score /= total
	}
	return items
}

func (m *Model) fitSPCC() error {
	together, err := partners.Count("spcc", m.usage)
	if err != nil {
		return err
	}
	var rows sparse.Builder
	for s := range m.services {
		top := rank.NewTop(m.neighbors, nil)
		together.DoRowNonZero(s, func(_, other int, both float64) {
			offer(top, other, float64(m.usage.Rows()), size(m.users, s), size(m.users, other), both)
		})
		for _, item := range shares(top) {
			rows.Add(item.Index, item.Score)
		}
		rows.EndRow()
	}
	weights, err := rows.Matrix(len(m.services))
	if err == nil {
		m.weights = weights.Transpose()
	}
	return err
}

func (m *Model) serviceMeans() []float64 {
	means := make([]float64, len(m.services))
	for s := range means {
		means[s] = size(m.users, s) / float64(m.usage.Rows())
	}
	return means
}

func (m *Model) predictSPCC(given []int) []float64 {
	values, departures := m.serviceMeans(), m.serviceMeans()
	floats.Scale(-1, departures)
	for _, s := range given {
		departures[s]++
	}
	m.weights.DoNonZero(func(other, s int, weight float64) { values[s] += weight * departures[other] })
	return values
}

// predictMPCC falls back on each service's mean for a composition without neighbours.
func (m *Model) predictMPCC(given []int, own int) []float64 {
	shared := make([]float64, m.usage.Rows())
	for _, s := range given {
		m.users.DoRowNonZero(s, func(_, c int, _ float64) { shared[c]++ })
	}
	n, top := float64(len(m.services)), rank.NewTop(m.neighbors, nil)
	for c, both := range shared {
		if both > 0 && c != own {
			offer(top, c, n, float64(len(given)), size(m.usage, c), both)
		}
	}
	neighbors := shares(top)
	if len(neighbors) == 0 {
		return m.serviceMeans()
	}
	values, mean := make([]float64, len(m.services)), float64(len(given))/n
	for _, item := range neighbors {
		m.usage.DoRowNonZero(item.Index, func(_, s int, _ float64) { values[s] += item.Score })
		mean -= item.Score * size(m.usage, item.Index) / n
	}
	floats.AddConst(mean, values)
	return values
}
