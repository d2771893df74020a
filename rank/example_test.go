package rank_test

import (
	"fmt"

	"github.com/svcmine/svcmine/rank"
)

func ExampleBest() {
	ids := []string{"maps", "photos", "sms", "events"}
	scores := []float64{0.9, 0.4, 0.7, 0.4}
	for _, hit := range rank.Best(ids, scores, rank.Options{Top: 2, Exclude: []string{"maps"}}) {
		fmt.Println(hit.ID, hit.Score)
	}
	// Output:
	// sms 0.7
	// events 0.4
}
