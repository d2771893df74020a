package boost_test

import (
	"context"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank/boost"
	"github.com/svcmine/svcmine/sparse"
)

const perQuery = 7

// planted makes queries whose one relevant row, which stands first, is the only
// one whose first two features have the same sign. The third is noise.
func planted(seed uint64, queries int) boost.Data {
	rng, features := random.New(seed), mat.NewDense(queries*perQuery, 3, nil)
	data := boost.Data{Features: features}
	for i := range queries * perQuery {
		x, grade := rng.NormFloat64(), float64(1-min(i%perQuery, 1))
		features.SetRow(i, []float64{x, math.Copysign(rng.NormFloat64(), x*(grade-0.5)), rng.Float64()})
		data.Grades, data.Queries = append(data.Grades, grade), append(data.Queries, i/perQuery)
	}
	return data
}

// accuracy returns the share of the queries whose relevant row alone scores highest.
func accuracy(t *testing.T, m *boost.Model, data boost.Data) float64 {
	scores, err := m.Predict(t.Context(), data.Features)
	require.NoError(t, err)
	right := 0.0
	for query := range slices.Chunk(scores, perQuery) {
		if query[0] > floats.Max(query[1:]) {
			right++
		}
	}
	return right * perQuery / float64(len(scores))
}

// Relevant rows come first, so the order given is perfect before any tree.
func TestLearnsAnInteraction(t *testing.T) {
	var done, total int
	m, err := boost.Fit(t.Context(), planted(1, 300), boost.Config{Progress: func(d, n int) {
		require.Greater(t, d, done)
		done, total = d, n
	}})
	require.NoError(t, err)
	require.Greater(t, accuracy(t, m, planted(2, 200)), 0.9)
	require.Equal(t, []int{500, 500}, []int{done, total})
}

func TestLearnsFromOneLongQuery(t *testing.T) {
	data := planted(1, 300)
	data.Queries = nil
	m, err := boost.Fit(t.Context(), data, boost.Config{Trees: 30, Rate: 1, L2: 0.01})
	require.NoError(t, err)
	require.Equal(t, 30, m.Trees())
	require.Greater(t, accuracy(t, m, planted(2, 200)), 0.8)
}

func TestKeepsNoTreeWhenTheOffsetsAreRight(t *testing.T) {
	data := planted(1, 50)
	data.Offsets = data.Grades
	m, err := boost.Fit(t.Context(), data, boost.Config{})
	require.NoError(t, err)
	require.Zero(t, m.Trees())
	scores, err := m.Predict(t.Context(), mat.NewDense(1, 3, nil))
	require.NoError(t, err)
	require.Equal(t, []float64{0}, scores)
}

// Each query is a tied pair, so every row pulls by half the NDCG that a swap
// changes, with half that curvature. Newton's step is their ratio, 2.
func TestFirstTreeWorkedExample(t *testing.T) {
	data, features := boost.Data{}, []float64{}
	for query := range 40 {
		features, data.Grades, data.Queries = append(features, 0, 1), append(data.Grades, 0, 1), append(data.Queries, query, query)
	}
	data.Features = mat.NewDense(len(features), 1, features)
	m, err := boost.Fit(t.Context(), data, boost.Config{Trees: 1, Depth: 1, Rate: 0.25, L2: 1e-9, Validation: new(0.0)})
	require.NoError(t, err)
	scores, err := m.Predict(t.Context(), mat.NewDense(2, 1, []float64{0, 1}))
	require.NoError(t, err)
	require.InDeltaSlice(t, []float64{-0.5, 0.5}, scores, 1e-6)
}

func TestRowsScoreAloneAsTogether(t *testing.T) {
	m, err := boost.Fit(t.Context(), planted(1, 40), boost.Config{Trees: 20, Depth: 6, Validation: new(0.0)})
	require.NoError(t, err)
	rows, err := sparse.From(planted(2, 3).Features)
	require.NoError(t, err)
	together, err := m.Predict(t.Context(), rows)
	require.NoError(t, err)
	require.Len(t, together, rows.Rows())
	for i, want := range together {
		alone, err := m.Predict(t.Context(), rows.Select([]int{i}))
		require.NoError(t, err)
		require.Equal(t, []float64{want}, alone)
	}
	_, err = m.Predict(t.Context(), mat.NewDense(1, 2, nil))
	require.ErrorIs(t, err, fault.ErrShape)
	_, err = m.Predict(t.Context(), mat.NewDense(1, 3, []float64{0, math.NaN(), 0}))
	require.ErrorIs(t, err, fault.ErrValue)
}

func TestBadSettings(t *testing.T) {
	for _, cfg := range []boost.Config{{Trees: -1}, {Depth: 7}, {Rate: math.NaN()}, {L2: -1}, {Validation: new(1.0)}} {
		_, err := boost.Fit(t.Context(), planted(1, 5), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := boost.Fit(t.Context(), planted(1, 5), boost.Config{Rate: 1e300})
	require.ErrorIs(t, err, fault.ErrDiverged)
}

func TestContract(t *testing.T) {
	two := mat.NewDense(2, 1, []float64{1, 2})
	suite := contract.Suite[boost.Data, *boost.Model, []float64]{
		Name: "boost",
		Data: func() boost.Data { return planted(1, 10) },
		Fit: func(ctx context.Context, data boost.Data, workers int) (*boost.Model, error) {
			return boost.Fit(ctx, data, boost.Config{Trees: 6, Depth: 3, Rate: 0.5, L2: 1, Validation: new(0.0), Seed: 7, Workers: workers})
		},
		Read: boost.Read,
		Load: boost.Load,
		Answer: func(ctx context.Context, m *boost.Model) ([]float64, error) {
			return m.Predict(ctx, planted(2, 2).Features)
		},
		Bad: []contract.Bad[boost.Data]{
			{Name: "equal grades", Data: boost.Data{Features: two, Grades: []float64{1, 1}}, Kind: fault.ErrEmpty},
			{Name: "pairs across queries", Data: boost.Data{Features: two, Grades: []float64{0, 1}, Queries: []int{1, 2}}, Kind: fault.ErrEmpty},
			{Name: "too few grades", Data: boost.Data{Features: two, Grades: []float64{1}}, Kind: fault.ErrShape},
			{Name: "a negative grade", Data: boost.Data{Features: two, Grades: []float64{1, -1}}, Kind: fault.ErrValue},
		},
	}
	for _, bad := range contract.BadMatrices(two) {
		suite.Bad = append(suite.Bad, contract.Bad[boost.Data]{Name: bad.Name, Data: boost.Data{Features: bad.Data, Grades: []float64{0, 1}}, Kind: bad.Kind})
	}
	suite.Run(t)
}
