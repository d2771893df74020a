// Package wsdlkernel matches services by their text and by the structure of their
// specs (Yu, Guo, Su, Zhang and Xu, "A Kernel based Structure Matching for Web
// Services Search", WWW 2007). The similarity of two services is Eq. 3,
//
//	α₁ · text + α₂ · κ₂ + α₃ · κ₃ + …,
//
// where text is the cosine of their TF-IDF vectors and κₙ the gap-weighted
// n-spectrum [Kernel] of their document trees.
//
// The paper aligns the nodes of each pair of trees first ([Align]), so a query
// must be compared with every service; that is the exact form. The indexed form,
// which is the default, counts tuples of the labels' words instead. It fits an
// inverted index, and its Gram matrix is positive semi-definite.
package wsdlkernel

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
)

const name = "wsdlkernel"

// MaxNodes is the size to which [NewTree] cuts the tree of each service.
const MaxNodes = 2000

// Config holds the settings of [Fit]. The zero value has the paper's values.
type Config struct {
	// Weights are α₁ for the text, α₂ for the 2-spectrum, and so on up to the
	// 6-spectrum, the longest in a tree of six levels. Default 0.55, 0.44, 0.01.
	Weights []float64
	// Decays are λ₂, λ₃ and so on, one for each spectrum, above 0 and at most 1.
	// Default 0.58, and 0.85 for the rest.
	Decays []float64
	// Exact asks for the exact form, which aligns the query with every service.
	Exact bool
	// Threshold is the least cosine at which the exact form aligns two labels. Default 0.7.
	Threshold float64
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

func (cfg Config) withDefaults() Config {
	cfg.Weights, cfg.Decays, cfg.Threshold = slices.Clone(cfg.Weights), slices.Clone(cfg.Decays), cmp.Or(cfg.Threshold, 0.7)
	if len(cfg.Weights) == 0 {
		cfg.Weights = []float64{0.55, 0.44, 0.01}
	}
	if spectra := len(cfg.Weights) - 1; len(cfg.Decays) == 0 && spectra > 0 {
		cfg.Decays = append([]float64{0.58}, slices.Repeat([]float64{0.85}, spectra-1)...)
	}
	return cfg
}

func (cfg Config) check() error {
	outside := func(x float64) bool { return !(x > 0 && x <= 1) }
	switch {
	case len(cfg.Weights) > 6 || len(cfg.Decays) != len(cfg.Weights)-1:
		return fault.Errorf(fault.ErrConfig, "wsdlkernel: there are %d Weights and %d Decays; give at most 6 weights, and a decay for each but the first", len(cfg.Weights), len(cfg.Decays))
	case slices.ContainsFunc(cfg.Decays, outside) || outside(cfg.Threshold):
		return fault.Errorf(fault.ErrConfig, "wsdlkernel: Decays are %v and Threshold is %v; each must be above 0 and at most 1", cfg.Decays, cfg.Threshold)
	case floats.Max(cfg.Weights) == 0:
		return fault.Errorf(fault.ErrConfig, "wsdlkernel: no weight is above zero")
	}
	for _, weight := range cfg.Weights {
		if err := check.Setting("wsdlkernel: a weight", weight); err != nil {
			return err
		}
	}
	return nil
}

// Model is a set of services ready to be matched. It is safe for concurrent use.
type Model struct {
	cfg     Config
	corpus  *catalog.Catalog
	text    *specindex.Index
	spectra []*specindex.Index // In the indexed form, one for each decay.
	trees   func() []aligned   // In the exact form; made on first use.
}

// Fit indexes the services of cat that have a spec.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	m := &Model{cfg: cfg.withDefaults()}
	err := m.cfg.check()
	if err == nil {
		m.corpus, err = specindex.Corpus(name, cat)
	}
	if err == nil {
		m.text, err = specindex.NewTFIDF(ctx, m.corpus, cfg.Workers)
	}
	if err == nil && !cfg.Exact {
		err = m.index(ctx)
	}
	if err != nil {
		return nil, err
	}
	m.trees = sync.OnceValue(m.alignedTrees)
	return m, nil
}

func (m *Model) index(ctx context.Context) error {
	services := m.corpus.Services()
	vectors := make([][]specindex.Vector, len(m.cfg.Decays))
	for k := range vectors {
		vectors[k] = make([]specindex.Vector, len(services))
	}
	err := specindex.Each(ctx, m.cfg.Workers, len(services), func(lexicon specindex.Lexicon, i int) {
		for k, v := range m.vectors(lexicon, services[i].Spec) {
			vectors[k][i] = v
		}
	})
	if err != nil {
		return err
	}
	m.spectra = make([]*specindex.Index, len(vectors))
	return parallel.For(ctx, m.cfg.Workers, len(vectors), func(_, k int) (err error) {
		m.spectra[k], err = specindex.NewIndex(vectors[k])
		return err
	})
}

// vectors returns the spectra of a service in the indexed form.
func (m *Model) vectors(lexicon specindex.Lexicon, s *spec.Service) []specindex.Vector {
	tree := flatten(NewTree(s, MaxNodes))
	labels := make([]specindex.Vector, len(tree.labels))
	for i, label := range tree.labels {
		labels[i] = labelVector(tokens(lexicon, label), m.text.IDF)
	}
	vectors := make([]specindex.Vector, len(m.cfg.Decays))
	for k, decay := range m.cfg.Decays {
		vectors[k] = tree.spectrum(labels, k+2, decay)
	}
	return vectors
}

// aligned is a tree of the exact form, with the length of each spectrum.
type aligned struct {
	*flat
	norms []float64
}

func (m *Model) alignedTree(s *spec.Service) aligned {
	a := aligned{flat: flatten(NewTree(s, MaxNodes).canonical())}
	for k, decay := range m.cfg.Decays {
		a.norms = append(a.norms, a.norm(k+2, decay))
	}
	return a
}

func (m *Model) alignedTrees() []aligned {
	var trees []aligned
	for _, s := range m.corpus.Services() {
		trees = append(trees, m.alignedTree(s.Spec))
	}
	return trees
}

// features returns the terms of Eq. 3, without their weights, for each service.
func (m *Model) features(ctx context.Context, query *spec.Service) ([][]float64, error) {
	if err := specindex.Check(ctx, name, query); err != nil {
		return nil, err
	}
	lexicon := specindex.Lexicon{}
	features := [][]float64{m.text.Dots(m.text.TFIDF(lexicon, query))}
	if !m.cfg.Exact {
		for k, v := range m.vectors(lexicon, query) {
			features = append(features, m.spectra[k].Dots(v))
		}
		return features, nil
	}
	q, trees := m.alignedTree(query), m.trees()
	for range m.cfg.Decays {
		features = append(features, make([]float64, len(trees)))
	}
	return features, parallel.For(ctx, m.cfg.Workers, len(trees), func(_, i int) error {
		same := q.align(trees[i].flat, m.cfg.Threshold)
		for k, decay := range m.cfg.Decays {
			features[k+1][i] = cosine(q.product(trees[i].flat, same, k+2, decay), q.norms[k], trees[i].norms[k])
		}
		return nil
	})
}

func (m *Model) combine(features [][]float64) []float64 {
	scores := make([]float64, m.text.Len())
	for k, feature := range features {
		floats.AddScaled(scores, m.cfg.Weights[k], feature)
	}
	return scores
}

// Match ranks the services by Eq. 3, which lies between 0 and the sum of the
// weights. If the query is the Spec of an indexed service, that one is left out.
// With opt.Explain, a hit's reasons are the shares of "text", "2-spectrum" and so on.
func (m *Model) Match(ctx context.Context, query *spec.Service, opt rank.Options) ([]rank.Hit, error) {
	features, err := m.features(ctx, query)
	if err != nil {
		return nil, err
	}
	hits := specindex.Best(m.corpus, query, m.combine(features), opt)
	for n := 0; opt.Explain && n < len(hits); n++ {
		hit := &hits[n]
		i, _ := m.corpus.Index(hit.ID)
		for k, feature := range features {
			reason := rank.Reason{Signal: "text", Share: m.cfg.Weights[k] * feature[i] / hit.Score}
			if k > 0 {
				reason.Signal = strconv.Itoa(k+1) + "-spectrum"
			}
			if reason.Share > 0 {
				hit.Reasons = append(hit.Reasons, reason)
			}
		}
		slices.SortStableFunc(hit.Reasons, func(a, b rank.Reason) int { return cmp.Compare(b.Share, a.Share) })
	}
	return hits, nil
}

// Gram returns Eq. 3 for every two services, in the order of [Model.IDs].
func (m *Model) Gram(ctx context.Context) (*mat.SymDense, error) {
	services := m.corpus.Services()
	if err := check.Memory("wsdlkernel: the Gram matrix", len(services), len(services), 8); err != nil {
		return nil, err
	}
	gram := mat.NewSymDense(len(services), nil)
	err := parallel.For(ctx, m.cfg.Workers, len(services), func(_, i int) error {
		features, err := m.features(ctx, services[i].Spec)
		if err == nil {
			copy(gram.RawSymmetric().Data[i*len(services):], m.combine(features))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return gram, nil
}

// IDs returns the ids of the indexed services.
func (m *Model) IDs() []string { return slices.Clone(m.corpus.IDs()) }

// Service returns the indexed service with this id.
func (m *Model) Service(id string) (catalog.Service, bool) { return specindex.Service(m.corpus, id) }

// Weights returns the α of Eq. 3.
func (m *Model) Weights() []float64 { return slices.Clone(m.cfg.Weights) }

// Train returns a model of the same services whose weights Ranking-SVM has
// learned from the judged queries. They are not negative, and sum to 1.
func (m *Model) Train(ctx context.Context, queries []judgment.Query) (*Model, error) {
	weights, err := specindex.Train(ctx, name, m.corpus, queries, m.features)
	if err != nil {
		return nil, err
	}
	trained := *m
	trained.cfg.Weights = weights
	return &trained, nil
}
