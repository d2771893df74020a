// Package specmatch holds the baselines of matching: the vector space model and
// tree edit distance, with which the WSDL kernel's paper compares, and BM25.
package specmatch

import (
	"cmp"
	"context"
	"sync"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/wsdlkernel"
)

const name = "specmatch"

// Method chooses a baseline.
type Method string

// The baselines.
const (
	// VectorSpace scores by the cosine of the TF-IDF vectors of all of a spec's text.
	VectorSpace Method = "vsm"
	// BM25 searches that text, with the query's as the request.
	BM25 Method = "spec-bm25"
	// TreeEdit scores 1 − d / (|a| + |b|), where d is the [Distance] between
	// document trees cut to [MaxNodes]. Every service is compared with the query.
	TreeEdit Method = "tree-edit"
)

// Methods returns the baselines.
func Methods() []Method { return []Method{VectorSpace, BM25, TreeEdit} }

// MaxNodes is the size to which [TreeEdit] cuts each tree.
const MaxNodes = 150

// Config holds the settings of [Fit]. The zero value works.
type Config struct {
	// Method is the baseline. Default: VectorSpace.
	Method Method
	// Workers is the number of goroutines. Default: every core.
	Workers int
}

// Model is a set of services ready to be matched. It is safe for concurrent use.
type Model struct {
	cfg      Config
	corpus   *catalog.Catalog
	vectors  *specindex.Index
	keywords *bm25.Model
	trees    func() []*postorder
}

// Fit indexes the services of cat that have a spec.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	corpus, err := specindex.Corpus(name, cat)
	if err != nil {
		return nil, err
	}
	cfg.Method = cmp.Or(cfg.Method, VectorSpace)
	m := &Model{cfg: cfg, corpus: corpus}
	switch cfg.Method {
	case VectorSpace:
		m.vectors, err = specindex.NewTFIDF(ctx, corpus, cfg.Workers)
	case BM25:
		err = m.indexKeywords(ctx)
	case TreeEdit:
		m.trees, err = sync.OnceValue(m.allTrees), ctx.Err()
	default:
		err = fault.Errorf(fault.ErrConfig, "specmatch: there is no method %q; choose one of %q", cfg.Method, Methods())
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Model) indexKeywords(ctx context.Context) error {
	services := m.corpus.Services()
	docs := make([]bm25.Document, len(services))
	err := specindex.Each(ctx, m.cfg.Workers, len(docs), func(lexicon specindex.Lexicon, i int) {
		docs[i] = bm25.Document{stems(lexicon, services[i].Spec)}
	})
	if err == nil {
		m.keywords, err = bm25.Fit(ctx, docs, bm25.Config{Workers: m.cfg.Workers})
	}
	return err
}

func stems(lexicon specindex.Lexicon, s *spec.Service) []string {
	var stems []string
	lexicon.Document(s, func(term specindex.Term) { stems = append(stems, term.Stem) })
	return stems
}

func documentTree(s *spec.Service) *postorder {
	// Aligned with nothing, labels are only split and stemmed.
	tree, _ := wsdlkernel.Align(wsdlkernel.NewTree(s, MaxNodes), wsdlkernel.Tree{}, 1)
	return newPostorder(tree)
}

func (m *Model) allTrees() []*postorder {
	var trees []*postorder
	for _, s := range m.corpus.Services() {
		trees = append(trees, documentTree(s.Spec))
	}
	return trees
}

// Service returns the indexed service with this id.
func (m *Model) Service(id string) (catalog.Service, bool) { return specindex.Service(m.corpus, id) }

// Match returns the services most like the query. If the query is the Spec of an
// indexed service, that one is left out. It gives no reasons.
func (m *Model) Match(ctx context.Context, query *spec.Service, opt rank.Options) ([]rank.Hit, error) {
	err := specindex.Check(ctx, name, query)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(m.corpus.Services()))
	switch m.cfg.Method {
	case VectorSpace:
		scores = m.vectors.Dots(m.vectors.TFIDF(specindex.Lexicon{}, query))
	case BM25:
		for _, item := range m.keywords.Search(bm25.Query(stems(specindex.Lexicon{}, query)...), len(scores), nil) {
			scores[item.Index] = item.Score
		}
	case TreeEdit:
		q, trees := documentTree(query), m.trees()
		err = parallel.For(ctx, m.cfg.Workers, len(trees), func(_, i int) error {
			scores[i] = 1 - float64(q.distance(trees[i]))/float64(len(q.labels)+len(trees[i].labels))
			return nil
		})
	}
	if err != nil {
		return nil, err
	}
	return specindex.Best(m.corpus, query, scores, opt), nil
}
