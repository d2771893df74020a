package discovery

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/rank"
)

// Where evidence is half trusted.
const (
	smoothing    = 5   // A number of compositions, for counts of what went together.
	faintKindred = 0.1 // A weight of compositions, for those of services like the chosen ones.
)

// blends holds the first stage's fixed weights. For a search with little history
// it is the whole ranking; with more, the learned ranker corrects it.
var blends = [tasks][blended]float64{
	searching: {
		textShare: 2, nameCover: 1, nameMention: 2, meaningShare: 2,
		votes: 3.5, freshVotes: 1, singleOdds: 3, wholeOdds: 1,
		togetherShare: 2.5, togetherFresh: 1, popularity: 1.5,
	},
	completing: {
		textShare: 1.5, nameKin: 8, meaningShare: 1, freshVotes: 1,
		togetherShare: 5, togetherFresh: 1, kindredShare: 4, popularity: 1.5,
	},
}

// blend offers each service that has evidence, and is not chosen, to both
// selections: to all, and with its focus to allowed if allow accepts it.
func (e *evidence) blend(all, allowed *rank.Top, allow func(number int32) bool) {
	weights := &blends[e.task]
	var f [blended]float64
	offer := func(s int32) {
		e.cheap(f[:], s)
		if e.isChosen(s) {
			return
		}
		score := floats.Dot(weights[:], f[:])
		all.Push(int(s), score)
		if score += e.focus(f[:], s); allowed.Admits(score) && allow(s) {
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
	perText, perFame, slack := weights[textShare]*ratio(1, e.request.Best), 2*weights[popularity], 1e-6
	for s, match := range e.request.Matching() {
		bound := perText*float64(match.Text) + weights[nameCover]*float64(match.Cover) + weights[nameKin]*float64(match.Kin) + perFame*float64(e.history.Usage(s).Fame)
		if (all.Admits(bound+slack) || allowed.Admits(bound+slack+e.focused*min(ratio(match.Text, e.request.Best)/aptText, 1))) && e.lifted.At(s) == 0 {
			offer(s)
		}
	}
	if e.task == searching {
		return
	}
	// Whatever is chosen, what others use may go with it.
	for _, s := range e.history.Popular() {
		if !allowed.Admits(perFame*float64(e.history.Usage(s).Fame) + slack) {
			break
		}
		if e.lifted.At(s) == 0 && e.index.services.Present(s) && e.request.Match(s).Text == 0 {
			offer(s)
		}
	}
}

// lift marks the services for which more speaks than their own words and fame.
func (e *evidence) lift() {
	e.lifted.Reset(e.index.services.Numbers())
	for _, t := range []*rank.Tally{&e.similar.Votes, &e.similar.Single, &e.similar.Whole, &e.together.Count, &e.kindred.Count, &e.meanings} {
		for _, s := range t.Touched() {
			e.lifted.Add(s, 1)
		}
	}
	for s := range e.request.Mentioned() {
		e.lifted.Add(s, 1)
	}
}

func (e *evidence) isChosen(s int32) bool {
	_, chosen := slices.BinarySearch(e.chosen, s)
	return chosen
}

// top returns an empty selection of k services that breaks ties by id.
func (e *evidence) top(k int) *rank.Top {
	services := e.index.services
	return rank.NewTop(k, func(i, j int) int {
		return strings.Compare(services.Service(int32(i)).ID, services.Service(int32(j)).ID)
	})
}
