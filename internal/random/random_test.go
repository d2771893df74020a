package random_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/random"
)

func ExampleNew() {
	const seed, block = 7, 3
	a, b := random.New(seed, block), random.New(seed, block)
	fmt.Println(a.Uint64() == b.Uint64())
	// Output: true
}

func TestNeighbouringStreamsDiffer(t *testing.T) {
	const n = 20
	firsts := map[uint64]bool{}
	for i := range uint64(n * n * n) {
		firsts[random.New(i/n/n, i/n%n, i%n).Uint64()] = true
	}
	distinct := len(firsts)
	require.Equal(t, n*n*n, distinct)
}
