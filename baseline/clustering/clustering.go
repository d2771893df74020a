// Package clustering holds the baselines that the clustering papers compare with:
// a usual way to turn text into vectors, followed by k-means.
package clustering

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/baseline/shorttext"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/hdp"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/topic"
)

// Method is a way to turn text into vectors.
type Method string

// The methods. The first two are compared by cosine, and the topic mixtures of the
// others by Euclidean distance.
const (
	TFIDF Method = "tfidf" // Weighted counts of terms.
	LSA   Method = "lsa"   // Their truncated singular value decomposition.
	LDA   Method = "lda"   // Latent Dirichlet allocation.
	HDP   Method = "hdp"   // The hierarchical Dirichlet process.
	BTM   Method = "btm"   // The biterm topic model.
	DMM   Method = "dmm"   // The Dirichlet multinomial mixture.
)

// Methods returns the baselines, the default first.
func Methods() []Method { return []Method{TFIDF, LSA, LDA, HDP, BTM, DMM} }

const defaultLSADims = 100

// Config sets up a baseline. The zero value works.
type Config struct {
	// Method is the baseline. The default is [TFIDF].
	Method Method
	// K is the number of groups. By default it is chosen from the data.
	K int
	// Topics is the number of topics or dimensions. The default is 100 for LSA, and
	// otherwise K, or 20 if K is not set. HDP finds its own number.
	Topics int
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

// Model is a catalogue clustered by a baseline.
type Model struct {
	*group.Model
	method Method
	terms  *text.Model
	// The method decides which of these is set, if any.
	latent  *mds.Projection
	topics  *topic.Model
	short   *shorttext.Model
	workers int
}

// Fit clusters a catalogue's services. It never reads their categories.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	services, err := group.Services(cat, cfg.K)
	if err != nil {
		return nil, err
	}
	if cfg.Method = cmp.Or(cfg.Method, TFIDF); !slices.Contains(Methods(), cfg.Method) {
		return nil, fault.Errorf(fault.ErrConfig, "clustering: there is no method %q; the methods are %q", cfg.Method, Methods())
	}
	report := progress.Func(cfg.Progress)
	terms, counts, err := text.FitCounts(ctx, texts(services), text.Config{MinDocs: min(1+len(services)/100, 2), Workers: cfg.Workers})
	if err != nil {
		return nil, err
	}
	m := &Model{method: cfg.Method, terms: terms, workers: cfg.Workers}
	if err := m.learn(ctx, counts, cfg, report.Span(0, 80)); err != nil {
		return nil, err
	}
	var vectors group.Vectors
	if m.topics != nil {
		vectors, err = mixed(m.topics.DocTopics(), nil)
	} else {
		vectors, err = m.embed(ctx, counts)
	}
	if err != nil {
		return nil, err
	}
	m.Model, err = group.Fit(ctx, services, vectors, cfg.K, cluster.Config{
		Spherical: cfg.Method == TFIDF || cfg.Method == LSA, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(80, 100),
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func texts(services []catalog.Service) []string {
	docs := make([]string, len(services))
	for i, s := range services {
		docs[i] = s.Text()
	}
	return docs
}

func (m *Model) learn(ctx context.Context, counts *sparse.Matrix, cfg Config, report progress.Func) (err error) {
	topics := cmp.Or(cfg.Topics, cfg.K)
	switch cfg.Method {
	case TFIDF:
	case LSA:
		var weights mat.Matrix
		if weights, err = m.terms.TFIDF(counts); err == nil {
			m.latent, err = mds.SVD(ctx, weights, mds.ProjectionConfig{
				Dimensions: cmp.Or(cfg.Topics, defaultLSADims), Tolerance: 0.01, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report,
			})
		}
	case LDA:
		m.topics, err = lda.Config{Topics: topics, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report}.Sample(ctx, counts)
	case HDP:
		m.topics, err = hdp.Config{Seed: cfg.Seed, Workers: cfg.Workers, Progress: report}.Sample(ctx, counts)
	case BTM, DMM:
		method := shorttext.Method(cfg.Method)
		m.short, err = shorttext.Fit(ctx, counts, shorttext.Config{Method: method, Topics: topics, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report})
	}
	return err
}

// Embed returns the vectors by which services are grouped.
func (m *Model) Embed(ctx context.Context, services []catalog.Service) (group.Vectors, error) {
	counts, err := m.terms.Counts(texts(services))
	if err != nil {
		return group.Vectors{}, err
	}
	return m.embed(ctx, counts)
}

func (m *Model) embed(ctx context.Context, counts *sparse.Matrix) (group.Vectors, error) {
	switch {
	case m.topics != nil:
		return mixed(m.topics.Infer(ctx, counts, topic.InferOptions{Workers: m.workers}))
	case m.short != nil:
		return mixed(m.short.Infer(ctx, counts))
	}
	weights, err := m.terms.TFIDF(counts)
	if err != nil || m.latent == nil {
		return group.Vectors{Matrix: weights}, err
	}
	projected, err := m.latent.Project(ctx, weights)
	if err != nil {
		return group.Vectors{}, err
	}
	return group.Vectors{Matrix: points.Dense(points.View(projected)).Normalize().Matrix()}, nil
}

func mixed(mixtures topic.Mixtures, err error) (group.Vectors, error) {
	return group.Vectors{Matrix: mixtures.Dense, HasEvidence: mixtures.HasEvidence, Mixtures: true}, err
}

// Assign places new services in the groups, which do not change.
func (m *Model) Assign(ctx context.Context, services []catalog.Service) ([]group.Member, error) {
	return m.Model.Assign(ctx, m, services)
}
