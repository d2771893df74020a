package wordnet_test

import (
	"fmt"

	"github.com/svcmine/svcmine/text/wordnet"
)

func Example() {
	fmt.Println(wordnet.Lemma("bought"))
	fmt.Printf("%.2f %.2f\n", wordnet.Path("photos", "picture"), wordnet.Path("photos", "invoice"))
	// Output:
	// buy verb
	// 1.00 0.08
}
