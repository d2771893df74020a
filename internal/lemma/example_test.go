package lemma_test

import (
	"fmt"

	"github.com/svcmine/svcmine/internal/lemma"
)

func ExampleCache_Of() {
	var cache lemma.Cache
	fmt.Println(cache.Of("Sends the invoices", "and invoices"))
	// Output: [send invoice invoice]
}
