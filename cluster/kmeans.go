package cluster

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
)

func (j job) kmeans(ctx context.Context) (partition, error) { return j.best(ctx, job.kmeansOnce) }

func (j job) kmeansOnce(ctx context.Context, rng *rand.Rand) (partition, error) {
	l := j.newLloyd()
	seeds, err := l.seeds(ctx, j.k, rng)
	if err != nil {
		return partition{}, err
	}
	l.centres = j.Places(seeds)
	return l.run(ctx, j.Iterations)
}

// lloyd is a run of k-means. It measures a point again only when the centres
// have moved far enough for its label to change (Hamerly 2010), and keeps running
// sums, so late iterations cost little.
type lloyd struct {
	*meter
	partition
	spherical bool
	nearest   []int     // What labels will be once the sums have caught up.
	lead      []float64 // A lower bound on how much nearer a point's centre is than the next.
	sums      kernel.Matrix
	sizes     []int
}

func (j job) newLloyd() *lloyd {
	return &lloyd{
		meter: newMeter(j.Ruler, j.Workers), spherical: j.Spherical,
		partition: partition{labels: slices.Repeat([]int{Unassigned}, j.Len), centres: kernel.NewMatrix(j.k, j.Dims)},
		nearest:   make([]int, j.Len), lead: make([]float64, j.Len),
		sums: kernel.NewMatrix(j.k, j.Dims), sizes: make([]int, j.k),
	}
}

// run iterates from l.centres until no label changes. The labels always name the
// nearest centres.
func (l *lloyd) run(ctx context.Context, iterations int) (partition, error) {
	var doubtful []int // Nil means every point.
	for pass := 1; ; pass++ {
		err := l.measure(ctx, l.centres, doubtful, func(i int, scores []float64) {
			c, least, next := kernel.LeastTwo(scores)
			l.nearest[i], l.lead[i] = c, l.distance(i, next)-l.distance(i, least)
		})
		if err != nil {
			return partition{}, err
		}
		if !l.relabel() || pass >= iterations {
			break
		}
		l.refill()
		doubtful = l.doubt(l.recentre(), doubtful)
	}
	l.cost = floats.Sum(l.squares(l.Set))
	return l.partition, nil
}

// relabel moves each point to its nearest cluster, and reports whether any moved.
func (l *lloyd) relabel() (moved bool) {
	for i, to := range l.nearest {
		if to != l.labels[i] {
			l.move(i, to)
			moved = true
		}
	}
	return moved
}

func (l *lloyd) move(i, to int) {
	if from := l.labels[i]; from != Unassigned {
		l.AddTo(l.sums.Row(from), -1, i)
		l.sizes[from]--
	}
	l.AddTo(l.sums.Row(to), 1, i)
	l.sizes[to]++
	l.labels[i], l.nearest[i] = to, to
}

// refill gives each empty cluster the point that is worst served. One stays empty
// when every point sits on a centre.
func (l *lloyd) refill() {
	if !slices.Contains(l.sizes, 0) {
		return
	}
	squares := l.squares(l.Set)
	for c := range l.sizes {
		for l.sizes[c] == 0 {
			i := floats.MaxIdx(squares)
			if squares[i] == 0 {
				return
			}
			if l.sizes[l.labels[i]] > 1 && squares[i] > 1e-24*l.Square(i) { // Else it is rounding.
				l.move(i, c)
				l.lead[i] = 0
			}
			squares[i] = 0
		}
	}
}

// recentre moves each centre to its cluster's mean, and returns how far each went.
func (l *lloyd) recentre() []float64 {
	drift, mean := make([]float64, len(l.sizes)), make([]float64, l.Dims)
	for c, size := range l.sizes {
		if size == 0 {
			continue
		}
		if floats.ScaleTo(mean, 1/float64(size), l.sums.Row(c)); l.spherical {
			points.Unit(mean)
		}
		floats.Sub(l.centres.Row(c), mean)
		drift[c] = math.Sqrt(floats.Dot(l.centres.Row(c), l.centres.Row(c)))
		copy(l.centres.Row(c), mean)
	}
	return drift
}

// doubt lowers each point's lead by the most that the drift could have cost it,
// and lists those with none left. When that is most of them it returns nil.
func (l *lloyd) doubt(drift []float64, list []int) []int {
	floats.Scale(-1, drift)
	farthest, most, second := kernel.LeastTwo(drift)
	list = slices.Grow(list[:0], 1)
	for i, c := range l.labels {
		other := most
		if c == farthest {
			other = min(second, 0)
		}
		if l.lead[i] += drift[c] + other; l.lead[i] <= 0 {
			list = append(list, i)
		}
	}
	if len(list) > l.Len*3/4 {
		return nil
	}
	return list
}
