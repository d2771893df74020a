package spelling_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/internal/spelling"
)

func Example() {
	words := spelling.Words{}.With([]string{"weather", "whether", "leather", "water"})
	fmt.Println(words.Near("waether"), words.Near("weather"))
	// Output: [weather whether] [leather]
}

// oneSlip strips what two words share at each end, and looks at what is left.
func oneSlip(a, b []rune) bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}

func TestNearMatchesBruteForce(t *testing.T) {
	rng, alphabet := random.New(1), []rune("abéè天")
	word := func() string {
		letters := make([]rune, rng.IntN(6))
		for i := range letters {
			letters[i] = alphabet[rng.IntN(len(alphabet))]
		}
		return string(letters)
	}
	var words spelling.Words
	var all []string
	for range 400 {
		more, before := []string{word(), word(), word()}, slices.Clone(words)
		all = slices.Compact(slices.Sorted(slices.Values(append(all, more...))))
		grown := words.With(more)
		require.Equal(t, before, words, "the old set is unchanged")
		words = grown
		require.Equal(t, all, []string(words))

		typed := word()
		want := slices.DeleteFunc(slices.Clone(all), func(known string) bool { return !oneSlip([]rune(typed), []rune(known)) })
		require.Equal(t, fmt.Sprintf("%q", want), fmt.Sprintf("%q", words.Near(typed)), typed)
	}
}
