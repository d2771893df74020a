package grouptest_test

import (
	"fmt"

	"github.com/svcmine/svcmine/internal/grouptest"
)

func ExampleServices() {
	first := grouptest.Services().Services()[0]
	fmt.Println(first.ID, "-", first.Description)
	// Output: weather1 - The weather of rain forecast wind
}
