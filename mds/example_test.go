package mds_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/mds"
)

func ExampleFit() {
	// The distances between the points 0, 3, 4 and 10 of a line.
	distances := mat.NewSymDense(4, []float64{0, 3, 4, 10, 3, 0, 1, 7, 4, 1, 0, 6, 10, 7, 6, 0})
	model, err := mds.Fit(context.Background(), distances, mds.Config{Dimensions: 3})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%.2f %.2f\n", model.Eigenvalues(), mat.Formatted(model.Points().T()))
	fmt.Println(model.Stop())
	// Output:
	// [52.75] [-4.25  -1.25  -0.25   5.75]
	// used every positive eigenvalue
}

func ExamplePCA() {
	ctx, data := context.Background(), mat.NewDense(3, 2, []float64{0, 0, 3, 4, 6, 8})
	pca, err := mds.PCA(ctx, data, mds.ProjectionConfig{Dimensions: 2})
	if err != nil {
		panic(err)
	}
	placed, _ := pca.Project(ctx, mat.NewDense(1, 2, []float64{9, 12}))
	fmt.Printf("axis %.1f, new point at %.1f\n", mat.Formatted(pca.Axes().T()), placed.At(0, 0))
	// Output: axis [0.6  0.8], new point at 10.0
}
