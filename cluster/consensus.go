package cluster

import (
	"context"
	"math/rand/v2"

	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/sparse"
)

const (
	finalRestarts = 5
	// A run finds its centres on a sample of so many points a cluster, but no fewer
	// than leastVoters, and then makes fullPasses over all the points.
	votersEach, leastVoters, fullPasses = 100, 2000, 3
	// mostVoteDims bounds the decomposition, whose cost is cubic in it. Past it the
	// votes are clustered as they are, which is nearly as good.
	mostVoteDims = 200
	// mostVoted bounds the clusters, since the votes' centres take memory in their square.
	mostVoted = 500
)

// consensus describes each point by the clusters that the runs gave it, and
// clusters those descriptions. The groups' means become the centres, and each
// point goes to the nearest, as a new point would.
func (j job) consensus(ctx context.Context) (partition, error) {
	if j.k > mostVoted {
		j.Restarts = min(j.Restarts, finalRestarts)
		return j.kmeans(ctx)
	}
	report, runs := progress.Func(j.Progress), make([][]int, j.Restarts)
	j.Progress = report.Span(0, 90)
	if err := j.eachRestart(ctx, job.vote, func(restart int, p partition) { runs[restart] = p.labels }); err != nil {
		return partition{}, err
	}
	votes, err := j.votes(ctx, runs)
	if err != nil {
		return partition{}, err
	}
	final := job{Config: j.Config, Ruler: points.NewRuler(votes.Normalize(), nil), k: j.k}
	final.Spherical, final.Restarts, final.Progress = true, finalRestarts, report.Span(90, 100)
	agreed, err := final.kmeans(ctx)
	if err != nil {
		return partition{}, err
	}
	l := j.newLloyd()
	l.nearest = agreed.labels
	l.relabel()
	l.recentre()
	return l.run(ctx, 1)
}

// vote is one run of k-means. It need only be good enough to be outvoted where it errs.
func (j job) vote(ctx context.Context, rng *rand.Rand) (partition, error) {
	size := max(votersEach*j.k, leastVoters)
	if size >= j.Len {
		return j.kmeansOnce(ctx, rng)
	}
	sample, _ := j.sample(size, rng)
	p, err := sample.kmeansOnce(ctx, rng)
	if err != nil {
		return p, err
	}
	l := j.newLloyd()
	l.centres = p.centres
	return l.run(ctx, fullPasses)
}

// votes codes the runs' labels one-hot, and keeps the 2k directions in which they agree most.
func (j job) votes(ctx context.Context, runs [][]int) (points.Set, error) {
	var b sparse.Builder
	for i := range j.Len {
		for run, labels := range runs {
			b.Add(run*j.k+labels[i], 1)
		}
		b.EndRow()
	}
	oneHot, err := b.Matrix(len(runs) * j.k)
	if err != nil {
		return points.Set{}, err
	}
	if 2*j.k > mostVoteDims {
		return points.Sparse(oneHot), nil
	}
	svd, err := mds.SVD(ctx, oneHot, mds.ProjectionConfig{Dimensions: 2 * j.k, Tolerance: 0.1, Seed: j.Seed, Workers: j.Workers})
	if err != nil {
		return points.Set{}, err
	}
	reduced, err := svd.Project(ctx, oneHot)
	if err != nil {
		return points.Set{}, err
	}
	return points.Dense(points.View(reduced)), nil
}
