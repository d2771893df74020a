package cluster_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/cluster"
)

func ExampleFit() {
	ctx, data := context.Background(), mat.NewDense(5, 1, []float64{0, 1, 2, 10, 12})
	model, err := cluster.Fit(ctx, data, 2, cluster.Config{})
	if err != nil {
		panic(err)
	}
	places, _ := model.Assign(ctx, mat.NewDense(1, 1, []float64{9}))
	fmt.Println(model.Labels(), model.Cost())
	fmt.Printf("%+v\n", places[0])
	// Output:
	// [0 0 0 1 1] 4
	// {Cluster:1 Distance:2 Margin:0.75}
}
