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

// Neighbour is a past composition and its cosine with a request.
type Neighbour struct {
	*Record
	Cosine float32
}

// Similar is what past compositions say about one request. The tallies are by
// service. It can be reused, and the zero value is ready.
type Similar struct {
	Neighbours []Neighbour // The most similar compositions, best first.
	Best       float32     // The cosine of the first, or 0.
	Era        float32     // Their mean era.

	Votes      rank.Tally // The share of the neighbours that use a service, by squared cosine.
	NearVotes  rank.Tally // The same, with the nearest counting far more.
	FreshVotes rank.Tally // The same, with the newest counting most.
	Nearest    rank.Tally // The cosine of the nearest neighbour that uses it.
	Single     rank.Tally // Its probability under the classifier of services.
	Whole      rank.Tally // The probability of the sets that hold it.

	vector        features
	cosines, sets rank.Tally
	scratch       softmax.Scratch
}

var neighbours = int(float64(50))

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
	for _, f := range s.vector {
		h.words.Tally(&s.cosines, f.Key, f.Value)
	}
	s.Neighbours = s.Neighbours[:0]
	for _, item := range s.cosines.Best(neighbours, func(slot int) bool { return h.records[slot] != nil }) {
		s.Neighbours = append(s.Neighbours, Neighbour{h.records[item.Index], float32(item.Score)})
	}
	h.vote(s, services)
	h.classify(s, services)
}

func (h *History) vote(s *Similar, services int) {
	for _, t := range []*rank.Tally{&s.Votes, &s.NearVotes, &s.FreshVotes, &s.Nearest} {
		t.Reset(services)
	}
	weights := func(n Neighbour) (plain, near, fresh float32) {
		plain = n.Cosine * n.Cosine
		closeness := n.Cosine / s.Neighbours[0].Cosine
		return plain, closeness * closeness * closeness * closeness * closeness * closeness, plain * freshness(h.Era(n.Published))
	}
	var plainSum, nearSum, freshSum float32
	for _, n := range s.Neighbours {
		plain, near, fresh := weights(n)
		plainSum, nearSum, freshSum = plainSum+plain, nearSum+near, freshSum+fresh
	}
	s.Era, s.Best = 0, 0
	for _, n := range s.Neighbours {
		plain, near, fresh := weights(n)
		s.Era, s.Best = s.Era+h.Era(n.Published)*plain/plainSum, max(s.Best, n.Cosine)
		for _, service := range n.Uses {
			s.Votes.Add(service, plain/plainSum)
			s.NearVotes.Add(service, near/nearSum)
			s.FreshVotes.Add(service, fresh/freshSum)
			s.Nearest.Add(service, n.Cosine-s.Nearest.At(service))
		}
	}
}

// Beside returns the share of the neighbours using leader that also use service.
func (s *Similar) Beside(leader, service int32) float64 {
	if s.Votes.At(service) == 0 {
		return 0
	}
	var with, all float32
	for _, n := range s.Neighbours {
		if slices.Contains(n.Uses, leader) {
			if all += n.Cosine; slices.Contains(n.Uses, service) {
				with += n.Cosine
			}
		}
	}
	return float64(with / max(all, 1e-9))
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
