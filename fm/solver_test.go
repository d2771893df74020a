package fm

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/internal/random"
)

// DoubleSum is the definition of the score.
func DoubleSum(m *Model, x []float64) float64 {
	score, weights, factors := m.Parameters()
	for i := range x {
		score += weights[i] * x[i]
		for j := range i {
			score += mat.Dot(factors.RowView(i), factors.RowView(j)) * x[i] * x[j]
		}
	}
	return score
}

func parameters(m *Model) []*float32 {
	var all []*float32
	for j := range m.Features() {
		all = append(all, &m.machines[0].weights[j])
		for f := range m.factors {
			all = append(all, &m.machines[0].factors.Row(j)[f])
		}
	}
	return all
}

// finiteDifferences returns the gradient of loss plus lambda/2 times the squared parameters.
func finiteDifferences(m *Model, lambda float64, loss func() float64) []float64 {
	const h = 1.0 / 256
	var gradient []float64
	for _, p := range parameters(m) {
		at := *p
		*p = at + h
		above := loss()
		*p = at - h
		gradient = append(gradient, (above-loss())/(2*h)+lambda*float64(at))
		*p = at
	}
	return gradient
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	high, low := []float64{0.5, -1, 0.3, 0, 0}, []float64{0, 0, 0, 0.8, -0.4}
	for task, loss := range map[Task]func(a, b float64) float64{
		Regression:     func(a, b float64) float64 { return ((a-1)*(a-1) + b*b) / 2 },
		Classification: func(a, b float64) float64 { return math.Log1p(math.Exp(-a)) + math.Log1p(math.Exp(b)) },
		Ranking:        func(a, b float64) float64 { return math.Log1p(math.Exp(b - a)) },
	} {
		cfg, err := Config{Task: task, Factors: 11, Spread: 0.5, Lambda: new(0.3), Rate: 1e3}.resolve()
		require.NoError(t, err)
		train, err := newExamples("", Data{Features: mat.NewDense(2, 5, append(high, low...)), Targets: []float64{1, 0}}, 0, task)
		require.NoError(t, err)
		m := newModel(train, cfg)
		d := newDescent(m, train, cfg)
		// With so long a history, a step is the gradient times Rate/1e6, and the bias stays.
		d.biasSquare = math.Inf(1)
		for i := range d.adaGrad.Squares {
			d.adaGrad.Squares[i], d.adaGrad.Features[i%5].Square = 1e12, 1e12
		}
		d.plan(0)
		want := finiteDifferences(m, 0.3, func() float64 {
			return float64(len(d.order)/2) * loss(DoubleSum(m, high), DoubleSum(m, low))
		})
		var before []float32
		for _, p := range parameters(m) {
			before = append(before, *p)
		}
		require.NoError(t, d.epoch(t.Context(), 0))
		for n, p := range parameters(m) {
			require.InDelta(t, want[n], (before[n]-*p)*1e3, 5e-3, "task %d, parameter %d", task, n)
		}
	}
}

func TestALSReachesAStationaryPoint(t *testing.T) {
	rng := random.New(1)
	x, targets := mat.NewDense(60, 5, nil), make([]float64, 60)
	x.Apply(func(_, _ int, _ float64) float64 { return float64(rng.IntN(3) - 1) }, x)
	for i := range targets {
		targets[i] = float64(i%2*2 - 1) // Already standard.
	}
	for task, loss := range map[Task]func(score, y float64) float64{
		Regression:     func(score, y float64) float64 { return (score - y) * (score - y) / 2 },
		Classification: func(score, y float64) float64 { return -math.Log(normalCDF(y * score)) },
	} {
		m, err := Fit(t.Context(), Data{Features: x, Targets: targets}, Config{Task: task, Solver: ALS, Factors: 10, Epochs: 1000})
		require.NoError(t, err)
		gradient := finiteDifferences(m, 1, func() (sum float64) {
			for i, y := range targets {
				sum += loss(DoubleSum(m, x.RawRowView(i)), y)
			}
			return sum
		})
		require.InDeltaSlice(t, make([]float64, len(gradient)), gradient, 5e-3)
	}
}

func TestTailDraws(t *testing.T) {
	rng := random.New(1)
	for bound, mean := range map[float64]float64{-1: 0.2876, 0: 0.7979, 1: 1.5251, 40: 40.025} {
		require.InDelta(t, mean, tailMean(bound), 1e-4)
		draws := make([]float64, 20000)
		for i := range draws {
			draws[i] = drawTail(rng, bound)
		}
		require.InDelta(t, mean, stat.Mean(draws, nil), 0.02)
		require.InDelta(t, 1+bound*tailMean(bound)-tailMean(bound)*tailMean(bound), stat.Variance(draws, nil), 0.02)
	}
	require.True(t, math.IsNaN(drawTail(rng, math.Inf(1))))
}

func TestAnEpochMeetsEachRowOnceAndMixesThem(t *testing.T) {
	for _, n := range []int{1000, 1<<19 + 3} {
		order := shuffledRows(random.New(1), nil, n)
		require.Len(t, order, n)
		met, neighbours, early := make([]bool, n), 0, 0
		for at, i := range order {
			met[i] = true
			if at > 0 && i == order[at-1]+1 {
				neighbours++
			}
			if at < n/2 && int(i) < n/2 {
				early++
			}
		}
		require.NotContains(t, met, false)
		require.Less(t, neighbours, n/100)
		require.InEpsilon(t, n/4, early, 0.1)
	}
}
