package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
)

// job is a checked request for k clusters.
type job struct {
	Config
	*points.Ruler
	k int
}

// sample returns the same job for so many of its points, drawn at random, and their numbers.
func (j job) sample(size int, rng *rand.Rand) (job, []int) {
	rows := fill(nil, size, j.Len, rng)
	j.Ruler = points.NewRuler(j.Select(rows), nil)
	return j, rows
}

// partition is the outcome of one run.
type partition struct {
	labels  []int
	centres kernel.Matrix
	medoids []int // Nil when the centres are means.
	cost    float64
}

// eachRestart runs the restarts, each on a stream of its own, and passes their
// outcomes to keep, one at a time and in any order. The runs of a last, short
// round share the workers that would be idle.
func (j job) eachRestart(ctx context.Context, run func(job, context.Context, *rand.Rand) (partition, error), keep func(restart int, p partition)) error {
	var mutex sync.Mutex
	workers, done := parallel.Workers(j.Workers), 0
	return parallel.For(ctx, workers, j.Restarts, func(_, restart int) error {
		inner := j
		inner.Workers = 1
		if last := j.Restarts % workers; restart >= j.Restarts-last {
			inner.Workers = workers / last
		}
		p, err := run(inner, ctx, random.New(j.Seed, uint64(restart)))
		if err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		keep(restart, p)
		done++
		progress.Func(j.Progress).Report(done, j.Restarts)
		return nil
	})
}

// best returns the cheapest outcome of the restarts, and of equals the first.
func (j job) best(ctx context.Context, run func(job, context.Context, *rand.Rand) (partition, error)) (partition, error) {
	best, first := partition{cost: math.Inf(1)}, 0
	err := j.eachRestart(ctx, run, func(restart int, p partition) {
		if p.cost < best.cost || p.cost == best.cost && restart < first {
			best, first = p, restart
		}
	})
	return best, err
}

// meter measures the distances from points to places, in parallel.
type meter struct {
	*points.Ruler
	targets points.Targets
	gauges  []points.Gauge
}

func newMeter(r *points.Ruler, workers int) *meter {
	return &meter{Ruler: r, gauges: make([]points.Gauge, parallel.Workers(workers))}
}

// chunk is the number of points that a worker takes at a time.
const chunk = 8 * points.Batch

// measure calls visit for each of the listed points, or for all if the list is
// nil, with its squared distances to the places, each less its Spread.
func (m *meter) measure(ctx context.Context, places kernel.Matrix, list []int, visit func(i int, scores []float64)) error {
	m.Aim(&m.targets, places)
	n := len(list)
	if list == nil {
		n = m.Len
	}
	return parallel.Ranges(ctx, len(m.gauges), n, chunk, func(worker, lo, end int) error {
		for gauge := &m.gauges[worker]; lo < end; lo += points.Batch {
			hi := min(lo+points.Batch, end)
			if list == nil {
				scores := gauge.Range(m.Ruler, &m.targets, lo, hi)
				for i := lo; i < hi; i++ {
					visit(i, scores.Row(i-lo))
				}
				continue
			}
			scores := gauge.Rows(m.Ruler, &m.targets, list[lo:hi])
			for n, i := range list[lo:hi] {
				visit(i, scores.Row(n))
			}
		}
		return nil
	})
}

// square turns one of point i's scores into its squared distance.
func (m *meter) square(i int, score float64) float64 {
	return points.Denoise(score+m.Spread[i], m.Spread[i])
}

// distance turns one of point i's scores into its distance.
func (m *meter) distance(i int, score float64) float64 { return math.Sqrt(m.square(i, score)) }

// seeds draws k different points by greedy k-means++: at each step it tries a
// few, each drawn by its squared distance from those before, and keeps the one
// that brings the points closest.
func (m *meter) seeds(ctx context.Context, k int, rng *rand.Rand) ([]int, error) {
	closest, running := slices.Repeat([]float64{math.Inf(1)}, m.Len), make([]float64, m.Len)
	trials := min(2+int(math.Log(float64(k))), kernel.Panel)
	outcomes := kernel.NewMatrix(trials, m.Len)
	seeds, tried := make([]int, 0, k), []int{rng.IntN(m.Len)}
	for {
		err := m.measure(ctx, m.Places(tried), nil, func(i int, scores []float64) {
			sofar, spread := closest[i], m.Spread[i]
			for t, score := range scores {
				outcome := sofar
				if square := points.Denoise(score+spread, spread); square < sofar { // Seldom, and quicker than min.
					outcome = square
				}
				outcomes.Data[t*m.Len+i] = outcome
			}
		})
		if err != nil {
			return nil, err
		}
		totals := make([]float64, len(tried))
		for t := range totals {
			totals[t] = floats.Sum(outcomes.Row(t))
		}
		best := floats.MinIdx(totals)
		copy(closest, outcomes.Row(best))
		seeds, closest[tried[best]] = append(seeds, tried[best]), 0
		total := floats.CumSum(running, closest)[m.Len-1]
		if len(seeds) == k || total == 0 {
			return fill(seeds, k, m.Len, rng), nil
		}
		tried = tried[:0]
		for range trials {
			target := (1 - rng.Float64()) * total
			tried = append(tried, min(sort.SearchFloat64s(running, target), m.Len-1))
		}
	}
}

// fill adds to chosen other numbers below n, at random, until it has size of them.
func fill(chosen []int, size, n int, rng *rand.Rand) []int {
	taken := make([]bool, n)
	for _, i := range chosen {
		taken[i] = true
	}
	for len(chosen) < size {
		if i := rng.IntN(n); !taken[i] {
			chosen, taken[i] = append(chosen, i), true
		}
	}
	return chosen
}

// squares returns each point's squared distance to its own centre, computed directly.
func (p partition) squares(set points.Set) []float64 {
	lengths, squares := make([]float64, p.centres.Rows), make([]float64, set.Len)
	for c := range lengths {
		lengths[c] = floats.Dot(p.centres.Row(c), p.centres.Row(c))
	}
	for i, c := range p.labels {
		squares[i] = set.Distance2(i, p.centres.Row(c), lengths[c])
	}
	return squares
}
