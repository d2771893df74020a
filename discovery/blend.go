package discovery

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/rank"
)

var smoothing = float32(float64(5))

// blends holds the first stage's fixed weights. With no history it is the whole
// ranking; with some, the learned ranker corrects it.
var blends = [tasks][blended]float64{
	searching: {
		textShare: float64(3), nameCover: float64(0.5), nameMention: float64(1),
		votes: float64(1), freshVotes: float64(1), singleOdds: float64(2), wholeOdds: float64(2),
		togetherShare: float64(1), togetherFresh: float64(1), popularity: float64(1), meaningShare: 2,
	},
	completing: {
		textShare: float64(1), nameCover: float64(0), nameMention: float64(0),
		votes: float64(1), freshVotes: float64(1), singleOdds: float64(0), wholeOdds: float64(0),
		togetherShare: float64(3), togetherFresh: float64(3), popularity: float64(1), meaningShare: 1,
	},
}

// blend offers each service that has evidence, and is not chosen, to both
// selections: to all, and to allowed if allow accepts it.
func (e *evidence) blend(all, allowed *rank.Top, allow func(number int32) bool) {
	weights := &blends[e.task]
	var f [blended]float64
	offer := func(s int32) {
		e.cheap(f[:], s)
		score := floats.Dot(weights[:], f[:])
		if !all.Admits(score) && !allowed.Admits(score) || slices.Contains(e.chosen, s) {
			return
		}
		if all.Push(int(s), score); allowed.Admits(score) && allow(s) {
			allowed.Push(int(s), score)
		}
	}
	e.lift()
	for _, s := range e.lifted.Touched() {
		if e.index.services.Present(s) {
			offer(s)
		}
	}
	// Most services have only words and fame, which show at once that they cannot rank.
	perText := weights[textShare] * ratio(1, e.request.Best)
	for s, match := range e.request.Matching() {
		bound := perText*float64(match.Text) + weights[nameCover]*float64(match.Cover) + weights[popularity]*float64(e.history.Usage(s).Fame) + 1e-6
		if (all.Admits(bound) || allowed.Admits(bound)) && e.lifted.At(s) == 0 {
			offer(s)
		}
	}
}

// lift marks the services for which more speaks than their own words.
func (e *evidence) lift() {
	e.lifted.Reset(e.index.services.Numbers())
	for _, t := range []*rank.Tally{&e.similar.Votes, &e.similar.Single, &e.similar.Whole, &e.together.Count, &e.meanings} {
		for _, s := range t.Touched() {
			e.lifted.Add(s, 1)
		}
	}
	for s := range e.request.Mentioned() {
		e.lifted.Add(s, 1)
	}
	if e.task == completing { // Whatever is chosen, what everyone uses may go with it.
		for _, s := range e.history.Popular() {
			e.lifted.Add(s, 1)
		}
	}
}

// top returns an empty selection of k services that breaks ties by id.
func (e *evidence) top(k int) *rank.Top {
	services := e.index.services
	return rank.NewTop(k, func(i, j int) int {
		return strings.Compare(services.Service(int32(i)).ID, services.Service(int32(j)).ID)
	})
}
