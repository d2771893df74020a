// Package mds gives points coordinates in few dimensions: from their distances
// by classical scaling ([Fit]), and from their features by principal components
// ([PCA]) or a truncated singular value decomposition ([SVD]).
//
// All three find only the leading eigenvectors, by block Lanczos iteration.
//
// Classical scaling (Torgerson 1952) takes the eigenvalues λ and vectors v of
// B = −H D² H / 2, where D² holds the squared distances and H centres, and uses
// the columns √λ·v as coordinates. Distances that are not Euclidean give B
// negative eigenvalues. Those never become dimensions, and neither does rounding
// noise. Where there are too many points for B, it is formed for some landmarks
// and the other points are placed among them (de Silva and Tenenbaum 2004).
package mds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/eigen"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
)

const (
	defaultDims      = 50
	defaultShare     = 0.8
	defaultTolerance = 1e-8
	// Up to mostExact points, all are landmarks by default; B then takes 400 MB.
	mostExact        = 10_000
	defaultLandmarks = 3000
)

// Config sets up classical scaling.
type Config struct {
	// Dimensions is the most dimensions to keep. The default is 50.
	Dimensions int
	// Share stops at the fewest dimensions whose eigenvalues reach this share of
	// the total size of all eigenvalues. The default is 0.8 when Dimensions is not
	// set, and otherwise no such stop.
	Share float64
	// Landmarks is the number of points, drawn at random, that are scaled
	// exactly. Only distances to them are read. The default is every point up
	// to 10,000 points, and 3,000 beyond.
	Landmarks int
	// Tolerance bounds each eigenvector's residual, as a share of its eigenvalue.
	// The default is 1e-8.
	Tolerance float64
	// Seed fixes the landmarks and the solver's start.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

// Stop says what decided the number of dimensions.
type Stop int

// The reasons to stop adding dimensions.
const (
	ReachedDimensions Stop = iota // The cap, [Config.Dimensions], came first.
	ReachedShare                  // The eigenvalues reached [Config.Share].
	ReachedRank                   // No positive eigenvalue was left.
)

// String returns the reason in words.
func (s Stop) String() string {
	switch s {
	case ReachedDimensions:
		return "reached the cap on dimensions"
	case ReachedShare:
		return "reached the share of the eigenvalues"
	}
	return "used every positive eigenvalue"
}

// Model is a set of points scaled from their distances.
type Model struct {
	points    *mat.Dense
	values    []float64
	landmarks []int     // Rising.
	means     []float64 // Of each landmark's squared distances to the others.
	total     float64   // The sum of the sizes of all eigenvalues.
	negative  float64   // The part of total that the negative ones make.
	stop      Stop
	workers   int
}

// Fit scales the points whose distances are given: a square, symmetric matrix
// with a zero diagonal. Of a [mat.Symmetric] it reads each pair once. It calls
// At from several goroutines, so the matrix may compute its entries on demand.
//
// Points that all coincide get one dimension, of zeros.
func Fit(ctx context.Context, distances mat.Matrix, cfg Config) (*Model, error) {
	n, err := side(distances)
	if err = cmp.Or(err, cfg.resolve(n)); err != nil {
		return nil, err
	}
	m := &Model{landmarks: random.New(cfg.Seed).Perm(n)[:cfg.Landmarks:cfg.Landmarks], workers: cfg.Workers}
	slices.Sort(m.landmarks)
	report := progress.Func(cfg.Progress)
	b, err := newGram(ctx, distances, m.landmarks, cfg.Workers)
	if err != nil {
		return nil, err
	}
	if m.means, err = b.means(ctx); err != nil {
		return nil, err
	}
	solution, err := eigen.Largest(ctx, eigen.Problem{
		Size: cfg.Landmarks, Want: min(cfg.Dimensions, cfg.Landmarks), Tolerance: cfg.Tolerance,
		Mul:  func(y, x kernel.Matrix) error { return b.mul(ctx, y, x) },
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(20, 90),
	})
	if err != nil {
		return nil, err
	}
	m.chooseDims(solution, cfg)
	m.points = mat.NewDense(n, len(m.values), nil)
	for l, i := range m.landmarks {
		for j, v := range solution.Vectors.Row(l)[:min(len(m.values), len(solution.Values))] {
			m.points.Set(i, j, v*math.Sqrt(m.values[j]))
		}
	}
	if err := m.placeOthers(ctx, distances); err != nil {
		return nil, err
	}
	report.Span(90, 100).Report(1, 1)
	return m, nil
}

// side returns the number of points in a matrix of distances.
func side(distances mat.Matrix) (int, error) {
	if err := check.Shape("mds", distances, 0); err != nil {
		return 0, err
	}
	rows, cols := distances.Dims()
	if rows != cols {
		return 0, fault.Errorf(fault.ErrShape, "mds: distances need a square matrix, not %d by %d", rows, cols)
	}
	return rows, nil
}

func (c *Config) resolve(n int) error {
	err := errors.Join(check.Setting("mds: Dimensions", c.Dimensions), check.Setting("mds: Share", c.Share),
		check.Setting("mds: Landmarks", c.Landmarks), check.Setting("mds: Tolerance", c.Tolerance))
	if err != nil {
		return err
	}
	if c.Share > 1 {
		return fault.Errorf(fault.ErrConfig, "mds: Share is %v; it must be at most 1", c.Share)
	}
	if c.Dimensions == 0 {
		c.Dimensions, c.Share = defaultDims, cmp.Or(c.Share, defaultShare)
	}
	if c.Landmarks == 0 && n > mostExact {
		c.Landmarks = defaultLandmarks
	}
	c.Landmarks, c.Tolerance = min(cmp.Or(c.Landmarks, n), n), cmp.Or(c.Tolerance, defaultTolerance)
	return check.Memory("mds: the landmarks' distances", c.Landmarks, c.Landmarks, 4)
}

func (m *Model) chooseDims(s eigen.Solution, cfg Config) {
	// The trace is the positive eigenvalues less the negative ones.
	m.negative = s.Negative
	m.total = max(floats.Sum(m.means)/2+s.Negative, floats.Sum(s.Values)) + s.Negative
	if m.values = s.Values; len(m.values) < cfg.Dimensions {
		m.stop = ReachedRank
	}
	var sum float64
	for j, value := range s.Values {
		if sum += value; cfg.Share > 0 && sum >= cfg.Share*m.total*(1-1e-12) {
			m.values, m.stop = s.Values[:j+1], ReachedShare
			return
		}
	}
	if len(m.values) == 0 {
		m.values = []float64{0}
	}
}

// Points returns a copy of the coordinates, a point a row.
func (m *Model) Points() *mat.Dense { return mat.DenseCopyOf(m.points) }

// Eigenvalues returns the eigenvalue of each dimension, from the largest down.
func (m *Model) Eigenvalues() []float64 { return slices.Clone(m.values) }

// Stop returns what decided the number of dimensions.
func (m *Model) Stop() Stop { return m.stop }

// Share returns the kept eigenvalues' share of the total size of all of them.
// It is exact for Euclidean distances and for up to 128 points. Otherwise the
// small negative eigenvalues in the total are estimated, to a few percent.
func (m *Model) Share() float64 { return ratio(floats.Sum(m.values), m.total, 1) }

// NegativeShare returns the negative eigenvalues' share of that total, which is
// zero when the distances are Euclidean.
func (m *Model) NegativeShare() float64 { return ratio(m.negative, m.total, 0) }

func ratio(part, whole, ifNone float64) float64 {
	if whole == 0 {
		return ifNone
	}
	return part / whole
}

// Landmarks returns the rising numbers of the points that were scaled exactly.
func (m *Model) Landmarks() []int { return slices.Clone(m.landmarks) }

// Place returns coordinates for new points (Gower 1968). Each row of distances
// holds one point's distances to the [Model.Landmarks], in their order.
func (m *Model) Place(ctx context.Context, distances mat.Matrix) (*mat.Dense, error) {
	if err := check.Shape("mds", distances, len(m.landmarks)); err != nil {
		return nil, err
	}
	n, _ := distances.Dims()
	placed := mat.NewDense(n, len(m.values), nil)
	if err := m.place(ctx, placed, distances, points.All(n), points.All(len(m.landmarks))); err != nil {
		return nil, err
	}
	return placed, nil
}

func (m *Model) placeOthers(ctx context.Context, distances mat.Matrix) error {
	n, _ := distances.Dims()
	others := slices.DeleteFunc(points.All(n), func(i int) bool {
		_, found := slices.BinarySearch(m.landmarks, i)
		return found
	})
	return m.place(ctx, m.points, distances, others, m.landmarks)
}

// place sets the given rows of dst from their distances in the landmarks' columns.
func (m *Model) place(ctx context.Context, dst *mat.Dense, distances mat.Matrix, rows, cols []int) error {
	inverse := kernel.NewMatrix(len(cols), kernel.Panels(len(m.values)))
	for l, i := range m.landmarks {
		for j, value := range m.values {
			inverse.Row(l)[j] = ratio(m.points.At(i, j), 2*value, 0)
		}
	}
	return eachBatch(ctx, m.workers, distances, rows, cols, func(batch []int, squares kernel.Matrix) {
		for n := range batch {
			floats.SubTo(squares.Row(n), m.means, squares.Row(n))
		}
		placed := kernel.NewMatrix(len(batch), inverse.Cols)
		kernel.MulAdd(placed, squares, inverse)
		for n, i := range batch {
			copy(dst.RawRowView(i), placed.Row(n))
		}
	})
}

// Stress returns Kruskal's stress of the fitted points against the distances
// that [Fit] was given: the root of Σ(d − d̂)² / Σd², over the distances to the
// landmarks. Zero is a perfect fit.
func (m *Model) Stress(ctx context.Context, distances mat.Matrix) (float64, error) {
	n, err := side(distances)
	if err = cmp.Or(err, check.Shape("mds", distances, m.points.RawMatrix().Rows)); err != nil {
		return 0, err
	}
	fitted := points.Dense(points.View(m.points))
	misfit, size := make([]float64, n), make([]float64, n)
	err = eachBatch(ctx, m.workers, distances, points.All(n), m.landmarks, func(batch []int, squares kernel.Matrix) {
		for row, i := range batch {
			for l, square := range squares.Row(row) {
				gap := math.Sqrt(square) - math.Sqrt(fitted.Distance2(m.landmarks[l], m.points.RawRowView(i), 0))
				misfit[i], size[i] = misfit[i]+gap*gap, size[i]+square
			}
		}
	})
	return math.Sqrt(ratio(floats.Sum(misfit), floats.Sum(size), 0)), err
}
