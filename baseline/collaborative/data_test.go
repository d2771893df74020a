package collaborative_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/collaborative"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/internal/dataset"
)

func TestRatingProtocolOnProgrammableWeb(t *testing.T) {
	cat, err := catalog.Load(dataset.Path(t, "programmableweb", "services.jsonl"), dataset.Path(t, "programmableweb", "train.jsonl"))
	require.NoError(t, err)
	for _, method := range collaborative.Methods() {
		result, err := eval.Ratings(t.Context(), func(ctx context.Context, shown *catalog.Catalog) (eval.Rater, error) {
			return collaborative.Fit(ctx, shown, collaborative.Config{Method: method})
		}, cat, eval.RatingConfig{Density: 0.3, Given: 30})
		require.NoError(t, err)
		t.Logf("%s: %+v", method, result)
		require.InDelta(t, result.ZeroRMSE, result.RMSE, 0.01, method) // Nearly every cell is 0.
		require.Greater(t, result.NDCG, 0.35, method)                  // A random order has about 0.05.
	}
}
