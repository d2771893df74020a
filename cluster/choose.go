package cluster

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/metrics"
)

const (
	choiceSample   = 2000
	choiceRestarts = 3
	// These two suited twenty labelled sets of descriptions and specs best.
	usualShare, strayCharge = 0.4, 0.05
)

// Choose is [Fit] with the number of clusters found from the data.
//
// It tries k-means on a sample of up to 2,000 points, with k from 2 to twice the
// root of the sample's size n, and takes the k with the best silhouette, less a
// charge for straying from 0.4·√n. The charge matters only where clusters overlap,
// as those of text do: there the silhouette alone keeps rising with k, or peaks at
// 2 for one tight family. Fewer than three points, or points that all coincide,
// make one cluster.
func Choose(ctx context.Context, data mat.Matrix, cfg Config) (*Model, error) {
	in, err := read(data, 0, cfg.Spherical)
	if err != nil {
		return nil, err
	}
	report := progress.Func(cfg.Progress)
	sample := in.Select(fill(nil, min(in.Len, choiceSample), in.Len, random.New(cfg.Seed)))
	trial := job{Ruler: points.NewRuler(sample, nil), Config: Config{
		Spherical: cfg.Spherical, Restarts: choiceRestarts, Iterations: defaultIterations, Seed: cfg.Seed, Workers: cfg.Workers,
	}}
	most := min(sample.Len-1, int(2*math.Sqrt(float64(sample.Len))))
	best, scores := 1, map[int]float64{1: math.Inf(-1)}
	try := func(k int) (err error) {
		if _, tried := scores[k]; tried || k > most {
			return nil
		}
		trial.k = k
		if scores[k], err = trial.score(ctx); scores[k] > scores[best] {
			best = k
		}
		return err
	}
	// Climb in growing steps, then look between the best step's neighbours.
	for k := 2; k <= most && err == nil; k += 1 + k/4 {
		err = try(k)
		report.Span(0, 40).Report(k, most)
	}
	for k, last := max(best-1-best/5, 2), best+1+best/5; k <= last && err == nil; k += 1 + k/32 {
		err = try(k)
	}
	if err != nil {
		return nil, err
	}
	cfg.Progress = report.Span(50, 100)
	return fit(ctx, in, best, cfg)
}

// score rates k-means with j.k clusters. It takes the silhouette as odds, so that
// clear clusters outweigh any charge.
func (j job) score(ctx context.Context) (float64, error) {
	p, err := j.kmeans(ctx)
	if err != nil || slices.Contains(sizes(p.labels, j.k), 0) {
		return math.Inf(-1), err
	}
	silhouette, _, err := metrics.Silhouette(ctx, j.Matrix(), p.labels, metrics.SilhouetteConfig{Workers: j.Workers})
	stray := math.Log(float64(j.k) / (usualShare * math.Sqrt(float64(j.Len))))
	return silhouette/(1-silhouette) - strayCharge*stray*stray, err
}
