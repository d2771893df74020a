package cluster_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/sparse"
)

var methods = cluster.Methods()

func fit(t *testing.T, data mat.Matrix, k int, cfg cluster.Config) *cluster.Model {
	t.Helper()
	m, err := cluster.Fit(t.Context(), data, k, cfg)
	require.NoError(t, err)
	return m
}

func line(values ...float64) *mat.Dense { return mat.NewDense(len(values), 1, values) }

func TestRecoversPlantedClusters(t *testing.T) {
	dense, want := planted.Blobs(660, 9, 11, 0.05)
	rows, err := sparse.From(dense)
	require.NoError(t, err)
	var far mat.Dense
	far.Apply(func(_, _ int, v float64) float64 { return v + 1e9 }, dense)
	for _, method := range methods {
		require.Equal(t, want, fit(t, &far, 11, cluster.Config{Method: method}).Labels())
		require.Equal(t, want, fit(t, rows, 11, cluster.Config{Method: method}).Labels())
		require.Equal(t, want, fit(t, dense, 11, cluster.Config{Method: method, Spherical: true}).Labels())
	}
}

func TestConsensusFromSamples(t *testing.T) {
	data, want := planted.Blobs(4200, 9, 7, 0.05)
	require.Equal(t, want, fit(t, data, 7, cluster.Config{Method: cluster.Consensus, Restarts: 5}).Labels())
}

func TestConsensusOfVeryManyClustersIsKMeans(t *testing.T) {
	data, _ := planted.Blobs(600, 2, 3, 1)
	want := fit(t, data, 501, cluster.Config{Restarts: 5}).Labels()
	require.Equal(t, want, fit(t, data, 501, cluster.Config{Method: cluster.Consensus}).Labels())
}

// The bounds that spare k-means its measurements must not change where it ends.
func TestKMeansEndsAtAFixedPoint(t *testing.T) {
	data, _ := planted.Blobs(1500, 4, 6, 1)
	m := fit(t, data, 10, cluster.Config{Restarts: 1})
	centres, sums, sizes, cost := m.Centers(), mat.NewDense(10, 4, nil), m.Sizes(), 0.0
	for i, label := range m.Labels() {
		distances := make([]float64, 10)
		for c := range distances {
			distances[c] = floats.Distance(data.RawRowView(i), centres.RawRowView(c), 2)
		}
		require.Equal(t, floats.MinIdx(distances), label)
		floats.AddScaled(sums.RawRowView(label), 1/float64(sizes[label]), data.RawRowView(i))
		cost += distances[label] * distances[label]
	}
	require.True(t, mat.EqualApprox(sums, centres, 1e-10))
	require.InEpsilon(t, cost, m.Cost(), 1e-10)
}

func TestNoSwapImprovesKMedoids(t *testing.T) {
	data, _ := planted.Blobs(70, 2, 3, 1)
	cost := func(medoids []int) (sum float64) {
		for i := range 70 {
			least := math.Inf(1)
			for _, medoid := range medoids {
				least = min(least, floats.Distance(data.RawRowView(i), data.RawRowView(medoid), 2))
			}
			sum += least
		}
		return sum
	}
	for _, k := range []int{1, 5} {
		m := fit(t, data, k, cluster.Config{Method: cluster.KMedoids, Restarts: 1})
		require.InEpsilon(t, cost(m.Medoids()), m.Cost(), 1e-10)
		for swap := range k * 70 {
			medoids := m.Medoids()
			medoids[swap%k] = swap / k
			require.GreaterOrEqual(t, cost(medoids), m.Cost()-1e-9)
		}
	}
}

func TestFewerPointsThanClusters(t *testing.T) {
	for _, method := range []cluster.Method{cluster.KMeans, cluster.Consensus} {
		for _, v := range []float64{2, 0.1} {
			m := fit(t, mat.NewDense(6, 2, slices.Repeat([]float64{v}, 12)), 3, cluster.Config{Method: method})
			require.Equal(t, []int{6}, m.Sizes())
			require.InDelta(t, 0, m.Cost(), 1e-30)
			require.InDeltaSlice(t, []float64{v, v}, m.Centers().RawMatrix().Data, 1e-15)
		}
		require.Equal(t, []int{3, 2}, fit(t, line(0.1, 0.1, 0.1, 9, 9), 4, cluster.Config{Method: method}).Sizes())
	}
	for _, k := range []int{5, 0} {
		_, err := cluster.Fit(t.Context(), line(1, 2), k, cluster.Config{})
		require.ErrorIs(t, err, fault.ErrConfig)
		require.ErrorContains(t, err, fmt.Sprintf("k is %d; it must be from 1 to the number of points, 2", k))
	}
}

func TestEveryPointCanBeItsOwnCluster(t *testing.T) {
	data, _ := planted.Blobs(110, 3, 110, 0)
	for _, method := range methods {
		require.Equal(t, 110, fit(t, data, 110, cluster.Config{Method: method, Restarts: 2}).K())
	}
}

func TestMedoidsAmongCopies(t *testing.T) {
	for seed := range uint64(50) {
		data, cfg := line(0, 0, 0, 9, 9), cluster.Config{Method: cluster.KMedoids, Seed: seed + 1}
		two, three := fit(t, data, 2, cfg), fit(t, data, 3, cfg)
		require.Equal(t, []int{0, 0, 0, 1, 1}, two.Labels())
		require.Zero(t, two.Cost())
		require.Len(t, three.Medoids(), 3)
		for c, medoid := range three.Medoids() {
			require.Equal(t, c, three.Labels()[medoid])
		}
	}
}

func TestCLARAAnswersForAllThePoints(t *testing.T) {
	values := make([]float64, 300)
	for i := range values {
		values[i] = float64(i/100*100) + float64(i%100)/100
	}
	m, cost := fit(t, line(values...), 3, cluster.Config{Method: cluster.CLARA, SampleSize: 40}), 0.0
	for i, c := range m.Labels() {
		require.Equal(t, i/100, m.Medoids()[c]/100)
		cost += math.Abs(values[i] - values[m.Medoids()[c]])
	}
	require.InEpsilon(t, cost, m.Cost(), 1e-10)
}

func TestARowOfZerosHasNoDirection(t *testing.T) {
	data := mat.NewDense(4, 2, []float64{0, 0, 5, 0, 1, 0, 0, 2})
	m := fit(t, data, 2, cluster.Config{Method: cluster.KMedoids, Spherical: true})
	require.Equal(t, []int{cluster.Unassigned, 0, 0, 1}, m.Labels())
	require.Equal(t, 3, m.Medoids()[1])
	places, err := m.Assign(t.Context(), data.Slice(0, 1, 0, 2))
	require.NoError(t, err)
	require.Equal(t, []cluster.Assignment{{Cluster: cluster.Unassigned}}, places)
	_, err = cluster.Choose(t.Context(), line(0, 0), cluster.Config{Spherical: true})
	require.ErrorIs(t, err, fault.ErrEmpty)
}

func TestChooseFindsThePlantedNumber(t *testing.T) {
	for _, k := range []int{2, 3, 4, 5, 6, 7, 13} {
		data, _ := planted.Blobs(20*k, 30, k, 0.3)
		m, err := cluster.Choose(t.Context(), data, cluster.Config{})
		require.NoError(t, err)
		require.Equal(t, k, m.K())
	}
	pair, _ := planted.Blobs(900, 2, 2, 0.3)
	m, err := cluster.Choose(t.Context(), pair, cluster.Config{})
	require.NoError(t, err)
	require.Equal(t, 2, m.K(), "clear clusters hold, however few")
	for _, data := range []mat.Matrix{line(1), line(1, 2), line(3, 3, 3, 3, 3)} {
		m, err := cluster.Choose(t.Context(), data, cluster.Config{})
		require.NoError(t, err)
		require.Equal(t, 1, m.K())
	}
}

func TestRefusesBadSettings(t *testing.T) {
	for _, cfg := range []cluster.Config{{Method: "pam"}, {Restarts: -1}, {SampleSize: 1}} {
		_, err := cluster.Fit(t.Context(), line(1, 2), 2, cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := cluster.Fit(t.Context(), line(1, 2), 2, cluster.Config{Restarts: math.MaxInt})
	require.ErrorIs(t, err, fault.ErrLimit)
}

type answer struct {
	Sizes, Medoids []int
	Cost           float64
	Places         []cluster.Assignment
}

func suite(method cluster.Method) contract.Suite[mat.Matrix, *cluster.Model, answer] {
	blobs := func(n int) mat.Matrix {
		data, _ := planted.Blobs(n, 3, 4, 0.5)
		return data
	}
	return contract.Suite[mat.Matrix, *cluster.Model, answer]{
		Name: string(method), Data: func() mat.Matrix { return blobs(600) }, Read: cluster.Read, Load: cluster.Load,
		Fit: func(ctx context.Context, data mat.Matrix, workers int) (*cluster.Model, error) {
			return cluster.Fit(ctx, data, 4, cluster.Config{Method: method, Spherical: true, Restarts: 2, Seed: 5, Workers: workers})
		},
		Answer: func(ctx context.Context, m *cluster.Model) (answer, error) {
			places, err := m.Assign(ctx, blobs(4))
			return answer{m.Sizes(), m.Medoids(), m.Cost(), places}, err
		},
		Bad: contract.BadMatrices(blobs(9)),
	}
}

func TestContract(t *testing.T) {
	for _, method := range methods {
		t.Run(string(method), suite(method).Run)
	}
}
