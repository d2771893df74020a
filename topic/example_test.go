package topic_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/topic"
)

// A model can be made from any sampler's counts.
func Example() {
	docTopics := mat.NewDense(2, 2, []float64{30, 0, 0, 10})
	wordTopics := mat.NewDense(3, 2, []float64{20, 0, 10, 0, 0, 10})
	model, err := topic.New(docTopics, wordTopics, []float64{0.5, 0.5}, 0.01)
	if err != nil {
		log.Fatal(err)
	}
	mixtures, err := model.Infer(context.Background(), mat.NewDense(1, 3, []float64{1, 0, 3}), topic.InferOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("importance %.2f\nnew document %.2f\n", model.Importance(), mixtures.RawRowView(0))
	// Output:
	// importance [0.75 0.25]
	// new document [0.30 0.70]
}
