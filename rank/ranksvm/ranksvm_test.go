package ranksvm_test

import (
	"bytes"
	"cmp"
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
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank/ranksvm"
)

// planted grades rows by a noisy linear function with weights of both signs, in interleaved queries.
func planted(seed uint64, rows, cols, queries int) ranksvm.Data {
	rng := random.New(seed)
	x := mat.NewDense(rows, cols, nil)
	data := ranksvm.Data{Features: x}
	for i := range rows {
		grade := rng.NormFloat64()
		for j := range cols {
			x.Set(i, j, float64(rng.IntN(4))*rng.Float64())
			grade += x.At(i, j) * float64(1-j%3)
		}
		data.Grades, data.Queries = append(data.Grades, math.Round(grade)), append(data.Queries, rng.IntN(queries))
	}
	return data
}

// listed computes the objective and its gradient from every pair.
func listed(data ranksvm.Data, cfg ranksvm.Config, w []float64) (objective float64, gradient []float64, pairs int64) {
	byQuery := map[int][][]float64{}
	for i, high := range data.Grades {
		for j, low := range data.Grades {
			if q := data.Queries[i]; q == data.Queries[j] && high > low {
				difference := mat.Row(nil, i, data.Features)
				floats.Sub(difference, mat.Row(nil, j, data.Features))
				byQuery[q], pairs = append(byQuery[q], difference), pairs+1
			}
		}
	}
	objective, gradient = floats.Dot(w, w)/2, slices.Clone(w)
	for _, differences := range byQuery {
		cost := cfg.C * min(1, float64(cmp.Or(cfg.MaxPairs, math.MaxInt32))/float64(len(differences)))
		for _, difference := range differences {
			gap := max(0, 1-floats.Dot(w, difference))
			objective += cost * gap * gap
			floats.AddScaled(gradient, -2*cost*gap, difference)
		}
	}
	return objective, gradient, pairs
}

func TestOptimumOfListedPairs(t *testing.T) {
	for seed := range uint64(40) {
		features := 7
		if seed >= 34 {
			features = 150 // Many features take another preconditioner.
		}
		data := planted(seed, 60, features, 1+int(seed%5))
		cfg := ranksvm.Config{C: math.Pow(10, float64(seed%3)-2), NonNegative: seed%2 == 0, MaxPairs: int(seed%7) * 20, Tolerance: 1e-9}
		model, err := ranksvm.Fit(t.Context(), data, cfg)
		require.NoError(t, err)
		require.True(t, model.Converged())
		objective, gradient, pairs := listed(data, cfg, model.Weights())
		require.Equal(t, pairs, model.Pairs())
		require.InEpsilon(t, objective, model.Objective(), 1e-9)
		for j, w := range model.Weights() {
			if cfg.NonNegative && w <= 0 {
				require.Zero(t, w)
				require.Greater(t, gradient[j], -1e-3)
			} else {
				require.InDelta(t, 0, gradient[j], 1e-3, "seed %d", seed)
			}
		}
	}
}

func TestUnitsDoNotSlowTheFit(t *testing.T) {
	data := planted(1, 200, 6, 4)
	x := data.Features.(*mat.Dense)
	x.Apply(func(_, j int, v float64) float64 { return (v + 100) * math.Pow(100, float64(j)) }, x)
	model, err := ranksvm.Fit(t.Context(), data, ranksvm.Config{Iterations: 20})
	require.NoError(t, err)
	require.True(t, model.Converged())
	plain, err := ranksvm.Fit(t.Context(), planted(1, 200, 6, 4), ranksvm.Config{})
	require.NoError(t, err)
	require.InEpsilon(t, plain.Objective(), model.Objective(), 0.01)
}

func TestCopiedFeaturesShareTheirWeight(t *testing.T) {
	for _, unit := range []float64{1, 1e4, 1e8} {
		data := planted(1, 200, 3, 4)
		x := data.Features.(*mat.Dense)
		x.Scale(unit, x)
		cfg := ranksvm.Config{C: 2, Tolerance: 1e-8}
		single, err := ranksvm.Fit(t.Context(), data, cfg)
		require.NoError(t, err)

		// Two halves of a weight cost half its penalty, as does twice the C.
		var twice mat.Dense
		twice.Augment(x, x)
		data.Features, cfg.C = &twice, 1
		double, err := ranksvm.Fit(t.Context(), data, cfg)
		require.NoError(t, err)
		for j, w := range double.Weights() {
			require.InDelta(t, unit*single.Weights()[j%3]/2, unit*w, 1e-4, "unit %g", unit)
		}
	}
}

func TestOnlyOrderedPairsWithinAQueryCount(t *testing.T) {
	x := mat.NewDense(6, 1, []float64{9, 8, 7, -5, 1, 0})
	grades, queries := []float64{1, 1, 1, 3, 2, 0}, []int{1, 1, 1, 2, 3, 3}
	model, err := ranksvm.Fit(t.Context(), ranksvm.Data{Features: x, Grades: grades, Queries: queries}, ranksvm.Config{})
	require.NoError(t, err)
	require.EqualValues(t, 1, model.Pairs())
	require.InDelta(t, 2.0/3, model.Weights()[0], 1e-9) // The minimum of w²/2 + (1 − w)².
	require.InDelta(t, 1.0/3, model.Objective(), 1e-9)

	_, err = ranksvm.Fit(t.Context(), ranksvm.Data{Features: x.Slice(0, 4, 0, 1), Grades: grades[:4], Queries: queries[:4]}, ranksvm.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	require.ErrorContains(t, err, "no ordered pair")
}

func TestOneLargeQuery(t *testing.T) {
	data := planted(1, 25000, 4, 1)
	data.Queries = nil
	one, err := ranksvm.Fit(t.Context(), data, ranksvm.Config{Workers: 1})
	require.NoError(t, err)
	require.Greater(t, one.Pairs(), int64(2e8))
	require.InDelta(t, -1, one.Weights()[2]/one.Weights()[0], 0.05)
	four, err := ranksvm.Fit(t.Context(), data, ranksvm.Config{Workers: 4})
	require.NoError(t, err)
	require.Equal(t, one, four)
}

func TestRefusals(t *testing.T) {
	_, err := ranksvm.Fit(t.Context(), planted(1, 9, 2, 1), ranksvm.Config{C: -1})
	require.ErrorIs(t, err, fault.ErrConfig)
	model, err := ranksvm.Fit(t.Context(), planted(1, 9, 2, 1), ranksvm.Config{})
	require.NoError(t, err)
	_, err = model.Predict(t.Context(), mat.NewDense(1, 3, nil))
	require.ErrorIs(t, err, fault.ErrShape)
	require.ErrorIs(t, ranksvm.WriteData(io.Discard, ranksvm.Data{}), fault.ErrEmpty)
	_, err = ranksvm.LoadData("missing", 0)
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestDataRoundTrip(t *testing.T) {
	data := planted(1, 20, 4, 3)
	var file bytes.Buffer
	require.NoError(t, ranksvm.WriteData(&file, data))
	again, err := ranksvm.ReadData(&file, 4)
	require.NoError(t, err)
	require.True(t, mat.Equal(data.Features, again.Features))
	require.Equal(t, data.Grades, again.Grades)
	require.Equal(t, data.Queries, again.Queries)
}

func suite() contract.Suite[ranksvm.Data, *ranksvm.Model, []float64] {
	good, pair := planted(1, 40, 5, 3), mat.NewDense(2, 1, []float64{1e200, 0})
	bad := []contract.Bad[ranksvm.Data]{
		{Name: "too few grades", Data: ranksvm.Data{Features: pair, Grades: []float64{1}}, Kind: fault.ErrShape},
		{Name: "too few queries", Data: ranksvm.Data{Features: pair, Grades: []float64{1, 0}, Queries: []int{1}}, Kind: fault.ErrShape},
		{Name: "a NaN grade", Data: ranksvm.Data{Features: pair, Grades: []float64{1, math.NaN()}}, Kind: fault.ErrValue},
		{Name: "overflow", Data: ranksvm.Data{Features: pair, Grades: []float64{1, 0}}, Kind: fault.ErrDiverged},
	}
	for _, b := range contract.BadMatrices(good.Features) {
		bad = append(bad, contract.Bad[ranksvm.Data]{Name: b.Name, Data: ranksvm.Data{Features: b.Data, Grades: good.Grades}, Kind: b.Kind})
	}
	return contract.Suite[ranksvm.Data, *ranksvm.Model, []float64]{
		Name: "ranksvm", Read: ranksvm.Read, Load: ranksvm.Load, Bad: bad,
		Data: func() ranksvm.Data { return planted(1, 40, 5, 3) },
		Fit: func(ctx context.Context, data ranksvm.Data, workers int) (*ranksvm.Model, error) {
			return ranksvm.Fit(ctx, data, ranksvm.Config{C: 0.1, NonNegative: true, Workers: workers})
		},
		Answer: func(ctx context.Context, m *ranksvm.Model) ([]float64, error) {
			return m.Predict(ctx, planted(2, 4, 5, 1).Features)
		},
	}
}

func TestContract(t *testing.T) { suite().Run(t) }

// letor joins the given parts of MQ2008, counted from 0 and around.
func letor(tb testing.TB, parts ...int) ranksvm.Data {
	var text []byte
	for _, part := range parts {
		file, err := os.ReadFile(dataset.Path(tb, "letor", fmt.Sprintf("S%d.txt", part%5+1)))
		require.NoError(tb, err)
		text = append(append(text, file...), '\n')
	}
	data, err := ranksvm.ReadData(bytes.NewReader(text), 0)
	require.NoError(tb, err)
	return data
}

func meanAveragePrecision(t *testing.T, model *ranksvm.Model, data ranksvm.Data) float64 {
	scores, err := model.Predict(t.Context(), data.Features)
	require.NoError(t, err)
	byQuery := map[int][]int{}
	for i, q := range data.Queries {
		byQuery[q] = append(byQuery[q], i)
	}
	var total float64
	for _, rows := range byQuery {
		slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
		var found, sum float64
		for place, i := range rows {
			if data.Grades[i] > 0 {
				found++
				sum += found / float64(place+1)
			}
		}
		total += sum / max(found, 1)
	}
	return total / float64(len(byQuery))
}

func TestLETOR(t *testing.T) {
	var mean float64
	for fold := range 5 {
		model, err := ranksvm.Fit(t.Context(), letor(t, fold, fold+1, fold+2), ranksvm.Config{})
		require.NoError(t, err)
		require.True(t, model.Converged())
		mean += meanAveragePrecision(t, model, letor(t, fold+4)) / 5
	}
	t.Logf("MAP %.4f", mean)
	require.GreaterOrEqual(t, mean, 0.46)
}

func BenchmarkFit(b *testing.B) {
	data := letor(b, 0, 1, 2)
	for b.Loop() {
		_, err := ranksvm.Fit(b.Context(), data, ranksvm.Config{Workers: 1})
		require.NoError(b, err)
	}
}
