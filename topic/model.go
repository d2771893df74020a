// Package topic holds the topic model that every sampler yields, and all that
// can be asked of one: its topics and mixtures, the mixtures of new documents,
// perplexity and coherence.
//
// Packages lda and hdp fit such models. A pipeline takes a [Sampler], so either
// of them will do, as will a caller's own, built on [New].
package topic

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// Sampler fits a topic model to word counts, one document a row.
// lda.Config and hdp.Config are samplers.
type Sampler interface {
	Sample(ctx context.Context, counts mat.Matrix) (*Model, error)
}

// Model is a fitted topic model. With n counting the tokens assigned to topic k,
//
//	p(k | document d) = (n_dk + α_k) / (n_d + Σα)
//	p(word w | k)     = (n_wk + β) / (n_k + Words·β)
//
// It never changes, and every matrix and slice that it returns is a new one.
// As in gonum, an index out of range panics.
type Model struct {
	docs  *sparse.Matrix // n_dk
	words *sparse.Matrix // n_wk
	alpha []float64
	beta  float64

	totals []float64 // n_k
	scale  []float64 // 1 / (n_k + Words·β)
}

// New returns the model in which docTopics (documents by topics) and wordTopics
// (words by topics) count the tokens assigned to each topic. The counts may be
// fractions. alpha holds each topic's prior, and beta is that of every word.
func New(docTopics, wordTopics mat.Matrix, alpha []float64, beta float64) (*Model, error) {
	docs, err := check.Sparse("topic: docTopics", docTopics, 0)
	if err != nil {
		return nil, err
	}
	words, err := check.Sparse("topic: wordTopics", wordTopics, 0)
	if err != nil {
		return nil, err
	}
	m := &Model{docs: docs, words: words, alpha: slices.Clone(alpha), beta: beta}
	if err := m.derive(); err != nil {
		return nil, err
	}
	return m, nil
}

// derive checks the stored fields and computes the others.
func (m *Model) derive() error {
	if m.Topics() == 0 || m.Docs() == 0 || m.Words() == 0 || m.docs.Cols() != m.Topics() || m.words.Cols() != m.Topics() {
		return fault.Errorf(fault.ErrShape, "topic: %d priors do not fit counts of %d by %d and %d by %d",
			m.Topics(), m.Docs(), m.docs.Cols(), m.Words(), m.words.Cols())
	}
	for _, prior := range append(m.Alpha(), m.beta) {
		if err := check.Prior("topic: a prior", prior); err != nil {
			return err
		}
	}
	const mostTokens = 1 << 53
	counted := true
	m.totals = make([]float64, m.Topics())
	m.docs.DoNonZero(func(_, _ int, n float64) { counted = counted && n >= 0 && n <= mostTokens })
	m.words.DoNonZero(func(_, k int, n float64) {
		counted = counted && n >= 0 && n <= mostTokens
		m.totals[k] += n
	})
	if !counted || floats.Sum(m.totals) == 0 {
		return fault.Errorf(fault.ErrValue, "topic: counts must lie between 0 and 2^53, and not all be 0")
	}
	m.scale = make([]float64, m.Topics())
	for k, n := range m.totals {
		m.scale[k] = 1 / (n + float64(m.Words())*m.beta)
	}
	return nil
}

// Topics returns the number of topics.
func (m *Model) Topics() int { return len(m.alpha) }

// Words returns the size of the vocabulary.
func (m *Model) Words() int { return m.words.Rows() }

// Docs returns the number of training documents.
func (m *Model) Docs() int { return m.docs.Rows() }

// Alpha returns each topic's prior.
func (m *Model) Alpha() []float64 { return slices.Clone(m.alpha) }

// Beta returns the prior of a word in a topic.
func (m *Model) Beta() float64 { return m.beta }

// Importance returns each topic's share of the training tokens.
func (m *Model) Importance() []float64 { return normalize(slices.Clone(m.totals)) }

// Knows reports whether word w occurred in the training documents.
func (m *Model) Knows(w int) bool {
	topics, _ := m.words.Row(w)
	return len(topics) > 0
}

// HasEvidence reports whether training document d had any word. If not, its
// mixture is only the prior.
func (m *Model) HasEvidence(d int) bool {
	topics, _ := m.docs.Row(d)
	return len(topics) > 0
}

// Doc returns the mixture of training document d: p(topic | d) for each topic.
func (m *Model) Doc(d int) []float64 { return m.doc(make([]float64, m.Topics()), d) }

func (m *Model) doc(mixture []float64, d int) []float64 {
	copy(mixture, m.alpha)
	topics, counts := m.docs.Row(d)
	for i, k := range topics {
		mixture[k] += counts[i]
	}
	return normalize(mixture)
}

// DocTopics returns the mixtures of all training documents, Θ, in input order.
func (m *Model) DocTopics() Mixtures {
	all := newMixtures(m.Docs(), m.Topics())
	for d := range m.Docs() {
		m.doc(all.RawRowView(d), d)
		all.HasEvidence[d] = m.HasEvidence(d)
	}
	return all
}

// Word returns p(w | topic) for each topic.
func (m *Model) Word(w int) []float64 { return word(m, make([]float64, m.Topics()), w) }

func word[T float32 | float64](m *Model, p []T, w int) []T {
	for k, scale := range m.scale {
		p[k] = T(m.beta * scale)
	}
	topics, counts := m.words.Row(w)
	for i, k := range topics {
		p[k] = T((counts[i] + m.beta) * m.scale[k])
	}
	return p
}

// TopicWords returns Φ, topics by words. Row k is p(word | k).
func (m *Model) TopicWords() *mat.Dense {
	phi := mat.NewDense(m.Topics(), m.Words(), nil)
	column := make([]float64, m.Topics())
	for w := range m.Words() {
		phi.SetCol(w, word(m, column, w))
	}
	return phi
}

// TopWords returns the n likeliest words of topic k, each with p(word | k).
// Only words that were assigned to the topic are listed.
func (m *Model) TopWords(k, n int) []rank.Item {
	top := rank.NewTop(n, nil)
	for w := range m.Words() {
		if count := m.words.At(w, k); count > 0 {
			top.Push(w, (count+m.beta)*m.scale[k])
		}
	}
	return top.Items()
}

func normalize(weights []float64) []float64 {
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
