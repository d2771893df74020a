package mds

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/eigen"
	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/points"
)

// ProjectionConfig sets up [PCA] and [SVD].
type ProjectionConfig struct {
	// Dimensions is the most dimensions to keep. The default is 50. Data of lower
	// rank gives fewer, and data of rank zero gives one, of zeros.
	Dimensions int
	// Tolerance is as in [Config]. Where the subspace matters and its axes do
	// not, as before clustering, 0.1 is enough and about twice as quick.
	Tolerance float64
	// Seed fixes the solver's start.
	Seed uint64
	// Workers is the number of goroutines. Default: every core.
	Workers int
	// Progress, unless nil, is called as the fit advances.
	Progress func(done, total int)
}

// Projection maps points onto the leading axes of a data set.
type Projection struct {
	axes    *mat.Dense // A column an axis.
	values  []float64
	mean    []float64 // Nil unless points are centred.
	workers int
}

// PCA finds the directions in which data varies most about its mean. Sparse data
// is centred implicitly, and stays sparse.
func PCA(ctx context.Context, data mat.Matrix, cfg ProjectionConfig) (*Projection, error) {
	return decompose(ctx, data, cfg, true)
}

// SVD finds the leading right singular vectors of data, which is not centred.
// On weighted word counts this is latent semantic analysis.
func SVD(ctx context.Context, data mat.Matrix, cfg ProjectionConfig) (*Projection, error) {
	return decompose(ctx, data, cfg, false)
}

func decompose(ctx context.Context, data mat.Matrix, cfg ProjectionConfig, centred bool) (*Projection, error) {
	rows, err := points.Read("mds", data, 0)
	if err = errors.Join(err, check.Setting("mds: Dimensions", cfg.Dimensions), check.Setting("mds: Tolerance", cfg.Tolerance)); err != nil {
		return nil, err
	}
	p := &Projection{workers: cfg.Workers}
	if centred {
		p.mean = rows.Mean()
	}
	// Solve on the shorter side: for AᵀA if A is tall, and for AAᵀ if it is wide.
	cols, wide := rows.T(), rows.Len < rows.Dims
	forward := func(y, x kernel.Matrix) error { return p.mul(ctx, y, rows, x) }
	back := func(y, x kernel.Matrix) error { return p.mulBack(ctx, y, cols, x) }
	first, second := forward, back
	if wide {
		first, second = back, forward
	}
	size, between := min(rows.Len, rows.Dims), kernel.NewMatrix(max(rows.Len, rows.Dims), eigen.Block)
	solution, err := eigen.Largest(ctx, eigen.Problem{
		Size: size, Want: min(cmp.Or(cfg.Dimensions, defaultDims), size), Tolerance: cmp.Or(cfg.Tolerance, defaultTolerance),
		Mul:  func(y, x kernel.Matrix) error { return cmp.Or(first(between, x), second(y, between)) },
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: cfg.Progress,
	})
	if err != nil {
		return nil, err
	}
	// Centring leaves rounding noise in proportion to the mean.
	noise := 1e-13 * floats.Norm(p.mean, 2) * math.Sqrt(float64(rows.Len))
	for _, value := range solution.Values {
		if math.Sqrt(value) > noise {
			p.values = append(p.values, math.Sqrt(value))
		}
	}
	if len(p.values) == 0 {
		p.values, p.axes = []float64{0}, mat.NewDense(rows.Dims, 1, nil)
		return p, nil
	}
	axes := solution.Vectors
	if wide { // These are the left vectors u, and v = Aᵀu / σ.
		axes = kernel.NewMatrix(rows.Dims, axes.Cols)
		if err := back(axes, solution.Vectors); err != nil {
			return nil, err
		}
		for i := range axes.Rows {
			floats.Div(axes.Row(i)[:len(p.values)], p.values)
		}
	}
	p.axes = points.Export(axes.ColRange(0, len(p.values)))
	return p, nil
}

// mul sets y to the rows, less the mean, times x.
func (p *Projection) mul(ctx context.Context, y kernel.Matrix, rows points.Set, x kernel.Matrix) error {
	err := rows.Mul(ctx, p.workers, y, x)
	if p.mean != nil {
		shift := kernel.NewMatrix(1, x.Cols)
		kernel.MulAdd(shift, kernel.Matrix{Data: p.mean, Rows: 1, Cols: len(p.mean), ColStep: 1}, x)
		subtract(y, shift.Data)
	}
	return err
}

// mulBack is mul for the transpose, given as cols.
func (p *Projection) mulBack(ctx context.Context, y kernel.Matrix, cols points.Set, x kernel.Matrix) error {
	if p.mean != nil { // Centring the columns of x does the same as centring those of the data.
		x = points.Padded(x)
		centre(x)
	}
	return cols.Mul(ctx, p.workers, y, x)
}

// Project returns the coordinates of data's rows along the axes.
func (p *Projection) Project(ctx context.Context, data mat.Matrix) (*mat.Dense, error) {
	features, dims := p.axes.Dims()
	rows, err := points.Read("mds", data, features)
	if err != nil {
		return nil, err
	}
	axes := points.View(p.axes)
	if dims%kernel.Panel != 0 {
		axes = points.Padded(axes)
	}
	projected := kernel.NewMatrix(rows.Len, axes.Cols)
	if err := p.mul(ctx, projected, rows, axes); err != nil {
		return nil, err
	}
	for i := range rows.Len { // Close the gaps that whole panels left.
		copy(projected.Data[i*dims:], projected.Row(i)[:dims])
	}
	return mat.NewDense(rows.Len, dims, projected.Data[:rows.Len*dims]), nil
}

// Dims returns the number of columns that the projection takes, and that it gives.
func (p *Projection) Dims() (in, out int) { return p.axes.Dims() }

// Axes returns a copy of the axes, which are its columns and have length 1.
func (p *Projection) Axes() *mat.Dense { return mat.DenseCopyOf(p.axes) }

// SingularValues returns the singular value of each axis, from the largest down.
// After [PCA] on n points, the variance along an axis is its square over n − 1.
func (p *Projection) SingularValues() []float64 { return slices.Clone(p.values) }
