package metrics_test

import (
	"fmt"

	"github.com/svcmine/svcmine/metrics"
)

func ExampleJudge() {
	rankings := []metrics.Ranking{
		metrics.Judge([]string{"maps", "photos", "events"}, []string{"maps", "events"}),
		metrics.Judge([]string{"photos", "sms", "maps"}, []string{"sms"}),
	}
	ndcg, _ := metrics.Mean(rankings, metrics.At(metrics.Ranking.NDCG, 3))
	mrr, _ := metrics.Mean(rankings, metrics.At(metrics.Ranking.ReciprocalRank, 3))
	fmt.Printf("NDCG@3 %.3f, MRR %.3f\n", ndcg, mrr)
	// Output: NDCG@3 0.775, MRR 0.750
}
