package discovery

import (
	"cmp"
	"slices"

	"github.com/svcmine/svcmine/rank"
)

// The signals that a [rank.Reason] of search or completion may name.
const (
	SignalWords      = "words"                // Its evidence is the words that the service's text has.
	SignalName       = "name"                 // The request has some or all of the service's name.
	SignalSimilar    = "similar compositions" // Its evidence is their ids.
	SignalTogether   = "used together"        // Its evidence is the ids of compositions that also have a chosen service.
	SignalPopularity = "popularity"
	SignalMeaning    = "meaning"                    // By the caller's Embedder.
	SignalKindred    = "used with similar services" // It went with services that are like the chosen ones.
)

var signalOf = [blended]string{
	textShare: SignalWords, nameCover: SignalName, nameMention: SignalName,
	votes: SignalSimilar, freshVotes: SignalSimilar, singleOdds: SignalSimilar, wholeOdds: SignalSimilar,
	togetherShare: SignalTogether, togetherFresh: SignalTogether,
	popularity: SignalPopularity, meaningShare: SignalMeaning, nameKin: SignalName, kindredShare: SignalKindred,
}

// explain shares out what speaks for a service among the signals, by their
// weights in the blend. Evidence holds words and composition ids, and never
// another service.
func (e *evidence) explain(s int32, st standing) []rank.Reason {
	const mostCompositions = 5
	var f [blended]float64
	e.cheap(f[:], s)
	parts := map[string]float64{SignalName: st.named}
	total := st.named
	for feature, weight := range blends[e.task] {
		parts[signalOf[feature]] += weight * f[feature]
		total += weight * f[feature]
	}
	var reasons []rank.Reason
	for signal, part := range parts {
		if part <= 0 {
			continue
		}
		reason := rank.Reason{Signal: signal, Share: part / total}
		switch signal {
		case SignalWords:
			reason.Evidence = e.request.Words(s)
		case SignalSimilar:
			reason.Evidence = e.history.Likest(&e.similar, s, mostCompositions)
		case SignalTogether:
			reason.Evidence = e.history.Shared(&e.together, s, mostCompositions)
		}
		reasons = append(reasons, reason)
	}
	slices.SortFunc(reasons, func(a, b rank.Reason) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Signal, b.Signal))
	})
	return reasons
}
