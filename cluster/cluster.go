// Package cluster partitions points into groups: by k-means, k-medoids, CLARA,
// or the consensus of many k-means runs.
//
// [Fit] takes a point a row, dense or sparse, and the number of clusters;
// [Choose] finds that number too. For text, set [Config.Spherical], so that only
// a row's direction counts. Memory is linear in the points for every method.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/points"
)

// Unassigned is the label of a point that cannot be placed in any cluster.
const Unassigned = -1

// Method is a way to partition points.
type Method string

// The methods.
const (
	// KMeans minimises the squared distances to the clusters' means, by Lloyd's
	// iteration from greedy k-means++ seeds (Arthur and Vassilvitskii 2007).
	KMeans Method = "kmeans"
	// KMedoids minimises the distances to k of the points, which resists outliers,
	// by FasterPAM (Schubert and Rousseeuw 2021). Its time is quadratic in the points.
	KMedoids Method = "kmedoids"
	// CLARA runs KMedoids on samples, and keeps the medoids that serve all the
	// points best (Kaufman and Rousseeuw 1990). Its time is linear.
	CLARA Method = "clara"
	// Consensus runs KMeans many times and groups the points that the runs put
	// together. It depends less on the seed, and suits overlapping clusters. Past
	// 2,000 points each run starts from a sample, so a tiny cluster may be missed.
	// For over 500 clusters it gives the best of up to five runs of KMeans.
	Consensus Method = "consensus"
)

// Methods returns the methods, the default first.
func Methods() []Method { return []Method{KMeans, KMedoids, CLARA, Consensus} }

// Config sets up a clustering.
type Config struct {
	// Method is the way to partition. The default is [KMeans].
	Method Method
	// Spherical scales points and centres to length 1, so that they are compared
	// by cosine. A row of zeros has no direction, and is [Unassigned].
	Spherical bool
	// Restarts is the number of runs from different seeds. The default is 10 for
	// KMeans, 3 for KMedoids, 5 for CLARA and 20 for Consensus.
	Restarts int
	// Iterations is the most passes over the points in a run. The default is 300.
	Iterations int
	// SampleSize is the number of points in each of CLARA's samples. The default
	// is 80 + 4k.
	SampleSize int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

const defaultIterations = 300

var defaultRestarts = map[Method]int{KMeans: 10, KMedoids: 3, CLARA: 5, Consensus: 20}

// Fit partitions the rows of data into k clusters. Where the data holds fewer
// than k different points, k-means and consensus give fewer clusters.
func Fit(ctx context.Context, data mat.Matrix, k int, cfg Config) (*Model, error) {
	in, err := read(data, 0, cfg.Spherical)
	if err != nil {
		return nil, err
	}
	return fit(ctx, in, k, cfg)
}

// input is the rows of a caller's matrix that can be clustered.
type input struct {
	points.Set
	rows  []int // Each point's row in the matrix.
	total int   // The number of rows in the matrix.
}

func read(data mat.Matrix, columns int, spherical bool) (input, error) {
	set, err := points.Read("cluster", data, columns)
	in := input{set, points.All(set.Len), set.Len}
	if err != nil || !spherical {
		return in, err
	}
	in.rows = in.rows[:0]
	for i := range set.Len {
		if set.Square(i) > 0 {
			in.rows = append(in.rows, i)
		}
	}
	if len(in.rows) < set.Len {
		set = set.Select(in.rows)
	}
	in.Set = set.Normalize()
	return in, nil
}

func fit(ctx context.Context, in input, k int, cfg Config) (*Model, error) {
	if err := cfg.resolve(in, k); err != nil {
		return nil, err
	}
	job := job{Config: cfg, Ruler: points.NewRuler(in.Set, nil), k: k}
	solve := map[Method]func(context.Context) (partition, error){
		KMeans: job.kmeans, KMedoids: job.kmedoids, CLARA: job.clara, Consensus: job.consensus,
	}
	best, err := solve[cfg.Method](ctx)
	if err != nil {
		return nil, err
	}
	return newModel(in, best, cfg), nil
}

func (c *Config) resolve(in input, k int) error {
	err := errors.Join(check.Setting("cluster: Restarts", c.Restarts), check.Setting("cluster: Iterations", c.Iterations),
		check.Setting("cluster: SampleSize", c.SampleSize))
	switch c.Method = cmp.Or(c.Method, KMeans); {
	case err != nil:
		return err
	case !slices.Contains(Methods(), c.Method):
		return fault.Errorf(fault.ErrConfig, "cluster: there is no method %q; the methods are %q", c.Method, Methods())
	case in.Len == 0:
		return fault.Errorf(fault.ErrEmpty, "cluster: every row is zero, so none has a direction")
	case k < 1 || k > in.Len:
		return fault.Errorf(fault.ErrConfig, "cluster: k is %d; it must be from 1 to the number of points, %d", k, in.Len)
	case c.SampleSize != 0 && c.SampleSize < k:
		return fault.Errorf(fault.ErrConfig, "cluster: SampleSize is %d; it must be at least k, %d", c.SampleSize, k)
	}
	c.Restarts, c.Iterations = cmp.Or(c.Restarts, defaultRestarts[c.Method]), cmp.Or(c.Iterations, defaultIterations)
	c.SampleSize = min(cmp.Or(c.SampleSize, 80+4*k), in.Len)
	return cmp.Or(check.Memory("cluster: the centres", k, in.Dims, 32), check.Memory("cluster: the restarts", c.Restarts, in.Len, 32))
}
