package history

import (
	"cmp"
	"math"
	"slices"

	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/internal/softmax"
	"github.com/svcmine/svcmine/rank"
)

// features is a text as a TF-IDF vector of length 1.
type features []softmax.Feature

func (f *features) add(key postings.Key, weight float32) {
	*f = append(*f, softmax.Feature{Key: key, Value: weight})
}

// weigh turns the keys added to f into its vector.
func (h *History) weigh(f *features) {
	slices.SortFunc(*f, func(a, b softmax.Feature) int { return cmp.Compare(a.Key, b.Key) })
	raw, vector, squares := *f, (*f)[:0], 0.0
	for n := 0; n < len(raw); {
		sum := softmax.Feature{Key: raw[n].Key}
		for ; n < len(raw) && raw[n].Key == sum.Key; n++ {
			sum.Value += raw[n].Value
		}
		holders := h.words.Count(sum.Key)
		sum.Value = damp(sum.Value) * h.idf(holders)
		if squares += float64(sum.Value * sum.Value); holders > 0 {
			vector = append(vector, sum)
		}
	}
	for n := range vector {
		vector[n].Value /= float32(math.Sqrt(squares))
	}
	*f = vector
}

// Similar is what past compositions say about one request. The tallies are by
// service. It can be reused, and the zero value is ready.
type Similar struct {
	Best   float32 // The cosine of the most similar composition, or 0.
	Era    float32 // The mean era of the neighbours, the most similar few dozen.
	Weight float32 // The sum of their squared cosines.

	Votes      rank.Tally // The share of the neighbours that use a service, by squared cosine.
	NearVotes  rank.Tally // The same, with the nearest counting far more.
	FreshVotes rank.Tally // The same, with the newest counting most.
	Nearest    rank.Tally // The cosine of the nearest neighbour that uses it.
	Single     rank.Tally // Its probability under the classifier of services.
	Whole      rank.Tally // The probability of the sets that hold it.

	neighbours    []rank.Item // Slots and cosines, best first.
	vector        features
	cosines, sets rank.Tally
	scratch       softmax.Scratch
}

const neighbours = 30

// Similar fills s for a request's terms, over services numbered below services.
// A term that is a guess counts half.
func (h *History) Similar(s *Similar, terms, guesses []string, services int) {
	s.vector = s.vector[:0]
	eachKey(terms, s.vector.add)
	for _, guess := range guesses {
		s.vector.add(postings.Hash(guess), 0.5)
	}
	h.weigh(&s.vector)

	s.cosines.Reset(len(h.records))
	lengths := make([]int, len(s.vector))
	for i, f := range s.vector {
		lengths[i] = h.words.Count(f.Key)
	}
	longest := postings.Affordable(lengths)
	for i, f := range s.vector {
		if lengths[i] <= longest {
			h.words.Tally(&s.cosines, f.Key, f.Value)
		}
	}
	s.neighbours = s.cosines.Best(neighbours, func(slot int) bool { return h.records[slot] != nil })
	h.vote(s, services)
	h.classify(s, services)
}

func (h *History) vote(s *Similar, services int) {
	for _, t := range []*rank.Tally{&s.Votes, &s.NearVotes, &s.FreshVotes, &s.Nearest} {
		t.Reset(services)
	}
	weights := func(n rank.Item) (plain, near, fresh float64) {
		plain = n.Score * n.Score
		return plain, plain * plain * plain, plain * float64(h.freshness[n.Index])
	}
	var plainSum, nearSum, freshSum float64
	for _, n := range s.neighbours {
		plain, near, fresh := weights(n)
		plainSum, nearSum, freshSum = plainSum+plain, nearSum+near, freshSum+fresh
	}
	s.Era, s.Best, s.Weight = 0, 0, float32(plainSum)
	for _, n := range s.neighbours {
		r, cosine := h.records[n.Index], float32(n.Score)
		plain, near, fresh := weights(n)
		s.Era, s.Best = s.Era+h.Era(r.Published)*float32(plain/plainSum), max(s.Best, cosine)
		for _, service := range r.Uses {
			s.Votes.Add(service, float32(plain/plainSum))
			s.NearVotes.Add(service, float32(near/nearSum))
			s.FreshVotes.Add(service, float32(fresh/freshSum))
			s.Nearest.Add(service, cosine-s.Nearest.At(service))
		}
	}
}

// Beside resets dst and sums for each service the cosines of the neighbours that use it with leader.
func (h *History) Beside(dst *rank.Tally, s *Similar, leader int32, services int) {
	dst.Reset(services)
	for _, n := range s.neighbours {
		if uses := h.records[n.Index].Uses; slices.Contains(uses, leader) {
			for _, service := range uses {
				dst.Add(service, float32(n.Score))
			}
		}
	}
}

// Likeness is how like a request the compositions that use one service are.
type Likeness struct {
	Mean, Best float32 // Of their cosines.
	Square     float32 // The mean squared cosine, with one more composition of none.
}

// Likeness looks beyond the neighbours, and so says something of a rarely used
// service that has no vote among them. For one never used, all values are −1.
func (h *History) Likeness(s *Similar, service int32) (l Likeness) {
	var count float32
	for slot := range h.links.Latest(postings.Key(service), sample) {
		if cosine := s.cosines.At(slot); h.freshness[slot] > 0 { // A removed one has no freshness.
			count, l = count+1, Likeness{l.Mean + cosine, max(l.Best, cosine), l.Square + cosine*cosine}
		}
	}
	if count == 0 {
		return Likeness{-1, -1, -1}
	}
	return Likeness{l.Mean / count, l.Best, l.Square / (count + 1)}
}

// Likest returns the ids of up to n compositions that use a service, the most
// similar to the request first.
func (h *History) Likest(s *Similar, service int32, n int) []string {
	return h.using(&s.cosines, service, n)
}

// using returns the ids of the n best compositions of a tally that use a service.
func (h *History) using(scores *rank.Tally, service int32, n int) []string {
	top := rank.NewTop(n, nil)
	for slot := range h.links.Docs(postings.Key(service)) {
		if h.records[slot] != nil && scores.At(slot) > 0 {
			top.Push(int(slot), float64(scores.At(slot)))
		}
	}
	var ids []string
	for _, item := range top.Items() {
		ids = append(ids, h.records[item.Index].ID)
	}
	return ids
}

// classify runs both classifiers. For the share of a service's uses that came
// after they were trained, the neighbours' votes stand in.
func (h *History) classify(s *Similar, services int) {
	s.Single.Reset(services)
	s.Whole.Reset(services)
	h.single.Predict(&s.sets, s.vector, &s.scratch)
	for _, service := range s.sets.Touched() {
		s.Single.Add(service, s.sets.At(service)*h.trained(service))
	}
	h.whole.Predict(&s.sets, s.vector, &s.scratch)
	for _, set := range s.sets.Touched() {
		for _, service := range h.sets[set] {
			s.Whole.Add(service, s.sets.At(set)*h.trained(service))
		}
	}
	for _, service := range s.Votes.Touched() {
		standIn := s.NearVotes.At(service) * (1 - h.trained(service))
		s.Single.Add(service, standIn/2)
		s.Whole.Add(service, standIn)
	}
}

// trained returns the share of a service's uses that the classifiers learned from.
func (h *History) trained(service int32) float32 {
	count := h.Usage(service).Count
	if count == 0 || int(service) >= len(h.learned) {
		return 0
	}
	return min(h.learned[service]/count, 1)
}

// Knows reports whether some composition has the term.
func (h *History) Knows(term string) bool { return h.words.Count(postings.Hash(term)) > 0 }

// Rarity returns a term's inverse frequency among the compositions.
func (h *History) Rarity(term string) float32 { return h.idf(h.words.Count(postings.Hash(term))) }

// Mentions returns how many compositions have the rarest part of a phrase, and
// how many of those use the service. It looks at no more than a few hundred.
func (h *History) Mentions(phrase []string, service int32) (mentions, uses int) {
	const most = 200
	rarest, holders := postings.Key(0), math.MaxInt
	eachKey(phrase, func(key postings.Key, _ float32) {
		if n := h.words.Count(key); n < holders {
			rarest, holders = key, n
		}
	})
	if len(phrase) == 0 {
		return 0, 0
	}
	for slot := range h.words.Docs(rarest) {
		if r := h.records[slot]; r != nil {
			if mentions++; slices.Contains(r.Uses, service) {
				uses++
			}
		}
		if mentions == most {
			break
		}
	}
	return mentions, uses
}
