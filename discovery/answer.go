package discovery

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/rank"
)

// deepest is the most services that the learned ranker reorders.
const deepest = 64

// depth returns how many of the blend's best it reorders. A few keywords give it little to go on.
func (e *evidence) depth() int { return min(deepest, 8*max(len(e.request.Terms), 3)) }

// standing is a service's final score, and the part of it that is for being named exactly.
type standing struct{ score, named float64 }

// answer ranks in three tiers: services that the request names exactly, the
// candidates in the ranker's order, and the rest in the blend's. No score depends
// on the options or the filters, so these only ever strike hits from one list.
func (e *evidence) answer(ctx context.Context, opt Options) ([]rank.Hit, error) {
	x, allowedID := e.index, opt.Filter()
	allow := func(s int32) bool { return x.visible(s) && allowedID(x.services.Service(s).ID) }
	candidates, allowed := e.top(0), e.top(opt.Limit())
	if e.task == searching {
		candidates = e.top(e.depth())
	}
	e.blend(candidates, allowed, allow)
	standings, err := e.rerank(ctx, candidates.Items(), allowed.Items())
	if err != nil {
		return nil, err
	}
	e.promoteNamed(standings)

	order := e.top(len(standings))
	for s, standing := range standings {
		order.Push(s, standing.score)
	}
	var hits []rank.Hit
	for _, item := range order.Items() {
		s := int32(item.Index)
		if len(hits) == opt.Limit() || !allow(s) {
			continue
		}
		hit := rank.Hit{ID: x.services.Service(s).ID, Score: softplus(item.Score)}
		if opt.Explain {
			hit.Reasons = e.explain(s, standings[item.Index])
		}
		hits = append(hits, hit)
	}
	return hits, nil
}

// rerank scores the candidates by the ranker, and the others below them.
func (e *evidence) rerank(ctx context.Context, candidates, others []rank.Item) (map[int]standing, error) {
	standings := make(map[int]standing, len(candidates)+len(others))
	corrections, lowering := make([]float64, len(candidates)), 0.0
	if e.index.ranker != nil && len(candidates) > 0 {
		var err error
		if corrections, err = e.index.ranker.Predict(ctx, mat.NewDense(len(candidates), featureCount, e.describe(candidates))); err != nil {
			return nil, err
		}
		// Only differences between corrections mean anything.
		floats.AddConst(-stat.Mean(corrections, nil), corrections)
		lowering = -slices.Min(corrections)
	}
	for _, item := range others {
		standings[item.Index] = standing{score: item.Score - lowering}
	}
	var f [blended]float64
	for i, c := range candidates {
		e.cheap(f[:], int32(c.Index))
		standings[c.Index] = standing{score: c.Score + corrections[i] + e.focus(f[:], int32(c.Index))}
	}
	return standings, nil
}

// promoteNamed puts first the services whose name is the whole request.
func (e *evidence) promoteNamed(standings map[int]standing) {
	if e.task != searching {
		return
	}
	highest := 0.0
	for _, standing := range standings {
		highest = max(highest, standing.score)
	}
	namesakes := e.index.services.Named(e.text, func(s int32) bool { return !e.isChosen(s) })
	for fit, services := range namesakes {
		for _, s := range services {
			// Among equal names, the better known comes first.
			bonus := float64(len(namesakes)-fit) + float64(e.history.Usage(s).Fame)/2
			standings[int(s)] = standing{score: highest + bonus, named: bonus}
		}
	}
}

// softplus keeps the order of scores and makes them all positive.
func softplus(x float64) float64 { return max(x, 0) + math.Log1p(math.Exp(-math.Abs(x))) }
