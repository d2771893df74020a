// Package shorttext fits two topic models made for short texts, by collapsed Gibbs
// sampling: the biterm topic model and the Dirichlet multinomial mixture.
package shorttext

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/topic"
)

// Method is one of the two models.
type Method string

// The models. Both deal bags of words among topics, and differ in what a bag is.
const (
	// BTM gives a topic to each pair of words that share a document (Yan et al.
	// 2013). A document of over nine words gives a sample: four pairs a word.
	BTM Method = "btm"
	// DMM gives one topic to each whole document (Yin and Wang 2014).
	DMM Method = "dmm"
)

// Methods returns the models, the default first.
func Methods() []Method { return []Method{BTM, DMM} }

// Pairs for each word of a long document, in fitting and in inference.
const fitPairs, inferPairs = 4, 32

// Config sets up a fit. The zero value works.
type Config struct {
	// Method is the model. The default is [BTM].
	Method Method
	// Topics is the number of topics. The default is 20.
	Topics int
	// Sweeps is the number of passes over the data. The default is 50.
	Sweeps int
	// Alpha is the prior of each topic. The default is 0.1.
	Alpha float64
	// Beta is the prior of each word in a topic. The default is 0.01 for BTM and 0.1 for DMM.
	Beta float64
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the most goroutines that inference uses. Sampling is serial.
	Workers int
	// Progress, unless nil, is called after each sweep.
	Progress func(done, total int)
}

// Model is a fitted BTM or DMM.
type Model struct {
	method  Method
	words   *mat.Dense // p(word | topic), a row a word.
	shares  []float64  // p(topic).
	workers int
}

// Fit samples topics for word counts, one document a row.
func Fit(ctx context.Context, counts mat.Matrix, cfg Config) (*Model, error) {
	docs, err := readCounts(counts, 0)
	if err = errors.Join(err, cfg.resolve()); err != nil {
		return nil, err
	}
	if err := check.Memory("shorttext: the topics", cfg.Topics, docs.Cols(), 16); err != nil {
		return nil, err
	}
	s := newSampler(docs.Cols(), cfg)
	for d := range docs.Rows() {
		if words := tokens(docs, d); cfg.Method == BTM {
			eachPair(words, fitPairs, s.rng, func(a, b int32) { s.addBag(a, b) })
		} else if len(words) > 0 {
			s.addBag(words...)
		}
	}
	if len(s.topics) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "shorttext: no document has %s", map[Method]string{BTM: "a pair of words, which BTM needs", DMM: "a word"}[cfg.Method])
	}
	for sweep := range cfg.Sweeps {
		if err := s.sweep(ctx); err != nil {
			return nil, err
		}
		progress.Func(cfg.Progress).Report(sweep+1, cfg.Sweeps)
	}
	return s.model(), nil
}

func (c *Config) resolve() error {
	if c.Method = cmp.Or(c.Method, BTM); !slices.Contains(Methods(), c.Method) {
		return fault.Errorf(fault.ErrConfig, "shorttext: there is no method %q; the methods are %q", c.Method, Methods())
	}
	c.Topics, c.Sweeps, c.Alpha = cmp.Or(c.Topics, 20), cmp.Or(c.Sweeps, 50), cmp.Or(c.Alpha, 0.1)
	c.Beta = cmp.Or(c.Beta, map[Method]float64{BTM: 0.01, DMM: 0.1}[c.Method])
	return errors.Join(check.Setting("shorttext: Topics", c.Topics), check.Setting("shorttext: Sweeps", c.Sweeps),
		check.Prior("shorttext: Alpha", c.Alpha), check.Prior("shorttext: Beta", c.Beta))
}

func readCounts(counts mat.Matrix, words int) (*sparse.Matrix, error) {
	docs, err := check.Counts("shorttext", counts, words)
	if err != nil {
		return nil, err
	}
	var total float64
	docs.DoNonZero(func(_, _ int, count float64) { total += count })
	if total > math.MaxInt32/8 {
		return nil, fault.Errorf(fault.ErrLimit, "shorttext: the documents have %.0f words; the limit is %d", total, math.MaxInt32/8)
	}
	return docs, nil
}

// tokens lists a document's words in rising order, each as often as it occurs.
func tokens(docs *sparse.Matrix, d int) (words []int32) {
	docs.DoRowNonZero(d, func(_, w int, count float64) {
		for range int(count) {
			words = append(words, int32(w))
		}
	})
	return words
}

// eachPair visits every pair of words or, if those are more, perWord random pairs a word.
func eachPair(words []int32, perWord int, rng *rand.Rand, visit func(a, b int32)) {
	n := len(words)
	for i, a := range words {
		if n-1 <= 2*perWord {
			for _, b := range words[i+1:] {
				visit(a, b)
			}
			continue
		}
		for range perWord {
			visit(a, words[(i+1+rng.IntN(n-1))%n])
		}
	}
}

// TopicWords returns topics by words. Row k is p(word | k).
func (m *Model) TopicWords() *mat.Dense { return mat.DenseCopyOf(m.words.T()) }

// Importance returns p(topic) for each topic.
func (m *Model) Importance() []float64 { return slices.Clone(m.shares) }

// Infer returns the topic mixtures of documents, old or new. Under DMM that is
// p(topic | document), and under BTM the mean of p(topic | pair) over its pairs.
// A lone word counts as a pair would, and an empty document gets p(topic).
func (m *Model) Infer(ctx context.Context, counts mat.Matrix) (topic.Mixtures, error) {
	docs, err := readCounts(counts, m.words.RawMatrix().Rows)
	if err != nil {
		return topic.Mixtures{}, err
	}
	out := topic.Mixtures{Dense: mat.NewDense(docs.Rows(), len(m.shares), nil), HasEvidence: make([]bool, docs.Rows())}
	return out, parallel.For(ctx, m.workers, docs.Rows(), func(_, d int) error {
		words, mixture := tokens(docs, d), out.RawRowView(d)
		if out.HasEvidence[d] = len(words) > 0; m.method == DMM || len(words) < 2 {
			m.posterior(mixture, words...)
			return nil
		}
		pair := make([]float64, len(mixture))
		eachPair(words, inferPairs, random.New(0), func(a, b int32) {
			m.posterior(pair, a, b)
			floats.Add(mixture, pair)
		})
		normalize(mixture)
		return nil
	})
}

// posterior sets p to p(topic | a bag of words).
func (m *Model) posterior(p []float64, words ...int32) {
	copy(p, m.shares)
	for _, w := range words {
		floats.Mul(p, m.words.RawRowView(int(w)))
		normalize(p)
	}
}

// normalize scales p to sum to 1. Done often, it keeps a long product in range.
func normalize(p []float64) { floats.Scale(1/floats.Sum(p), p) }
