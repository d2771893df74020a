package discovery

import (
	"math"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/rank"
)

// A feature is one column of what the rankers see of a candidate. Saved rankers
// know features by number, so changing them needs a new file version.
const (
	// The blend's features, which are cheap enough for every service with evidence.
	textShare = iota // Its BM25F score over the best one.
	nameCover
	nameMention
	votes
	freshVotes
	singleOdds
	wholeOdds
	togetherShare
	togetherFresh
	popularity
	meaningShare
	nameKin
	kindredShare
	blended // The number of the features above.
)

// The features that only candidates get.
const (
	textScore = blended + iota
	textDensity
	nameRarity
	nameCapitals
	namePlace
	nameFirst
	nameWords
	mentionWords
	mentionInside
	mentionCount
	mentionTrust
	nearVotes
	nearestCosine
	meanLikeness
	bestLikeness
	squareLikeness
	togetherCount
	togetherLift
	leaderShare
	categoryShare
	tagShare
	recentUse
	lastUse
	useRate
	aloneShare
	newness
	newerThanNeighbours
	descriptionLength
	blendScore
	blendGap
	blendPlace
	textPlace

	// These describe the question, and tell a ranker which signals to trust.
	requestLength
	bestCosine
	bestMention
	bestOdds
	chosenEvidence

	featureCount
)

type features [featureCount]float64

// cheap fills the blend's features of a service.
func (e *evidence) cheap(f []float64, s int32) {
	_ = f[blended-1]
	match := e.request.Match(s)
	f[textShare], f[nameCover] = ratio(match.Text, e.request.Best), float64(match.Cover*match.Cover)
	f[nameMention] = 0
	if match.Text > 0 || e.lifted.At(s) > 0 {
		if m, ok := e.request.Mention(s); ok && !m.Inside {
			f[nameMention] = m.Strength
		}
	}
	// Similar compositions count for less when even the nearest is far, and,
	// unless it is very near, when the history has not begun to repeat itself.
	best, reuse := float64(e.similar.Best), float64(e.history.Reuse())
	trust := min(1, 3*best) * min(1, max(1.5*reuse, best))
	f[popularity] = (2 - trust) * float64(e.history.Usage(s).Fame)
	f[votes], f[freshVotes] = trust*root(e.similar.Votes.At(s)), trust*root(e.similar.FreshVotes.At(s))
	f[singleOdds], f[wholeOdds] = trust*root(e.similar.Single.At(s)), trust*root(e.similar.Whole.At(s))
	if e.task == searching && e.index.reliance < 1 {
		for _, feature := range historical {
			f[feature] *= relied(e.index.reliance, best)
		}
	}
	// Counts are smoothed: a share of few compositions counts for less.
	trust = ratio(e.together.Evidence, e.together.Evidence+smoothing)
	plain, fresh := e.together.Shares(s)
	f[togetherShare], f[togetherFresh] = math.Sqrt(trust*root(plain)), trust*root(fresh)
	// For what is left, services like the chosen ones speak.
	_, fresh = e.kindred.Shares(s)
	likeness := ratio(e.kindred.Weight, e.kindred.Weight+faintKindred)
	f[nameKin], f[kindredShare] = (1-trust)*float64(match.Kin), (1-trust)*likeness*math.Sqrt(root(fresh))
	f[meaningShare] = float64(e.meanings.At(s) * e.meanings.At(s))
}

// describe returns the features of the candidates, which are in the blend's order, row after row.
func (e *evidence) describe(candidates []rank.Item) []float64 {
	e.rows = slices.Grow(e.rows[:0], len(candidates)*featureCount)[:len(candidates)*featureCount]
	row := func(i int) *features { return (*features)(e.rows[i*featureCount:]) }
	var mention, odds float64
	for i, c := range candidates {
		f := row(i)
		*f = features{blendScore: c.Score, blendGap: candidates[0].Score - c.Score, blendPlace: float64(i)}
		e.cheap(f[:], int32(c.Index))
		e.describeText(f, int32(c.Index))
		e.describeUse(f, int32(c.Index))
		mention, odds = max(mention, f[mentionTrust]), max(odds, f[wholeOdds])
	}
	kinds, leader := e.kinds(candidates), int32(candidates[0].Index)
	e.history.Beside(&e.beside, &e.similar, leader, e.index.services.Numbers())
	for i, c := range candidates {
		f := row(i)
		f[requestLength], f[bestCosine] = float64(len(e.request.Terms)), float64(e.similar.Best)
		f[bestMention], f[bestOdds], f[chosenEvidence] = mention, odds, float64(e.together.Evidence)
		for other := range candidates {
			if row(other)[textShare] > f[textShare] {
				f[textPlace]++
			}
		}
		service := e.index.services.Service(int32(c.Index))
		f[categoryShare] = kinds[service.Category]
		for _, tag := range service.Tags {
			f[tagShare] = max(f[tagShare], kinds[tag])
		}
		f[leaderShare] = ratio(e.beside.At(int32(c.Index)), e.beside.At(leader))
	}
	return e.rows
}

func (e *evidence) describeText(f *features, s int32) {
	service, text, naming := e.index.services.Service(s), e.request.Match(s).Text, e.request.Naming(s)
	f[textScore], f[textDensity] = float64(text), ratio(text, e.request.Mass)
	f[nameRarity], f[nameCapitals], f[namePlace], f[nameFirst] = float64(naming.Rarity), float64(naming.Capitals), float64(naming.Place), float64(naming.First)
	f[nameWords], f[descriptionLength] = float64(strings.Count(service.Name, " ")), float64(len(service.Description))
	m, ok := e.request.Mention(s)
	if !ok {
		return
	}
	// A name that earlier requests used without meaning the service is an ordinary word.
	mentions, uses := e.history.Mentions(e.index.analyzer().Terms(m.Phrase), s)
	f[mentionWords], f[mentionCount], f[mentionTrust] = float64(m.Words), float64(mentions), (float64(uses)+0.5)/float64(mentions+1)
	if m.Inside {
		f[mentionInside] = 1
	}
}

func (e *evidence) describeUse(f *features, s int32) {
	usage, era := e.history.Usage(s), e.history.Era(e.index.services.Service(s).Published)
	size := float32(e.history.Len())
	f[nearVotes], f[nearestCosine] = float64(e.similar.NearVotes.At(s)), float64(e.similar.Nearest.At(s))
	likeness := e.history.Likeness(&e.similar, s)
	f[meanLikeness], f[bestLikeness], f[squareLikeness] = float64(likeness.Mean), float64(likeness.Best), float64(likeness.Square)
	f[togetherCount] = float64(e.together.Count.At(s))
	f[togetherLift] = ratio(e.together.Count.At(s), usage.Count+1)
	f[recentUse], f[lastUse], f[aloneShare] = float64(usage.Recent), float64(usage.Last), ratio(usage.Alone+0.5, usage.Count+1)
	f[useRate] = ratio(usage.Count, size*(1.02-era))
	f[newness], f[newerThanNeighbours] = float64(era), float64(era-e.similar.Era)
}

// kinds returns the share of the leading candidates that has each category. A
// service that nobody has used can inherit some standing from its kind.
func (e *evidence) kinds(candidates []rank.Item) map[string]float64 {
	const leading = 10
	shares, total := map[string]float64{}, 0.0
	leaders := candidates[:min(len(candidates), leading)]
	for _, c := range leaders {
		total += math.Exp(c.Score - leaders[0].Score)
	}
	for _, c := range leaders {
		if category := e.index.services.Service(int32(c.Index)).Category; category != "" {
			shares[category] += math.Exp(c.Score-leaders[0].Score) / total
		}
	}
	return shares
}

func root(x float32) float64 { return math.Sqrt(float64(x)) }

func ratio(a, b float32) float64 {
	if b <= 0 {
		return 0
	}
	return float64(a / b)
}
