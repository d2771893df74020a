// Package matcher finds the services, or the operations, that could replace
// one. It compares specs of any format, and is what discovery uses.
//
// A spec is seen as five bags of weighted terms: all its words, those of its
// inputs, those of its outputs and, given an ontology, the concepts of its inputs
// and of its outputs with their ancestors. In each, the share of the query q that
// a service d covers is
//
//	c = Σ idf · tf_q · min(s_q, s_d) / Σ idf · tf_q · s_q,
//
// where s is BM25's saturated term frequency. A replacement must make do with the
// inputs that the caller has, so for input concepts q and d change places. The
// score is
//
//	(Σ weight · √c / Σ weight)² · min(1, size_q / size_d)^0.2
//
// over the bags that the query fills. The roots favour a service that agrees in
// every bag, and the last factor one that does little else.
//
// A score lies between 0 and 1. It is 1 when two specs have the same names and
// descriptions, whatever their layout or order; see [Duplicate].
package matcher

import (
	"context"
	"math"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/ontology"
)

const name = "matcher"

// Duplicate is the score from which two specs are copies or close versions of
// each other.
const Duplicate = 0.9

// Config holds the settings of [Fit]. The zero value works.
type Config struct {
	// Ontology relates the concepts of SAWSDL annotations. Default: none.
	Ontology *ontology.Ontology
	// Weights says how much each bag counts. Default: [DefaultWeights], or with an
	// ontology [DefaultOntologyWeights].
	Weights Weights
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Model is an index of specs. It is safe for concurrent use.
type Model struct {
	corpus   *catalog.Catalog
	ontology *ontology.Ontology
	weights  Weights
	plain    Weights // For a pair of which one has no concept.
	indexes  [views]*specindex.Index
	means    [views]float64 // The mean size of each view.
	sizes    []float64      // Of each service's words.
	needs    []float64      // What each service's input concepts add up to.
	// classified marks the services that have a concept.
	classified []bool
	operations bool // It holds operations, which get, set and post tell apart.
}

// Fit indexes the services of cat that have a spec.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	corpus, err := specindex.Corpus(name, cat)
	if err != nil {
		return nil, err
	}
	services := corpus.Services()
	m := &Model{
		corpus: corpus, ontology: cfg.Ontology, sizes: make([]float64, len(services)), classified: make([]bool, len(services)),
		operations: slices.ContainsFunc(services, func(s catalog.Service) bool { return s.Spec.Excerpt }),
	}
	if err := m.setWeights(cfg.Weights); err != nil {
		return nil, err
	}
	var vectors [views][]specindex.Vector
	for v := range views {
		vectors[v] = make([]specindex.Vector, len(services))
	}
	err = specindex.Each(ctx, cfg.Workers, len(services), func(lexicon specindex.Lexicon, i int) {
		bags := m.bags(lexicon, services[i].Spec, nil)
		for v, bag := range bags {
			vectors[v][i] = bag
		}
		m.sizes[i], m.classified[i] = bags[everything].Sum(), hasConcepts(bags)
	})
	if err == nil {
		err = parallel.For(ctx, cfg.Workers, views, func(_, v int) error { return m.index(v, vectors[v]) })
	}
	if err != nil {
		return nil, err
	}
	m.addUpNeeds()
	return m, nil
}

func (m *Model) bags(lexicon specindex.Lexicon, s *spec.Service, words map[uint64]string) [views]specindex.Vector {
	return (&bags{lexicon: lexicon, ontology: m.ontology, keepVerbs: m.operations, words: words}).of(s)
}

func hasConcepts(bags [views]specindex.Vector) bool {
	return len(bags[inputConcepts])+len(bags[outputConcepts]) > 0
}

func (m *Model) index(view int, vectors []specindex.Vector) (err error) {
	for _, v := range vectors {
		m.means[view] += v.Sum() / float64(len(vectors))
	}
	for _, v := range vectors {
		saturate := m.saturation(view, v)
		for i := range v {
			v[i].Value = saturate(v[i].Value)
		}
	}
	m.indexes[view], err = specindex.NewIndex(vectors)
	return err
}

// saturation returns BM25's function of a term's frequency in a bag.
func (m *Model) saturation(view int, bag specindex.Vector) func(float64) float64 {
	k1, b := 0.4, 0.75
	if view >= inputConcepts {
		b = 0.3 // A bag of concepts is long because the ontology is deep.
	}
	half := k1
	if m.means[view] > 0 {
		half *= 1 - b + b*bag.Sum()/m.means[view]
	}
	return func(frequency float64) float64 { return frequency / (frequency + half) }
}

// Service returns the indexed service with this id.
func (m *Model) Service(id string) (catalog.Service, bool) { return specindex.Service(m.corpus, id) }

// Match returns the services that could best replace the query. If the query is
// the Spec of an indexed service, that service is not among them, nor is one that
// has no word in common with it.
//
// With opt.Explain, a hit's reasons are the terms behind each bag's share, and
// then, with no share, the "operations" and "fields" that correspond and the
// query's "missing operations" and "missing fields".
func (m *Model) Match(ctx context.Context, query *spec.Service, opt rank.Options) ([]rank.Hit, error) {
	c, err := m.compare(ctx, query, opt.Explain)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(m.sizes))
	for i := range scores {
		root := 0.0
		for _, part := range c.parts(i) {
			root += part
		}
		// Rounding keeps the order of a sum from telling equal specs apart.
		scores[i] = math.Round(min(root*root, 1)*1e12) / 1e12
	}
	hits := specindex.Best(m.corpus, query, scores, opt)
	if !opt.Explain {
		return hits, nil
	}
	if err := c.explain(ctx, query, hits); err != nil {
		return nil, err
	}
	return hits, nil
}

// comparison is one query set against every service.
type comparison struct {
	*Model
	lexicon  specindex.Lexicon
	query    [views]specindex.Vector
	words    map[uint64]string
	features [views][]float64 // √c for each service, times the root of the factor for size.
	// The weights of the views that the query fills, scaled to sum to 1.
	withConcepts, without [views]float64
}

func (m *Model) compare(ctx context.Context, query *spec.Service, keepWords bool) (*comparison, error) {
	if err := specindex.Check(ctx, name, query); err != nil {
		return nil, err
	}
	if m.operations && len(query.Operations) == 1 { // It is then one more of them.
		query = new(*query)
		query.Excerpt = true
	}
	c := &comparison{Model: m, lexicon: specindex.Lexicon{}}
	if keepWords {
		c.words = map[uint64]string{}
	}
	c.query = m.bags(c.lexicon, query, c.words)
	c.withConcepts, c.without = m.weights.over(c.query), m.plain.over(c.query)
	if !hasConcepts(c.query) {
		c.withConcepts = c.without
	}
	for v := range views {
		if v == inputConcepts {
			c.features[v] = m.supply(c.query[v])
		} else {
			c.features[v] = m.coverage(v, c.query[v])
		}
	}
	size, services := c.query[everything].Sum(), m.corpus.Services()
	for i := range services {
		factor := 1.0
		// A service is no worse an answer to one operation for having others.
		if m.sizes[i] > size && c.features[everything][i] > 0 && query.Excerpt == services[i].Spec.Excerpt {
			factor = math.Pow(size/m.sizes[i], 0.2)
		}
		if len(c.query[outputs]) > 0 && silent(services[i].Spec) {
			c.features[outputs][i] = c.features[everything][i]
		}
		for v := range views {
			c.features[v][i] = math.Sqrt(c.features[v][i] * factor)
		}
	}
	return c, ctx.Err()
}

// silent reports whether s has outputs that it does not state, as most MCP tools do.
func silent(s *spec.Service) bool {
	return s.Format == spec.MCP && !slices.ContainsFunc(s.Operations, func(op spec.Operation) bool { return op.Output != nil })
}

// coverage returns the share of a bag that each service covers.
func (m *Model) coverage(view int, bag specindex.Vector) []float64 {
	shares, whole := make([]float64, len(m.sizes)), 0.0
	index, saturate := m.indexes[view], m.saturation(view, bag)
	for _, term := range bag {
		weight, own := term.Value*index.IDF(term.Key), saturate(term.Value)
		whole += weight * own
		services, values := index.Postings(term.Key)
		for n, i := range services {
			shares[i] += weight * min(own, values[n])
		}
	}
	for i := 0; whole > 0 && i < len(shares); i++ {
		shares[i] /= whole
	}
	return shares
}

// supply returns the share of each service's input concepts that a bag covers.
func (m *Model) supply(bag specindex.Vector) []float64 {
	shares := make([]float64, len(m.sizes))
	index, saturate := m.indexes[inputConcepts], m.saturation(inputConcepts, bag)
	for _, term := range bag {
		weight, own := index.IDF(term.Key), saturate(term.Value)
		services, values := index.Postings(term.Key)
		for n, i := range services {
			shares[i] += weight * odds(values[n]) * min(own, values[n]) / m.needs[i]
		}
	}
	return shares
}

func (m *Model) addUpNeeds() {
	m.needs = m.indexes[inputConcepts].Totals(func(s float64) float64 { return odds(s) * s })
}

// odds undoes saturation, up to a factor that is the same throughout a bag.
func odds(s float64) float64 { return s / (1 - s) }

// parts returns what each view adds to the root of a service's score.
func (c *comparison) parts(service int) [views]float64 {
	parts := c.without
	if c.classified[service] {
		parts = c.withConcepts
	}
	for v := range views {
		parts[v] *= c.features[v][service]
	}
	return parts
}
