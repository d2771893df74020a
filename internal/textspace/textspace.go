// Package textspace is the default clustering's view of a service: a unit vector
// in which services on one subject lie close.
//
// It joins two views. The first is latent semantic analysis of the services'
// weighted terms. The second, from 100 services on, averages word vectors that
// are learned from which terms occur together.
package textspace

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
)

const (
	latentDims = 200
	tolerance  = 0.1
)

// Config sets up a fit.
type Config struct {
	// AtLeast is the number of services that must be placed. Terms that only one
	// service has are dropped, unless that would leave fewer.
	AtLeast  int
	Seed     uint64
	Workers  int
	Progress progress.Func
}

// Space maps services to vectors.
type Space struct {
	terms   *text.Model
	views   []view
	workers int
}

// view is a linear map from a service's weighted terms.
type view struct {
	axes     *mat.Dense // A row a term.
	idfPower float64
	length   float64 // Of the view's part of the vector, before the whole is scaled to 1.
}

// Fit learns a space from services, and returns their vectors as [Space.Embed] would.
func Fit(ctx context.Context, services []catalog.Service, cfg Config) (*Space, *mat.Dense, error) {
	s := &Space{workers: cfg.Workers}
	docs, err := documents(ctx, s.workers, services)
	if err != nil {
		return nil, nil, err
	}
	counts, err := s.fitTerms(ctx, docs, cfg.AtLeast)
	if err != nil {
		return nil, nil, err
	}
	if err := s.fitLatent(ctx, counts, cfg); err != nil {
		return nil, nil, err
	}
	if len(services) >= leastForWords {
		if err := s.fitWords(ctx, counts, cfg); err != nil {
			return nil, nil, err
		}
	}
	vectors, err := s.embed(ctx, counts)
	return s, vectors, err
}

func (s *Space) fitTerms(ctx context.Context, docs []string, atLeast int) (counts *sparse.Matrix, err error) {
	cfg := text.Config{Analyzer: Analyzer(), MinDocs: 2, Workers: s.workers}
	s.terms, counts, err = text.FitCounts(ctx, docs, cfg)
	if err == nil && placed(counts) >= max(atLeast, len(docs)/2, 1) {
		return counts, nil
	}
	cfg.MinDocs = 1
	s.terms, counts, err = text.FitCounts(ctx, docs, cfg)
	if ctx.Err() == nil && (err != nil || counts.NNZ() == 0) {
		err = fault.Errorf(fault.ErrEmpty, "none of the %d services has a word to cluster it by", len(docs))
	}
	return counts, err
}

// placed counts the rows that are not empty.
func placed(counts *sparse.Matrix) (n int) {
	for i := range counts.Rows() {
		if cols, _ := counts.Row(i); len(cols) > 0 {
			n++
		}
	}
	return n
}

// weigh returns rows of log(1 + count) times a power of IDF, scaled to length 1.
func (s *Space) weigh(counts *sparse.Matrix, idfPower float64) *sparse.Matrix {
	idf := make([]float64, s.terms.Len())
	for j := range idf {
		idf[j] = math.Pow(s.terms.IDF(j), idfPower)
	}
	return counts.Map(func(_, j int, count float64) float64 { return math.Log1p(count) * idf[j] }).Normalize()
}

// fitLatent adds the first view. In a small catalogue rare terms and late axes are
// mostly chance, so both count for less: size runs from 0, at 100 services or
// fewer, to 1 at 2,000.
func (s *Space) fitLatent(ctx context.Context, counts *sparse.Matrix, cfg Config) error {
	size := min(max(math.Log(float64(counts.Rows())/100)/math.Log(20), 0), 1)
	v := view{idfPower: 0.75 + 0.75*size, length: 1}
	svd, err := mds.SVD(ctx, s.weigh(counts, v.idfPower), mds.ProjectionConfig{
		Dimensions: latentDims, Tolerance: tolerance, Seed: cfg.Seed, Workers: cfg.Workers, Progress: cfg.Progress.Span(10, 55),
	})
	if err != nil {
		return err
	}
	scales := svd.SingularValues()
	scales[0] = scales[min(1, len(scales)-1)] // The first axis is what all services share.
	for j, value := range scales {
		scales[j] = math.Pow(value, 2-1.75*size)
	}
	v.axes = svd.Axes()
	for term := range s.terms.Len() {
		floats.Mul(v.axes.RawRowView(term), scales)
	}
	s.views = append(s.views, v)
	return nil
}

// Embed returns a row for each of one or more services: of length 1, or zero if
// the service has no known term.
func (s *Space) Embed(ctx context.Context, services []catalog.Service) (*mat.Dense, error) {
	docs, err := documents(ctx, s.workers, services)
	if err != nil {
		return nil, err
	}
	counts, err := s.terms.Counts(docs)
	if err = cmp.Or(err, check.Shape("the services to embed", counts, 0)); err != nil {
		return nil, err
	}
	return s.embed(ctx, counts)
}

func (s *Space) embed(ctx context.Context, counts *sparse.Matrix) (*mat.Dense, error) {
	var dims, start int
	for _, v := range s.views {
		dims += v.axes.RawMatrix().Cols
	}
	vectors := mat.NewDense(counts.Rows(), dims, nil)
	for _, v := range s.views {
		axes := points.View(v.axes)
		weighted, padded := points.Sparse(s.weigh(counts, v.idfPower)), points.Padded(axes)
		part := points.View(vectors).ColRange(start, start+axes.Cols)
		err := parallel.Ranges(ctx, s.workers, part.Rows, 256, func(_, lo, hi int) error {
			row := kernel.NewMatrix(1, padded.Cols)
			for i := lo; i < hi; i++ {
				row.Clear()
				weighted.MulAdd(row, i, padded)
				points.Unit(row.Data)
				floats.ScaleTo(part.Row(i), v.length, row.Data[:axes.Cols])
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		start += axes.Cols
	}
	for i := range counts.Rows() {
		points.Unit(vectors.RawRowView(i))
	}
	return vectors, nil
}
