package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
)

func (j job) kmedoids(ctx context.Context) (partition, error) {
	return j.best(ctx, func(j job, ctx context.Context, rng *rand.Rand) (partition, error) {
		medoids, err := j.fasterPAM(ctx, rng)
		if err != nil {
			return partition{}, err
		}
		return j.around(ctx, medoids)
	})
}

func (j job) clara(ctx context.Context) (partition, error) {
	return j.best(ctx, func(j job, ctx context.Context, rng *rand.Rand) (partition, error) {
		sample, rows := j.sample(j.SampleSize, rng)
		medoids, err := sample.fasterPAM(ctx, rng)
		if err != nil {
			return partition{}, err
		}
		for c, i := range medoids {
			medoids[c] = rows[i]
		}
		return j.around(ctx, medoids)
	})
}

// around gives every point to the nearest of the medoids.
func (j job) around(ctx context.Context, medoids []int) (partition, error) {
	p := partition{labels: make([]int, j.Len), centres: j.Places(medoids), medoids: medoids}
	err := newMeter(j.Ruler, j.Workers).measure(ctx, p.centres, nil, func(i int, scores []float64) {
		p.labels[i] = floats.MinIdx(scores)
	})
	for c, i := range medoids { // Medoids that coincide each keep themselves.
		p.labels[i] = c
	}
	for _, square := range p.squares(j.Set) {
		p.cost += math.Sqrt(square)
	}
	return p, err
}

// fasterPAM visits the points in turn, and swaps each for a medoid as soon as that
// lowers the cost, until a whole round passes without a swap. Distances are
// computed for a batch of candidates at a time, never for all pairs.
func (j job) fasterPAM(ctx context.Context, rng *rand.Rand) ([]int, error) {
	if err := check.Memory("cluster: the distances to the medoids", j.k, j.Len, 8); err != nil {
		return nil, err
	}
	m := newMeter(j.Ruler, j.Workers)
	medoids, err := m.seeds(ctx, j.k, rng)
	if err != nil {
		return nil, err
	}
	s := swapper{toMedoids: kernel.NewMatrix(j.Len, j.k), ranks: make([]nearestTwo, j.Len), changes: make([]float64, j.k)}
	if err := m.distances(ctx, s.toMedoids.T(), medoids); err != nil {
		return nil, err
	}
	for i := range s.ranks {
		s.rank(i)
	}
	order, toBatch, idle := rng.Perm(j.Len), kernel.NewMatrix(points.Batch, j.Len), 0
	for range j.Iterations {
		for batch := range slices.Chunk(order, points.Batch) {
			if err := m.distances(ctx, toBatch, batch); err != nil {
				return nil, err
			}
			for n, candidate := range batch {
				if c, better := s.try(toBatch.Row(n)); better && !slices.Contains(medoids, candidate) {
					s.swap(c, toBatch.Row(n))
					medoids[c], idle = candidate, 0
				}
				if idle++; idle >= j.Len {
					return medoids, nil
				}
			}
		}
	}
	return medoids, nil
}

// distances fills a row of dst for each of the given points, with its distances to all.
func (m *meter) distances(ctx context.Context, dst kernel.Matrix, from []int) error {
	return m.measure(ctx, m.Places(from), nil, func(i int, scores []float64) {
		for n, score := range scores {
			dst.Data[n*dst.RowStep+i*dst.ColStep] = m.distance(i, score)
		}
	})
}

// swapper knows what each point would lose or gain by a change of medoids.
type swapper struct {
	toMedoids kernel.Matrix // A row a point.
	ranks     []nearestTwo
	changes   []float64 // Scratch, for each medoid.
}

type nearestTwo struct {
	medoid        int
	first, second float64
}

func (s *swapper) rank(i int) {
	r := &s.ranks[i]
	r.medoid, r.first, r.second = kernel.LeastTwo(s.toMedoids.Row(i))
}

// try returns the best medoid to give up for a candidate at the given distances,
// and whether that lowers the cost. One pass prices all k swaps.
func (s *swapper) try(distances []float64) (medoid int, better bool) {
	clear(s.changes)
	var gain float64
	for i, r := range s.ranks {
		switch d := distances[i]; {
		case d < r.first: // The point goes to the candidate, whichever medoid leaves.
			gain += r.first - d
		case d < r.second:
			s.changes[r.medoid] += d - r.first
		default:
			s.changes[r.medoid] += r.second - r.first
		}
	}
	medoid = floats.MinIdx(s.changes)
	return medoid, s.changes[medoid] < gain*(1-1e-9)
}

func (s *swapper) swap(medoid int, distances []float64) {
	for i, d := range distances {
		entry := &s.toMedoids.Row(i)[medoid]
		nearer := min(*entry, d)
		if *entry = d; nearer <= s.ranks[i].second {
			s.rank(i)
		}
	}
}
