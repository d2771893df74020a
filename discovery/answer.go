package discovery

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/rank"
)

// depth is the number of the blend's best services that the learned ranker reorders.
var depth = int(float64(64))

// answer ranks in three tiers: services that the request names exactly, the
// candidates in the ranker's order, and the rest in the blend's. No score depends
// on the options or the filters, so these only ever strike hits from one list.
func (e *evidence) answer(opt Options) ([]rank.Hit, error) {
	x, allowedID := e.index, opt.Filter()
	allow := func(s int32) bool { return x.visible(s) && allowedID(x.services.Service(s).ID) }
	all, allowed := e.top(depth), e.top(opt.Limit())
	e.blend(all, allowed, allow)

	candidates := all.Items()
	scores, err := e.rerank(candidates)
	if err != nil {
		return nil, err
	}
	final := make(map[int]float64, len(candidates))
	highest, lowering := 0.0, 0.0
	if len(candidates) > 0 {
		highest, lowering = slices.Max(scores), max(candidates[len(candidates)-1].Score-slices.Min(scores), 0)
	}
	for _, item := range allowed.Items() {
		final[item.Index] = item.Score - lowering
	}
	for i, c := range candidates {
		final[c.Index] = scores[i]
	}
	if e.task == searching {
		namesakes := x.services.Named(e.text, func(s int32) bool { return !slices.Contains(e.chosen, s) })
		for fit, services := range namesakes {
			for _, s := range services { // Among equal names, the better known comes first.
				final[int(s)] = highest + float64(len(namesakes)-fit) + float64(e.history.Usage(s).Fame)/2
			}
		}
	}
	return e.hits(final, opt, allow, candidates)
}

// rerank returns the candidates' final scores.
func (e *evidence) rerank(candidates []rank.Item) ([]float64, error) {
	if e.index.rankers[e.task] == nil || len(candidates) == 0 {
		scores := make([]float64, len(candidates))
		for i, c := range candidates {
			scores[i] = c.Score
		}
		return scores, nil
	}
	return e.score(e.describe(candidates))
}

// score returns the blend plus the ranker's correction for each row of features.
func (e *evidence) score(rows []float64) ([]float64, error) {
	scores := make([]float64, len(rows)/featureCount)
	if ranker := e.index.rankers[e.task]; ranker != nil {
		var err error
		if scores, err = ranker.Predict(mat.NewDense(len(scores), featureCount, rows)); err != nil {
			return nil, err
		}
	}
	for i := range scores {
		scores[i] += rows[i*featureCount+blendScore]
	}
	return scores, nil
}

// hits returns the best of the scored services that allow accepts.
func (e *evidence) hits(scores map[int]float64, opt Options, allow func(int32) bool, candidates []rank.Item) ([]rank.Hit, error) {
	order := e.top(len(scores))
	for s, score := range scores {
		order.Push(s, score)
	}
	var hits []rank.Hit
	for _, item := range order.Items() {
		if len(hits) == opt.Limit() {
			break
		}
		if !allow(int32(item.Index)) {
			continue
		}
		// Softplus keeps the order and makes every score positive.
		hit := rank.Hit{ID: e.index.services.Service(int32(item.Index)).ID, Score: max(item.Score, 0) + math.Log1p(math.Exp(-math.Abs(item.Score)))}
		hits = append(hits, hit)
	}
	return hits, nil
}
