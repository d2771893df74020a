// Package picf clusters services by topic mixtures that are corrected toward each
// description's most telling words, after Shen, Huang and Hu (2022), "PICF-LDA: a
// topic enhanced LDA with probability incremental correction factor for Web API
// service clustering".
//
// [Fit] runs the whole method. It samples topics, gives each word of each service
// a topic contribution degree from its [ContextFitness], its TF-IDF and its part
// of speech, applies [Correct] to the mixtures, and clusters them by k-means.
package picf

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text/wordnet"
	"github.com/svcmine/svcmine/topic"
	"github.com/svcmine/svcmine/word2vec"
)

const defaultLambda = 50.0

// Weights says how much each part of speech counts. As in the paper, adverbs
// count as adjectives.
type Weights struct{ Noun, Verb, Adjective float64 }

// PaperWeights returns the weights that the paper found best on its data.
func PaperWeights() Weights { return Weights{Noun: 0.1, Verb: 0.5, Adjective: 0.4} }

func (w Weights) of(part wordnet.Part) float64 {
	switch part {
	case wordnet.Noun:
		return w.Noun
	case wordnet.Verb:
		return w.Verb
	}
	return w.Adjective
}

// Tagger returns the part of speech of each of a text's lower-case words, which
// come in order and with their stop words. It must be safe for concurrent use.
type Tagger func(words []string) []wordnet.Part

// Config sets up PICF-LDA. The zero value works.
type Config struct {
	// K is the number of groups. By default it is chosen from the data.
	K int
	// Sampler fits the topics. The default is LDA with K topics, or with 20 if K is not set.
	Sampler topic.Sampler
	// Vectors gives the lemmas' meanings. By default they are trained on the catalogue.
	Vectors *word2vec.Model
	// Weights is by default noun 0.5, verb 0.4 and adjective 0.1. See also [PaperWeights].
	Weights Weights
	// Lambda is the strength of the correction; zero leaves plain LDA. The default is 50.
	Lambda *float64
	// Tagger tells parts of speech in context. By default a word takes its commonest
	// part in WordNet. Files cannot hold it: give it again with [Model.WithTagger].
	Tagger Tagger
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

// Model is a catalogue clustered by PICF-LDA.
type Model struct {
	*group.Model
	topics  *topic.Model
	words   []string   // The lemmas, in alphabetical order.
	idf     []float64  // Of each word.
	vectors *mat.Dense // A row a word; zero for one with no vector.
	weights Weights
	lambda  float64
	tagger  Tagger
	custom  bool // Whether the fit had a Tagger.
	workers int
}

// Fit clusters a catalogue's services. It never reads their categories.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	services, err := group.Services(cat, cfg.K)
	report := progress.Func(cfg.Progress)
	m := &Model{
		weights: cmp.Or(cfg.Weights, Weights{Noun: 0.5, Verb: 0.4, Adjective: 0.1}), lambda: *cmp.Or(cfg.Lambda, new(defaultLambda)),
		tagger: cfg.Tagger, custom: cfg.Tagger != nil, workers: cfg.Workers,
	}
	err = errors.Join(err, check.Setting("picf: Lambda", m.lambda), check.Setting("picf: Weights.Noun", m.weights.Noun),
		check.Setting("picf: Weights.Verb", m.weights.Verb), check.Setting("picf: Weights.Adjective", m.weights.Adjective))
	if err != nil {
		return nil, err
	}
	docs, err := m.read(ctx, services)
	if err == nil {
		err = m.learnWords(ctx, docs, cfg, report.Span(5, 40))
	}
	if err != nil {
		return nil, err
	}
	counts, degrees := m.measure(docs)
	if cfg.Sampler == nil {
		cfg.Sampler = lda.Config{Topics: cfg.K, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(40, 95)}
	}
	if m.topics, err = cfg.Sampler.Sample(ctx, counts); err != nil {
		return nil, err
	}
	vectors, err := m.correct(m.topics.DocTopics(), degrees)
	if err != nil {
		return nil, err
	}
	m.Model, err = group.Fit(ctx, services, vectors, cfg.K, cluster.Config{Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(95, 100)})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) correct(mixtures topic.Mixtures, degrees mat.Matrix) (group.Vectors, error) {
	corrected, err := Correct(m.topics, mixtures.Dense, degrees, m.lambda)
	return group.Vectors{Matrix: corrected, HasEvidence: mixtures.HasEvidence, Mixtures: true}, err
}

// Embed returns services' corrected topic mixtures: the paper's service
// representation vectors.
func (m *Model) Embed(ctx context.Context, services []catalog.Service) (group.Vectors, error) {
	docs, err := m.read(ctx, services)
	if err != nil {
		return group.Vectors{}, err
	}
	counts, degrees := m.measure(docs)
	mixtures, err := m.topics.Infer(ctx, counts, topic.InferOptions{Workers: m.workers})
	if err != nil {
		return group.Vectors{}, err
	}
	return m.correct(mixtures, degrees)
}

// Assign places new services in the groups, which do not change.
func (m *Model) Assign(ctx context.Context, services []catalog.Service) ([]group.Member, error) {
	return m.Model.Assign(ctx, m, services)
}

// Degrees returns the topic contribution degree of each word in each service
// (Algorithm 1): a row a service, and a column for each of [Model.Words].
func (m *Model) Degrees(ctx context.Context, services []catalog.Service) (*sparse.Matrix, error) {
	docs, err := m.read(ctx, services)
	if err != nil {
		return nil, err
	}
	_, degrees := m.measure(docs)
	return degrees, nil
}

// Words returns the lemmas that number the columns of [Model.Degrees] and the
// words of [Model.Topics].
func (m *Model) Words() []string { return slices.Clone(m.words) }

// Topics returns the topic model, whose mixtures are not corrected.
func (m *Model) Topics() *topic.Model { return m.topics }

// WithTagger returns a loaded model with the Tagger that it was fitted with.
func (m *Model) WithTagger(t Tagger) *Model {
	with := *m
	with.tagger = t
	return &with
}
