package metrics_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/svcmine/svcmine/metrics"
)

func TestRankingWorkedExample(t *testing.T) {
	// Hits at places 1 and 3; a third relevant item is missed.
	r := metrics.Judge([]string{"a", "x", "b", "y"}, []string{"a", "b", "c"})
	const sum = 1 + 2.0/3
	for name, c := range map[string][2]float64{
		"precision":          {r.Precision(2), 0.5},
		"short list":         {r.Precision(8), 0.25},
		"whole list":         {r.Precision(0), 0.5},
		"recall":             {r.Recall(3), 2.0 / 3},
		"F":                  {r.F(4), 4.0 / 7},
		"R-precision":        {r.RPrecision(), 2.0 / 3},
		"AP":                 {r.AveragePrecision(5), sum / 3},
		"AP below relevant":  {r.AveragePrecision(2), 0.5},
		"AP over k":          {r.AveragePrecisionOverK(5), sum / 5},
		"AP over hits":       {r.AveragePrecisionOverHits(5), sum / 2},
		"NDCG":               {r.NDCG(5), 1.5 / (1.5 + 1/math.Log2(3))},
		"reciprocal rank":    {r.ReciprocalRank(0), 1},
		"error rate":         {r.ErrorRate(), 3.0 / 6},
		"later first hit":    {metrics.Judge([]int{1, 2, 3}, []int{3}).ReciprocalRank(3), 1.0 / 3},
		"hit past the cut":   {metrics.Judge([]int{1, 2, 3}, []int{3}).ReciprocalRank(2), 0},
		"errors, empty list": {metrics.Judge(nil, []int{3}).ErrorRate(), 1},
	} {
		assert.InDelta(t, c[1], c[0], 1e-12, name)
	}
}

func TestGradesAreGains(t *testing.T) {
	r := metrics.JudgeGraded([]int{1, 2, 3}, map[int]float64{1: 1, 2: -1, 3: 3, 4: math.NaN(), 5: math.Inf(1)})
	assert.Equal(t, 2, r.Relevant())
	assert.InDelta(t, (1+3.0/2)/(3+1/math.Log2(3)), r.NDCG(0), 1e-12)
}

func TestQueriesWithNothingRelevantAreLeftOut(t *testing.T) {
	rankings := []metrics.Ranking{metrics.Judge([]int{1}, []int{1}), metrics.Judge([]int{1}, nil)}
	for _, measure := range []func(metrics.Ranking, int) float64{metrics.Ranking.NDCG, metrics.Ranking.AveragePrecision, metrics.Ranking.Recall} {
		mean, leftOut := metrics.Mean(rankings, metrics.At(measure, 5))
		assert.Equal(t, 1.0, mean)
		assert.Equal(t, 1, leftOut)
	}
	mean, _ := metrics.Mean(rankings[1:], metrics.Ranking.RPrecision)
	assert.Zero(t, mean)
}

func TestTiesBreakByID(t *testing.T) {
	for range 20 { // A map yields its keys in a new order each time.
		scores := map[string]float64{"a": 1, "b": 1, "c": 1, "A": math.NaN()}
		assert.Equal(t, 0.5, metrics.JudgeScores(scores, map[string]float64{"c": 1}).NDCG(3))
		assert.Equal(t, 1.0, metrics.JudgeScores(scores, map[string]float64{"a": 1}).NDCG(3))
	}
}

func TestRepeatEarnsNothing(t *testing.T) {
	r := metrics.Judge([]string{"a", "a", "x"}, []string{"a", "b"})
	assert.Equal(t, 0.5, r.Recall(3))
	assert.Equal(t, 0.5, r.AveragePrecision(3))
	assert.InDelta(t, 0.6131, r.NDCG(3), 1e-4)
}

func TestErrorRateMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		levels := rapid.SliceOf(rapid.IntRange(0, 3)).Draw(t, "grades")
		ranked, grades := make([]int, len(levels)), map[int]float64{}
		var wrong, pairs float64
		for i, level := range levels {
			ranked[i], grades[i] = i, float64(level)
			for _, earlier := range levels[:i] {
				if earlier != level {
					pairs++
				}
				if earlier < level {
					wrong++
				}
			}
		}
		require.Equal(t, wrong/max(pairs, 1), metrics.JudgeGraded(ranked, grades).ErrorRate())
	})
}

func TestRankingMeasuresStayInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id := rapid.IntRange(0, 8)
		r := metrics.JudgeGraded(rapid.SliceOf(id).Draw(t, "list"), rapid.MapOf(id, rapid.Float64()).Draw(t, "grades"))
		k := rapid.IntRange(-1, 12).Draw(t, "k")
		for i, v := range []float64{
			r.Precision(k), r.Recall(k), r.F(k), r.RPrecision(), r.AveragePrecision(k), r.AveragePrecisionOverK(k),
			r.AveragePrecisionOverHits(k), r.NDCG(k), r.ReciprocalRank(k), r.ErrorRate(),
		} {
			require.True(t, v >= 0 && v <= 1, "measure %d is %v", i, v)
		}
	})
}

func TestCoverage(t *testing.T) {
	lists, items := [][]int{{1, 2, 3}, {1, 9, 4}}, []int{1, 2, 3, 4, 5}
	assert.Equal(t, 0.4, metrics.Coverage(lists, items, 2))
	assert.Equal(t, 0.8, metrics.Coverage(lists, items, 0))
}
