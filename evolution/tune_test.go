package evolution

import (
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/metrics"
)

func TestValidationScoresAsEvalDoes(t *testing.T) {
	cat := planted.Catalog(t, nil, "a b c", "a b", "a b", "a b g", "a d e", "a c e", "e f", "a e", "b f h", "c b", "a h", "a b c d e f g", "h new", "c g")
	const kept = 11
	v, err := newValidation(t.Context(), cat, Config{Topics: 3, Sweeps: 20, Alpha: 1}, func(c int) bool { return c >= kept })
	require.NoError(t, err)
	for _, rule := range []Rule{{Method: BDC}, TwoGDC.Rule(), RIDC.Rule()} {
		m, err := v.model.With(rule)
		require.NoError(t, err)
		result, err := eval.Complete(t.Context(), m, eval.Split{Train: cat, Test: cat.Compositions()[kept:]}, eval.Config{})
		require.NoError(t, err)
		require.InDelta(t, floats.Sum(result.Values(metrics.At(metrics.Ranking.NDCG, judged))), v.score(rule), 1e-9)
	}
}
