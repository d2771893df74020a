package fm_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fm"
)

func Example() {
	// Columns 0 to 3 are users and 4 to 7 are items. User 0 has user 1's taste,
	// and has not met items 5 and 7.
	data, err := fm.ReadData(strings.NewReader(`
1 0:1 4:1
0 0:1 6:1
1 1:1 4:1
1 1:1 5:1
0 1:1 6:1
0 1:1 7:1
0 2:1 4:1
0 2:1 5:1
1 2:1 6:1
1 2:1 7:1
0 3:1 5:1
1 3:1 7:1`), 0)
	if err != nil {
		log.Fatal(err)
	}
	model, err := fm.Fit(context.Background(), data, fm.Config{Solver: fm.ALS, Factors: 1, Lambda: new(0.05), LinearLambda: new(10.0)})
	if err != nil {
		log.Fatal(err)
	}

	// Prepare the items once, and then score them for any user.
	items, err := model.Candidates(mat.NewDense(2, 8, []float64{
		0, 0, 0, 0, 0, 1, 0, 0,
		0, 0, 0, 0, 0, 0, 0, 1,
	}))
	if err != nil {
		log.Fatal(err)
	}
	ratings, err := items.Predict(mat.NewDense(1, 8, []float64{1, 0, 0, 0, 0, 0, 0, 0}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", ratings)
	// Output: [1.0 0.0]
}
