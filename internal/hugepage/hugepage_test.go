package hugepage_test

import (
	"fmt"
	"slices"

	"github.com/svcmine/svcmine/internal/hugepage"
)

func Example() {
	small, large := hugepage.Make[int32](3), hugepage.Make[float32](1_000_000)
	fmt.Println(small, len(large), slices.Max(large))
	// Output: [0 0 0] 1000000 0
}
