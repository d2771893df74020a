package nearest_test

import (
	"context"
	"fmt"

	"github.com/svcmine/svcmine/internal/kernel"
	"github.com/svcmine/svcmine/internal/nearest"
)

func Example() {
	table := kernel.NewDense(4, 2)
	for i, row := range [][]float32{{2, 0}, {0, 5}, {3, 4}, {0, 0}} {
		copy(table.Row(i), row)
	}
	index := nearest.New(table)
	found, err := index.Search(context.Background(), nearest.Query{
		Count: 3, Unit: index.Unit, Top: 1,
		Allow: func(q, row int) bool { return q != row && index.Inverse(row) > 0 },
	})
	for _, items := range found {
		fmt.Printf("%d %.1f, ", items[0].Index, items[0].Score)
	}
	fmt.Println(err)
	// Output: 2 0.6, 2 0.8, 1 0.8, <nil>
}
