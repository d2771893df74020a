package fm_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/fm"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/sparse"
)

var solvers = []fm.Solver{fm.SGD, fm.ALS, fm.MCMC}

// ratings draws rows of one user and one item, side of each. The target is 3,
// plus a product of planted factors with variance 1, plus noise of 0.3.
func ratings(seed uint64, side, n int) fm.Data {
	planted, rng := random.New(0), random.New(seed)
	factors := mat.NewDense(2*side, 2, nil)
	factors.Apply(func(_, _ int, _ float64) float64 { return planted.NormFloat64() * math.Pow(2, -0.25) }, factors)
	var data fm.Data
	var b sparse.Builder
	for range n {
		user, item := rng.IntN(side), side+rng.IntN(side)
		b.Add(user, 1)
		b.Add(item, 1)
		b.EndRow()
		data.Targets = append(data.Targets, 3+mat.Dot(factors.RowView(user), factors.RowView(item))+0.3*rng.NormFloat64())
		data.Queries = append(data.Queries, user)
	}
	data.Features, _ = b.Matrix(2 * side)
	return data
}

func classes(data fm.Data) fm.Data {
	for i, y := range data.Targets {
		if data.Targets[i] = 0; y > 3 {
			data.Targets[i] = 1
		}
	}
	return data
}

func fit(t *testing.T, data fm.Data, cfg fm.Config) *fm.Model {
	t.Helper()
	model, err := fm.Fit(t.Context(), data, cfg)
	require.NoError(t, err)
	return model
}

func predict(t *testing.T, model *fm.Model, x mat.Matrix) []float64 {
	t.Helper()
	predictions, err := model.Predict(t.Context(), x)
	require.NoError(t, err)
	return predictions
}

func rmse(t *testing.T, model *fm.Model, data fm.Data) float64 {
	return floats.Distance(predict(t, model, data.Features), data.Targets, 2) / math.Sqrt(float64(len(data.Targets)))
}

func TestPlantedFactorsAreFound(t *testing.T) {
	for _, solver := range solvers {
		regression := rmse(t, fit(t, ratings(1, 60, 3000), fm.Config{Solver: solver}), ratings(2, 60, 1000))
		brier := rmse(t, fit(t, classes(ratings(1, 60, 3000)), fm.Config{Solver: solver, Task: fm.Classification}), classes(ratings(2, 60, 1000)))
		t.Log(solver, regression, brier)
		require.Less(t, regression, 0.38) // The noise is 0.3, and the mean has 1.04.
		require.Less(t, brier, 0.41)      // A coin has 0.5.
	}
}

func TestRankingOrdersHeldOutPairs(t *testing.T) {
	held := ratings(2, 60, 1000)
	model := fit(t, ratings(1, 60, 3000), fm.Config{Task: fm.Ranking, Validation: &held})
	scores := predict(t, model, held.Features)
	var right, all float64
	for i, high := range held.Targets {
		for j, low := range held.Targets {
			if held.Queries[i] == held.Queries[j] && high > low {
				if all++; scores[i] > scores[j] {
					right++
				}
			}
		}
	}
	require.Greater(t, right/all, 0.78)
	require.Less(t, slices.Min(model.Losses()), 0.45)
}

func TestPredictionIsTheDoubleSum(t *testing.T) {
	rng := random.New(1)
	x := mat.NewDense(30, 9, nil)
	x.Apply(func(_, j int, _ float64) float64 { return float64(rng.IntN(3)*(j+1)) * rng.NormFloat64() }, x)
	for _, factors := range []int{1, 8, 20, 60} {
		model := fit(t, fm.Data{Features: x, Targets: mat.Col(nil, 4, x)}, fm.Config{Factors: factors, Epochs: 2, Spread: 0.5})
		for i, got := range predict(t, model, x) {
			require.InDelta(t, fm.DoubleSum(model, x.RawRowView(i)), got, 1e-4)
		}
	}
}

func TestCandidatesMatchWholeRows(t *testing.T) {
	context := mat.NewDense(1, 8, []float64{0.5, 0, 2, 0, 0, 0, 0, 0})
	items := mat.NewDense(3, 8, []float64{0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0.3, 0.7, 0, 0, 0, 0, 0, 0, 0, 0, 0})
	var whole mat.Dense
	whole.Apply(func(_, j int, v float64) float64 { return v + context.At(0, j) }, items)
	for _, solver := range solvers {
		model := fit(t, classes(ratings(1, 4, 200)), fm.Config{Solver: solver, Task: fm.Classification})
		candidates, err := model.Candidates(items)
		require.NoError(t, err)
		got, err := candidates.Predict(context)
		require.NoError(t, err)
		require.InDeltaSlice(t, predict(t, model, &whole), got, 1e-5)

		_, err = candidates.Predict(items)
		require.ErrorIs(t, err, fault.ErrShape)
		_, err = candidates.Predict(items.Slice(0, 1, 0, 8))
		require.ErrorContains(t, err, "both use column 4")
	}
}

func TestEarlyStoppingReturnsTheBestEpoch(t *testing.T) {
	held := ratings(2, 30, 300)
	for _, solver := range solvers {
		model := fit(t, ratings(1, 30, 300), fm.Config{Solver: solver, Epochs: 200, Lambda: new(0.0), Validation: &held, Patience: 3})
		losses := model.Losses()
		want := len(losses) - 1 - 3
		if solver == fm.MCMC {
			want = 199
		} else {
			require.Equal(t, want, floats.MinIdx(losses))
		}
		require.InEpsilon(t, losses[want], rmse(t, model, held), 1e-5)
	}
}

func TestRawFeaturesNeverGiveNaN(t *testing.T) {
	x, targets := mat.NewDense(20, 5, nil), make([]float64, 20)
	for i := range targets {
		x.SetRow(i, []float64{float64(i % 2), float64(1 - i%2), float64(i / 10), float64(1 - i/10), math.Pow(10, 3+float64(i)*6/19)})
		targets[i] = 5000*x.At(i, 0) + x.At(i, 4)/1e6
	}
	data := fm.Data{Features: x, Targets: targets}
	require.Less(t, rmse(t, fit(t, data, fm.Config{}), data), 400.0) // The mean has 2,500.
	require.Less(t, rmse(t, fit(t, data, fm.Config{Rate: 100}), data), math.Inf(1))
	for _, cfg := range []fm.Config{{Rate: 1e30}, {Solver: fm.ALS, Spread: 1e30}, {Solver: fm.MCMC, Spread: 1e30}} {
		_, err := fm.Fit(t.Context(), data, cfg)
		require.ErrorIs(t, err, fault.ErrDiverged)
		require.ErrorContains(t, err, "lower Rate")
	}
	_, err := fit(t, data, fm.Config{}).Predict(t.Context(), mat.NewDense(1, 5, []float64{1e30, 1e30, 1e30, 0, 0}))
	require.ErrorContains(t, err, "overflows")
}

func TestRefusals(t *testing.T) {
	narrow := ratings(1, 2, 9)
	for _, c := range []struct {
		cfg  fm.Config
		kind error
	}{
		{fm.Config{Factors: -1}, fault.ErrConfig},
		{fm.Config{Solver: 9}, fault.ErrConfig},
		{fm.Config{Task: fm.Ranking, Solver: fm.ALS}, fault.ErrConfig},
		{fm.Config{Groups: []int{0, 0, 0, 0, 0, 6}}, fault.ErrConfig},
		{fm.Config{Groups: []int{0}}, fault.ErrShape},
		{fm.Config{Validation: &narrow}, fault.ErrShape},
		{fm.Config{Factors: math.MaxInt}, fault.ErrLimit},
		{fm.Config{Task: fm.Classification}, fault.ErrValue},
	} {
		_, err := fm.Fit(t.Context(), ratings(1, 3, 9), c.cfg)
		require.ErrorIs(t, err, c.kind, "%+v", c.cfg)
	}
	_, err := fm.Fit(t.Context(), ratings(1, 3, 1), fm.Config{Task: fm.Ranking})
	require.ErrorContains(t, err, "no ordered pair")
	require.ErrorIs(t, fm.WriteData(io.Discard, fm.Data{}), fault.ErrEmpty)
	_, err = fm.LoadData("missing", 0)
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestDataRoundTrip(t *testing.T) {
	var file bytes.Buffer
	require.NoError(t, fm.WriteData(&file, ratings(1, 9, 5)))
	again, err := fm.ReadData(&file, 18)
	require.NoError(t, err)
	require.Equal(t, ratings(1, 9, 5), again)
}

func suite(name string, cfg fm.Config) contract.Suite[fm.Data, *fm.Model, []float64] {
	good, one := ratings(1, 3, 9), mat.NewDense(1, 1, []float64{1e40})
	bad := []contract.Bad[fm.Data]{
		{Name: "too few targets", Data: fm.Data{Features: good.Features}, Kind: fault.ErrShape},
		{Name: "a huge target", Data: fm.Data{Features: one, Targets: []float64{1e40}}, Kind: fault.ErrValue},
	}
	for _, b := range contract.BadMatrices(good.Features) {
		bad = append(bad, contract.Bad[fm.Data]{Name: b.Name, Data: fm.Data{Features: b.Data, Targets: good.Targets}, Kind: b.Kind})
	}
	return contract.Suite[fm.Data, *fm.Model, []float64]{
		Name: name, Read: fm.Read, Load: fm.Load, Bad: bad,
		Data: func() fm.Data { return classes(ratings(1, 3, 5000)) },
		Fit: func(ctx context.Context, data fm.Data, workers int) (*fm.Model, error) {
			cfg := cfg
			cfg.Factors, cfg.Epochs, cfg.Seed, cfg.Workers = 3, 5, 7, workers
			return fm.Fit(ctx, data, cfg)
		},
		Answer: func(ctx context.Context, m *fm.Model) ([]float64, error) {
			m.Parameters()
			return m.Predict(ctx, good.Features)
		},
	}
}

func TestContract(t *testing.T) {
	for name, cfg := range map[string]fm.Config{
		"sgd":  {Task: fm.Ranking},
		"als":  {Solver: fm.ALS},
		"mcmc": {Solver: fm.MCMC, Task: fm.Classification, Samples: 2, Groups: []int{0, 0, 0, 1, 1, 1}},
	} {
		t.Run(name, suite(name, cfg).Run)
	}
}

func BenchmarkFit(b *testing.B) {
	data := ratings(1, 1300, 100_000)
	for _, solver := range solvers {
		for _, factors := range []int{8, 64} {
			b.Run(fmt.Sprintf("solver=%d/factors=%d", solver, factors), func(b *testing.B) {
				for b.Loop() {
					_, err := fm.Fit(b.Context(), data, fm.Config{Solver: solver, Factors: factors, Epochs: 10, Workers: 1})
					require.NoError(b, err)
				}
			})
		}
	}
}
