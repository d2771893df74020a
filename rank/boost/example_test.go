package boost_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/rank/boost"
)

func Example() {
	// Users choose the service of middling price, which no linear ranker can learn.
	var data boost.Data
	var prices []float64
	for query := range 50 {
		prices = append(prices, 1, 5, 20)
		data.Grades = append(data.Grades, 0, 1, 0)
		data.Queries = append(data.Queries, query, query, query)
	}
	data.Features = mat.NewDense(len(prices), 1, prices)
	model, err := boost.Fit(context.Background(), data, boost.Config{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	scores, err := model.Predict(context.Background(), mat.NewDense(3, 1, []float64{0.5, 4, 30}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(scores[1] > scores[0], scores[1] > scores[2])
	// Output: true true
}
