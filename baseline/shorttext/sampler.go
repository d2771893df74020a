package shorttext

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/random"
)

// sampler is a collapsed Gibbs sampler for a mixture in which each bag of words
// has one topic. Every count includes its prior.
type sampler struct {
	Config
	rng     *rand.Rand
	words   []int32    // The bags, end to end. Within one, equal words are neighbours.
	starts  []int32    // Bag b is words[starts[b]:starts[b+1]].
	topics  []int32    // Of each bag.
	counts  *mat.Dense // Words by topics.
	totals  []float64  // The words in each topic.
	bags    []float64  // The bags in each topic.
	weights []float64  // Scratch.
}

func newSampler(words int, cfg Config) *sampler {
	fill := func(n int, v float64) []float64 { return slices.Repeat([]float64{v}, n) }
	return &sampler{
		Config: cfg, rng: random.New(cfg.Seed), starts: []int32{0},
		counts: mat.NewDense(words, cfg.Topics, fill(words*cfg.Topics, cfg.Beta)),
		totals: fill(cfg.Topics, float64(words)*cfg.Beta), bags: fill(cfg.Topics, cfg.Alpha), weights: fill(cfg.Topics, 0),
	}
}

// addBag adds a bag to a random topic.
func (s *sampler) addBag(words ...int32) {
	s.words = append(s.words, words...)
	s.starts, s.topics = append(s.starts, int32(len(s.words))), append(s.topics, s.rng.Int32N(int32(s.Topics)))
	s.count(words, int(s.topics[len(s.topics)-1]), 1)
}

func (s *sampler) count(bag []int32, k int, by float64) {
	for _, w := range bag {
		s.counts.RawRowView(int(w))[k] += by
	}
	s.totals[k] += by * float64(len(bag))
	s.bags[k] += by
}

func (s *sampler) sweep(ctx context.Context) error {
	for b, k := range s.topics {
		if b%1024 == 0 && ctx.Err() != nil {
			break
		}
		bag := s.words[s.starts[b]:s.starts[b+1]]
		s.count(bag, int(k), -1)
		next := s.draw(bag)
		s.count(bag, next, 1)
		s.topics[b] = int32(next)
	}
	return ctx.Err()
}

// draw samples a topic for a bag that is in none. The bag's words join a topic one
// by one, each seeing those before it.
func (s *sampler) draw(bag []int32) int {
	p, totals := s.weights, s.totals[:len(s.weights)]
	copy(p, s.bags)
	var repeats float64
	for n, w := range bag {
		if repeats++; n == 0 || bag[n-1] != w {
			repeats = 0
		}
		for k, count := range s.counts.RawRowView(int(w))[:len(p)] {
			p[k] *= (count + repeats) / (totals[k] + float64(n))
		}
		if n%8 == 7 {
			normalize(p)
		}
	}
	target := s.rng.Float64() * floats.Sum(p)
	for k, weight := range p {
		if target -= weight; target < 0 {
			return k
		}
	}
	return floats.MaxIdx(p)
}

func (s *sampler) model() *Model {
	for w := range s.counts.RawMatrix().Rows {
		floats.Div(s.counts.RawRowView(w), s.totals)
	}
	normalize(s.bags)
	return &Model{method: s.Method, words: s.counts, shares: s.bags, workers: s.Workers}
}
