package lda_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/text"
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

// Package text turns documents into counts, and columns back into words.
func Example_text() {
	ctx := context.Background()
	vocabulary, counts, err := text.FitCounts(ctx, []string{
		"Weather forecasts with rain and wind", "Weather alerts for rain", "Wind and weather maps",
		"Card payments and refunds", "Payments by card or bank", "Refunds of bank payments",
	}, text.Config{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := lda.Fit(ctx, counts, lda.Config{Topics: 2, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	for k := range model.Topics() {
		fmt.Println(vocabulary.Word(model.TopWords(k, 1)[0].Index))
	}
	// Unordered output:
	// weather
	// payments
}

func ExampleChoose() {
	// Sixty documents on three themes, each of which has four words.
	counts := mat.NewDense(60, 12, nil)
	for d := range 60 {
		copy(counts.RawRowView(d)[d%3*4:], []float64{4, 3, 2, 1})
	}
	choice, err := lda.Choose(context.Background(), counts, []int{1, 2, 3, 30}, lda.Config{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choice.Topics, "topics")
	// Output: 3 topics
}
