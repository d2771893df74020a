package mds_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	full "gonum.org/v1/gonum/stat/mds"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/mds"
	"github.com/svcmine/svcmine/sparse"
)

// distances returns the L-norm distances among the rows of x.
func distances(x *mat.Dense, norm float64) *mat.SymDense {
	d := mat.NewSymDense(x.RawMatrix().Rows, nil)
	for i := range d.SymmetricDim() {
		for j := range i {
			d.SetSym(i, j, floats.Distance(x.RawRowView(i), x.RawRowView(j), norm))
		}
	}
	return d
}

func blobs(n, dims int) *mat.Dense {
	x, _ := planted.Blobs(n, dims, 5, 0.7)
	return x
}

func fit(t *testing.T, d mat.Matrix, cfg mds.Config) *mds.Model {
	t.Helper()
	m, err := mds.Fit(t.Context(), d, cfg)
	require.NoError(t, err)
	return m
}

// sameColumns compares got with the first columns of want, up to their signs.
func sameColumns(t *testing.T, want, got mat.Matrix) {
	t.Helper()
	_, cols := got.Dims()
	for j := range cols {
		a, b := mat.Col(nil, j, want), mat.Col(nil, j, got)
		floats.Scale(math.Copysign(1, floats.Dot(a, b)), a)
		require.InDeltaSlice(t, a, b, 1e-6, "column %d", j)
	}
}

func TestEqualsTheFullDecomposition(t *testing.T) {
	for _, norm := range []float64{2, 1} {
		d := distances(blobs(260, 30), norm)
		var want mat.Dense
		_, values := full.TorgersonScaling(&want, make([]float64, 260), d)
		for _, input := range []mat.Matrix{d, mat.DenseCopyOf(d)} {
			m := fit(t, input, mds.Config{Dimensions: 12})
			require.InEpsilonSlice(t, values[:12], m.Eigenvalues(), 1e-10)
			sameColumns(t, &want, m.Points())
			require.InEpsilon(t, floats.Sum(values[:12])/floats.Norm(values, 1), m.Share(), 0.05)
			require.Equal(t, mds.ReachedDimensions, m.Stop())
			require.Equal(t, norm == 1, m.NegativeShare() > 0)
		}
	}
}

func TestShareRule(t *testing.T) {
	d := distances(blobs(150, 30), 2)
	m := fit(t, d, mds.Config{})
	require.Equal(t, mds.ReachedShare, m.Stop())
	require.GreaterOrEqual(t, m.Share(), 0.8)
	capped := fit(t, d, mds.Config{Dimensions: len(m.Eigenvalues()) - 1, Share: 0.8})
	require.Less(t, capped.Share(), 0.8)
	require.Contains(t, capped.Stop().String(), "cap")
}

func TestOnlyPositiveEigenvaluesAreDimensions(t *testing.T) {
	m := fit(t, mat.NewSymDense(3, []float64{0, 1, 5, 1, 0, 1, 5, 1, 0}), mds.Config{Dimensions: 2})
	require.InDeltaSlice(t, []float64{12.5}, m.Eigenvalues(), 1e-9)
	require.InDelta(t, 3.5/16, m.NegativeShare(), 1e-9)
	for _, n := range []int{1, 4, 200} {
		require.Equal(t, mat.NewDense(n, 1, nil), fit(t, mat.NewSymDense(n, nil), mds.Config{}).Points())
	}
}

func TestLandmarksAndPlacingKeepEuclideanDistances(t *testing.T) {
	d := distances(blobs(90, 4), 2)
	m := fit(t, d, mds.Config{Dimensions: 10, Landmarks: 12})
	require.True(t, mat.EqualApprox(d, distances(m.Points(), 2), 1e-8))
	toLandmarks := mat.NewDense(90, 12, nil)
	toLandmarks.Apply(func(i, l int, _ float64) float64 { return d.At(i, m.Landmarks()[l]) }, toLandmarks)
	placed, err := m.Place(t.Context(), toLandmarks)
	require.NoError(t, err)
	require.True(t, mat.EqualApprox(m.Points(), placed, 1e-8))
	_, err = m.Place(t.Context(), d)
	require.ErrorIs(t, err, fault.ErrShape)
}

func TestStressEqualsItsDefinition(t *testing.T) {
	d := distances(blobs(40, 6), 2)
	m := fit(t, d, mds.Config{Dimensions: 2})
	var gaps mat.Dense
	gaps.Sub(d, distances(m.Points(), 2))
	stress, err := m.Stress(t.Context(), d)
	require.NoError(t, err)
	require.InDelta(t, mat.Norm(&gaps, 2)/mat.Norm(d, 2), stress, 1e-12)
}

func TestProjectionsEqualTheFullSVD(t *testing.T) {
	for _, x := range []*mat.Dense{blobs(300, 140), blobs(30, 70)} {
		rows, err := sparse.From(x)
		require.NoError(t, err)
		var centred mat.Dense
		n, _ := x.Dims()
		centred.Apply(func(_, j int, v float64) float64 { return v - mat.Sum(x.ColView(j))/float64(n) }, x)
		for seen, decompose := range map[*mat.Dense]func(context.Context, mat.Matrix, mds.ProjectionConfig) (*mds.Projection, error){x: mds.SVD, &centred: mds.PCA} {
			var svd mat.SVD
			var axes, want mat.Dense
			require.True(t, svd.Factorize(seen, mat.SVDThinV))
			svd.VTo(&axes)
			want.Mul(seen, &axes)
			for _, input := range []mat.Matrix{x, rows} {
				p, err := decompose(t.Context(), input, mds.ProjectionConfig{Dimensions: 9})
				require.NoError(t, err)
				require.InEpsilonSlice(t, svd.Values(nil)[:9], p.SingularValues(), 1e-10)
				got, err := p.Project(t.Context(), input)
				require.NoError(t, err)
				sameColumns(t, &want, got)
			}
		}
	}
}

func TestPCAOfOnePointRepeated(t *testing.T) {
	p, err := mds.PCA(t.Context(), mat.NewDense(3, 2, []float64{0.1, 1e9, 0.1, 1e9, 0.1, 1e9}), mds.ProjectionConfig{})
	require.NoError(t, err)
	require.Equal(t, []float64{0}, p.SingularValues())
}

func TestRefusesBadSettings(t *testing.T) {
	for _, cfg := range []mds.Config{{Dimensions: -1}, {Share: 2}, {Tolerance: math.NaN()}} {
		_, err := mds.Fit(t.Context(), mat.NewSymDense(2, nil), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
}

func smallDistances() mat.Matrix { return mat.DenseCopyOf(distances(blobs(12, 3), 1)) }

var scaling = contract.Suite[mat.Matrix, *mds.Model, []float64]{
	Name: "scaling", Data: smallDistances, Read: mds.Read, Load: mds.Load,
	Fit: func(ctx context.Context, d mat.Matrix, workers int) (*mds.Model, error) {
		return mds.Fit(ctx, d, mds.Config{Dimensions: 2, Seed: 3, Workers: workers})
	},
	Answer: func(ctx context.Context, m *mds.Model) ([]float64, error) {
		placed, err := m.Place(ctx, smallDistances())
		if err != nil {
			return nil, err
		}
		stress, err := m.Stress(ctx, smallDistances())
		return append(placed.RawMatrix().Data, stress, m.Share(), float64(m.Stop())), err
	},
	Bad: append(contract.BadCounts(smallDistances()), []contract.Bad[mat.Matrix]{
		{Name: "a matrix that is not square", Data: blobs(3, 2), Kind: fault.ErrShape},
		{Name: "asymmetry", Data: mat.NewDense(2, 2, []float64{0, 1, 2, 0}), Kind: fault.ErrValue},
		{Name: "similarities", Data: mat.NewSymDense(2, []float64{1, 0.5, 0.5, 1}), Kind: fault.ErrValue},
	}...),
}

var projection = contract.Suite[mat.Matrix, *mds.Projection, []float64]{
	Name: "projection", Data: func() mat.Matrix { return blobs(600, 5) }, Read: mds.ReadProjection, Load: mds.LoadProjection,
	Fit: func(ctx context.Context, x mat.Matrix, workers int) (*mds.Projection, error) {
		return mds.PCA(ctx, x, mds.ProjectionConfig{Dimensions: 3, Seed: 3, Workers: workers})
	},
	Answer: func(ctx context.Context, p *mds.Projection) ([]float64, error) {
		placed, err := p.Project(ctx, blobs(4, 5))
		if err != nil {
			return nil, err
		}
		return append(placed.RawMatrix().Data, p.SingularValues()...), nil
	},
	Bad: contract.BadMatrices(blobs(4, 5)),
}

func TestScalingContract(t *testing.T)    { scaling.Run(t) }
func TestProjectionContract(t *testing.T) { projection.Run(t) }
