package metrics

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/points"
)

// SilhouetteConfig adjusts [Silhouette]. The zero value works.
type SilhouetteConfig struct {
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Silhouette returns the mean of (b − a) / max(a, b) over the rows of data, and
// each row's own value (Rousseeuw 1987). Here a is the row's mean Euclidean
// distance to the rest of its cluster, and b the least such mean to another
// cluster. A row alone in its cluster scores 0. There must be two clusters or more.
//
// Time is quadratic in the rows, and memory linear; score a sample of a large set.
func Silhouette(ctx context.Context, data mat.Matrix, labels []int, cfg SilhouetteConfig) (mean float64, each []float64, err error) {
	set, err := points.Read("metrics", data, 0)
	if err != nil {
		return 0, nil, err
	}
	g := group(labels)
	switch {
	case len(labels) != set.Len:
		return 0, nil, fault.Errorf(fault.ErrShape, "metrics: %d labels for %d points", len(labels), set.Len)
	case len(g.labels) < 2:
		return 0, nil, fault.Errorf(fault.ErrValue, "metrics: a silhouette needs two clusters or more; all %d points are in one", set.Len)
	}
	order := points.All(set.Len)
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(g.sizes[g.of[i]], g.sizes[g.of[j]]), cmp.Compare(g.of[i], g.of[j]))
	})
	s := silhouette{
		Ruler: points.NewRuler(set.Select(order), nil), gauges: make([]points.Gauge, parallel.Workers(cfg.Workers)),
		own: make([]float64, set.Len), other: slices.Repeat([]float64{math.Inf(1)}, set.Len), sums: make([]float64, set.Len),
	}
	for lo := 0; lo < set.Len; {
		hi := lo + int(g.sizes[g.of[order[lo]]])
		s.clusters, lo = append(s.clusters, span{lo, hi}), hi
	}
	for c := range s.clusters {
		if err := s.visit(ctx, c); err != nil {
			return 0, nil, err
		}
	}
	each = make([]float64, set.Len)
	for n, i := range order {
		if a, b := s.own[n], s.other[n]; g.sizes[g.of[i]] > 1 && a != b {
			each[i] = (b - a) / max(a, b)
		}
	}
	return floats.Sum(each) / float64(set.Len), each, nil
}

type span struct{ lo, hi int }

// silhouette works on points sorted by cluster, the smallest cluster first.
type silhouette struct {
	*points.Ruler
	clusters   []span
	own, other []float64 // Each point's a, and its b so far.
	sums       []float64 // Each point's total distance to the cluster being visited.
	targets    points.Targets
	gauges     []points.Gauge
}

// visit measures from cluster c to itself and to every later one. Each distance
// serves both its ends, which halves the work.
func (s *silhouette) visit(ctx context.Context, c int) error {
	const columns, rows = 256, 512
	members := s.clusters[c]
	var pieces []span // None spans two clusters.
	for _, later := range s.clusters[c:] {
		for lo := later.lo; lo < later.hi; lo += rows {
			pieces = append(pieces, span{lo, min(lo+rows, later.hi)})
		}
	}
	clear(s.sums)
	partial := kernel.NewMatrix(len(pieces), min(columns, members.hi-members.lo))
	for some := range slices.Chunk(points.All(members.hi)[members.lo:], columns) {
		s.Aim(&s.targets, s.Places(some))
		err := parallel.For(ctx, len(s.gauges), len(pieces), func(worker, p int) error {
			s.measure(&s.gauges[worker], pieces[p], partial.Row(p))
			return nil
		})
		if err != nil {
			return err
		}
		p := 0
		for n, later := range s.clusters[c:] {
			total := partial.Row(p)
			for p++; p < len(pieces) && pieces[p].lo < later.hi; p++ {
				floats.Add(total, partial.Row(p))
			}
			for j := 0; n > 0 && j < len(some); j++ {
				s.other[some[j]] = min(s.other[some[j]], total[j]/float64(later.hi-later.lo))
			}
		}
	}
	size := float64(members.hi - members.lo)
	for i := members.lo; i < s.Len; i++ {
		if i < members.hi {
			s.own[i] = s.sums[i] / max(size-1, 1)
		} else {
			s.other[i] = min(s.other[i], s.sums[i]/size)
		}
	}
	return nil
}

// measure adds the distances between a piece and the targets to the piece's sums,
// and sets toTargets to their totals by target.
func (s *silhouette) measure(gauge *points.Gauge, piece span, toTargets []float64) {
	clear(toTargets)
	for lo := piece.lo; lo < piece.hi; lo += points.Batch {
		scores := gauge.Range(s.Ruler, &s.targets, lo, min(lo+points.Batch, piece.hi))
		for n := range scores.Rows {
			spread := s.Spread[lo+n]
			s.sums[lo+n] += kernel.AddRoots(toTargets, scores.Row(n), spread, points.Rounding*spread)
		}
	}
}
