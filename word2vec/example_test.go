package word2vec_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/word2vec"
)

func Example() {
	docs := slices.Repeat([][]string{
		{"hourly", "rain", "forecast"}, {"hourly", "snow", "forecast"},
		{"accept", "card", "payments"}, {"accept", "bitcoin", "payments"},
	}, 20)
	model, err := word2vec.Fit(context.Background(), slices.Values(docs), word2vec.Config{Dimensions: 16})
	if err != nil {
		log.Fatal(err)
	}
	expanded, err := model.Expand(context.Background(), [][]string{{"rain", "or", "card"}}, word2vec.ExpandOptions{Nearest: 1})
	fmt.Println(expanded, err)
	// Output: [[rain snow or card bitcoin]] <nil>
}

func ExampleModel_Analogy() {
	model, err := word2vec.ReadVectors(strings.NewReader(`
france 1 0 0
paris  1 0 1
italy  0 1 0
rome   0 1 1
pasta  0 1 -1`), 0)
	if err != nil {
		log.Fatal(err)
	}
	hits, err := model.Analogy("france", "paris", "italy", rank.Options{Top: 1})
	fmt.Println(rank.IDs(hits), err)
	// Output: [rome] <nil>
}
