package textspace_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/internal/textspace"
)

func ExampleText() {
	fmt.Println(strings.Fields(textspace.Text(catalog.Service{Description: "<b>Maps</b> at https://example.com/docs for you"})))
	// Output: [Maps at for you]
}

// themed returns services of which number i is mostly on theme i % 12.
func themed(n int) []catalog.Service {
	counts, services := planted.Corpus(12, n, 30), make([]catalog.Service, n)
	for i := range services {
		for w, count := range counts.RawRowView(i) {
			word := string([]rune{'z', 'a' + rune(w/10), 'a' + rune(w%10), 'q', ' '})
			services[i].Description += strings.Repeat(word, int(count))
		}
	}
	return services
}

func TestServicesOnOneThemeLieClose(t *testing.T) {
	for _, n := range []int{36, 300} { // Without word vectors, and with them.
		services := themed(n)
		space, vectors, err := textspace.Fit(t.Context(), services, textspace.Config{Workers: 1})
		require.NoError(t, err)
		var same, other float64
		for i := range n - 12 {
			same += floats.Dot(vectors.RawRowView(i), vectors.RawRowView(i+12)) / float64(n-12)
			other += floats.Dot(vectors.RawRowView(i), vectors.RawRowView(i+1)) / float64(n-12)
		}
		require.Greater(t, same, other+0.4)

		_, again, err := textspace.Fit(t.Context(), services, textspace.Config{Workers: 4})
		require.NoError(t, err)
		require.True(t, mat.Equal(vectors, again))

		var file bytes.Buffer
		_, err = space.WriteTo(&file)
		require.NoError(t, err)
		loaded, err := textspace.Read(&file)
		require.NoError(t, err)
		embedded, err := loaded.Embed(t.Context(), []catalog.Service{services[5], {Description: "unheard"}})
		require.NoError(t, err)
		require.Equal(t, vectors.RawRowView(5), embedded.RawRowView(0))
		require.Zero(t, floats.Norm(embedded.RawRowView(1), 2))
	}
}

func TestRareWordsServeWhenNoneIsShared(t *testing.T) {
	_, vectors, err := textspace.Fit(t.Context(), []catalog.Service{{Name: "rain"}, {Name: "card"}}, textspace.Config{})
	require.NoError(t, err)
	require.InDelta(t, 1, floats.Norm(vectors.RawRowView(1), 2), 1e-12)
	_, _, err = textspace.Fit(t.Context(), []catalog.Service{{Name: "The API"}}, textspace.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
}
