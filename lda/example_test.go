package lda_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/topic"
)

func Example() {
	ctx := context.Background()
	words := []string{"rain", "wind", "card", "bank"}
	counts := mat.NewDense(4, len(words), []float64{
		5, 2, 0, 0,
		4, 3, 0, 0,
		0, 0, 6, 2,
		0, 0, 3, 4,
	})
	model, err := lda.Fit(ctx, counts, lda.Config{Topics: 2, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}

	// A new document that says only "bank".
	mixtures, err := model.Infer(ctx, mat.NewDense(1, len(words), []float64{0, 0, 0, 2}), topic.InferOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for _, word := range model.TopWords(floats.MaxIdx(mixtures.RawRowView(0)), 2) {
		fmt.Printf("%s %.2f\n", words[word.Index], word.Score)
	}
	// Output:
	// card 0.60
	// bank 0.40
}
