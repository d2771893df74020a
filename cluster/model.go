package cluster

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
)

// Model is a partition of points. Its clusters are numbered from 0, the largest
// first, and none is empty.
type Model struct {
	centres   *mat.Dense
	labels    []int
	medoids   []int
	cost      float64
	spherical bool
	workers   int
}

func newModel(in input, p partition, cfg Config) *Model {
	sizes := sizes(p.labels, p.centres.Rows)
	// Clusters of one size go in the order of their first points.
	number, order := slices.Repeat([]int{Unassigned}, len(sizes)), []int(nil)
	for _, c := range p.labels {
		if number[c] == Unassigned {
			number[c], order = 0, append(order, c)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	m := &Model{
		centres: points.Export(points.Dense(p.centres).Places(order)), labels: slices.Repeat([]int{Unassigned}, in.total),
		cost: p.cost, spherical: cfg.Spherical, workers: cfg.Workers,
	}
	for n, c := range order {
		if number[c] = n; p.medoids != nil {
			m.medoids = append(m.medoids, in.rows[p.medoids[c]])
		}
	}
	for i, c := range p.labels {
		m.labels[in.rows[i]] = number[c]
	}
	return m
}

func sizes(labels []int, k int) []int {
	sizes := make([]int, k)
	for _, c := range labels {
		if c != Unassigned {
			sizes[c]++
		}
	}
	return sizes
}

// K returns the number of clusters.
func (m *Model) K() int { return m.centres.RawMatrix().Rows }

// Labels returns the cluster of each row of the fitted data, or [Unassigned].
func (m *Model) Labels() []int { return slices.Clone(m.labels) }

// Sizes returns the number of points in each cluster.
func (m *Model) Sizes() []int { return sizes(m.labels, m.K()) }

// Centers returns a copy of the clusters' means or medoids, one a row.
func (m *Model) Centers() *mat.Dense { return mat.DenseCopyOf(m.centres) }

// Medoids returns the row of the fitted data that is each cluster's centre. It is
// nil unless the method was [KMedoids] or [CLARA].
func (m *Model) Medoids() []int { return slices.Clone(m.medoids) }

// Cost returns what the method minimises: the sum over all points of the distance
// to their medoid, or of the squared distance to their mean.
func (m *Model) Cost() float64 { return m.cost }

// Assignment is a point's place among the clusters.
type Assignment struct {
	// Cluster has the nearest centre. It is [Unassigned] for a point with no
	// direction, whose other fields are zero.
	Cluster int
	// Distance is the distance to that centre.
	Distance float64
	// Margin is 1 − Distance / (the distance to the next nearest centre): 0 on the
	// border between two clusters, and 1 at the centre or if there is no other.
	Margin float64
}

// Assign places each row of data in the cluster with the nearest centre.
func (m *Model) Assign(ctx context.Context, data mat.Matrix) ([]Assignment, error) {
	centres := points.View(m.centres)
	in, err := read(data, centres.Cols, m.spherical)
	if err != nil {
		return nil, err
	}
	var origin []float64
	if !in.IsSparse() { // Not the data's own mean, on which a row's answer must not depend.
		origin = points.Dense(centres).Mean()
	}
	meter := newMeter(points.NewRuler(in.Set, origin), m.workers)
	out := slices.Repeat([]Assignment{{Cluster: Unassigned}}, in.total)
	err = meter.measure(ctx, centres, nil, func(i int, scores []float64) {
		c, least, next := kernel.LeastTwo(scores)
		a := Assignment{Cluster: c, Distance: meter.distance(i, least)}
		if other := meter.distance(i, next); other > 0 {
			a.Margin = 1 - a.Distance/other
		}
		out[in.rows[i]] = a
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}
