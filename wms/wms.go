// Package wms clusters services by word similarity and multidimensional scaling,
// after Shan and Du (2021), "A Web Service Clustering Method Based on Semantic
// Similarity and Multidimensional Scaling Analysis".
//
// [Fit] runs the whole method: it keeps the words of each description that are
// like the service's tags ([Filter]), compares services by those words
// ([DocumentSimilarity]), turns similarity into distance ([Sigmoid] or
// [Classical]), scales the distances into coordinates, and clusters those.
//
// The method leans on tags, and its time is quadratic in the services up to
// 10,000 of them. discovery.Cluster is both better and quicker.
package wms

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/mds"
)

// The paper's settings.
const (
	defaultThreshold = 0.5
	defaultSteepness = 20
	defaultMidpoint  = 0.3
	defaultShare     = 0.8
)

const (
	// Up to mostExact services, all are landmarks by default.
	mostExact, defaultLandmarks = 10_000, 3000
	// mostWords and batchServices bound the tables of similarities, of words and of services.
	mostWords, batchServices = 12_000, 10_000
	// leastLandmarks holds however many words they bring.
	leastLandmarks = 50
)

// Config sets up WMS. The zero value has the paper's settings.
type Config struct {
	// K is the number of groups. By default it is chosen from the data.
	K int
	// Similarity compares words. The default is WordNet path similarity. Files
	// cannot hold it: give it again with [Model.WithSimilarity].
	Similarity Similarity
	// Threshold is α of Algorithm 1. The default is 0.5.
	Threshold *float64
	// Classical takes the distance [Classical] in place of [Sigmoid].
	Classical bool
	// Steepness and Midpoint are σ and μ of [Sigmoid], both above zero. The
	// defaults are 20 and 0.3.
	Steepness, Midpoint float64
	// Share is the part of the eigenvalues that the dimensions must reach, and
	// Dimensions caps their number. The defaults are 0.8 and 50.
	Share      float64
	Dimensions int
	// Landmarks is the most services, drawn at random, to scale exactly; the rest
	// are placed among them. The default is all up to 10,000 services, and 3,000
	// beyond. Fewer are taken if they would have over 12,000 different words.
	Landmarks int
	// Method clusters the coordinates. The default is k-means.
	Method cluster.Method
	// Seed selects the random numbers.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

// Model is a catalogue clustered by WMS.
type Model struct {
	*group.Model
	scaling   *mds.Model
	landmarks corpus

	similarity          Similarity
	custom              bool // Whether the fit had a Similarity.
	threshold           float64
	classical           bool
	steepness, midpoint float64
	workers             int
}

// Fit clusters a catalogue's services. It never reads their categories.
func Fit(ctx context.Context, cat *catalog.Catalog, cfg Config) (*Model, error) {
	services, err := group.Services(cat, cfg.K)
	if err != nil {
		return nil, err
	}
	m, err := newModel(cfg)
	if err != nil {
		return nil, err
	}
	report := progress.Func(cfg.Progress)
	docs, err := m.filterAll(ctx, services)
	if err != nil {
		return nil, err
	}
	order := withWords(docs, random.New(cfg.Seed).Perm(len(docs)))
	if len(order) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "wms: none of the %d services has a word to cluster it by", len(services))
	}
	if cfg.Landmarks == 0 && len(order) > mostExact {
		cfg.Landmarks = defaultLandmarks
	}
	m.landmarks = gather(docs, order[:min(len(order), cmp.Or(cfg.Landmarks, mostExact))], leastLandmarks)
	report.Span(0, 10).Report(1, 1)
	if err := m.scale(ctx, cfg, report.Span(50, 90)); err != nil {
		return nil, err
	}
	chosen, exact := len(m.landmarks.docs), m.scaling.Points()
	vectors, err := m.place(ctx, docs, order[chosen:])
	if err != nil {
		return nil, err
	}
	for n, i := range order[:chosen] {
		vectors.SetRow(i, exact.RawRowView(n))
	}
	m.Model, err = group.Fit(ctx, services, marked(vectors, docs), cfg.K, cluster.Config{
		Method: cfg.Method, Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(90, 100),
	})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func newModel(cfg Config) (*Model, error) {
	m := &Model{
		similarity: cfg.Similarity, custom: cfg.Similarity != nil, threshold: *cmp.Or(cfg.Threshold, new(defaultThreshold)),
		classical: cfg.Classical, steepness: cmp.Or(cfg.Steepness, defaultSteepness), midpoint: cmp.Or(cfg.Midpoint, defaultMidpoint),
		workers: cfg.Workers,
	}
	return m, errors.Join(check.Setting("wms: Threshold", m.threshold), check.Setting("wms: Steepness", m.steepness),
		check.Setting("wms: Midpoint", m.midpoint), check.Setting("wms: Landmarks", cfg.Landmarks))
}

// withWords removes from rows the documents that are empty.
func withWords(docs [][]string, rows []int) []int {
	return slices.DeleteFunc(rows, func(i int) bool { return len(docs[i]) == 0 })
}

func marked(vectors *mat.Dense, docs [][]string) group.Vectors {
	v := group.Vectors{Matrix: vectors, HasEvidence: make([]bool, len(docs))}
	for i, doc := range docs {
		v.HasEvidence[i] = len(doc) > 0
	}
	return v
}

func (m *Model) scale(ctx context.Context, cfg Config, report progress.Func) error {
	distances, err := m.among(ctx)
	if err != nil {
		return err
	}
	m.scaling, err = mds.Fit(ctx, distances, mds.Config{
		Dimensions: cfg.Dimensions, Share: cmp.Or(cfg.Share, defaultShare), Landmarks: len(m.landmarks.docs), Tolerance: 1e-4,
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: report,
	})
	return err
}

// place returns a row for each document, and fills the given ones from their
// distances to the landmarks.
func (m *Model) place(ctx context.Context, docs [][]string, rows []int) (*mat.Dense, error) {
	vectors := mat.NewDense(len(docs), len(m.scaling.Eigenvalues()), nil)
	for len(rows) > 0 {
		batch := gather(docs, rows[:min(len(rows), batchServices)], 1)
		distances, err := m.from(ctx, batch)
		if err != nil {
			return nil, err
		}
		placed, err := m.scaling.Place(ctx, distances)
		if err != nil {
			return nil, err
		}
		for n := range batch.docs {
			vectors.SetRow(rows[n], placed.RawRowView(n))
		}
		rows = rows[len(batch.docs):]
	}
	return vectors, nil
}

// Scaling returns the scaled landmarks, which tell how many dimensions were kept and why.
func (m *Model) Scaling() *mds.Model { return m.scaling }

// Embed returns services' coordinates: the paper's semantic distance vectors.
func (m *Model) Embed(ctx context.Context, services []catalog.Service) (group.Vectors, error) {
	switch {
	case len(services) == 0:
		return group.Vectors{}, fault.Errorf(fault.ErrEmpty, "wms: there are no services to embed")
	case m.custom && m.similarity == nil:
		return group.Vectors{}, fault.Errorf(fault.ErrConfig, "wms: the model was fitted with a Similarity of its own; give it again with WithSimilarity")
	}
	docs, err := m.filterAll(ctx, services)
	if err != nil {
		return group.Vectors{}, err
	}
	vectors, err := m.place(ctx, docs, withWords(docs, points.All(len(docs))))
	return marked(vectors, docs), err
}

// Assign places new services in the groups, which do not change.
func (m *Model) Assign(ctx context.Context, services []catalog.Service) ([]group.Member, error) {
	return m.Model.Assign(ctx, m, services)
}

// WithSimilarity returns a loaded model with the Similarity that it was fitted with.
func (m *Model) WithSimilarity(s Similarity) *Model {
	with := *m
	with.similarity = s
	return &with
}
