package ranksvm_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/svcmine/svcmine/rank/ranksvm"
)

func Example() {
	// Feature 1 is a match in the name, feature 2 a match in the description.
	data, err := ranksvm.ReadData(strings.NewReader(`
2 qid:1 1:1 2:0.4
1 qid:1 2:0.9
0 qid:1 2:0.1
1 qid:2 1:1
0 qid:2 2:0.5`), 0)
	if err != nil {
		log.Fatal(err)
	}
	model, err := ranksvm.Fit(context.Background(), data, ranksvm.Config{NonNegative: true})
	if err != nil {
		log.Fatal(err)
	}
	scores, err := model.Predict(context.Background(), data.Features)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d pairs, weights %.2f, scores %.2f\n", model.Pairs(), model.Weights()[1:], scores)
	// Output: 4 pairs, weights [0.99 0.48], scores [1.19 0.44 0.05 0.99 0.24]
}
