package partners_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/sparse"
)

// newTable scores (3 2 1 0) for a, (0 0 4 −1) for b, and knows nothing of c and d.
func newTable() (partners.Table, error) {
	return partners.NewTable("test", []string{"a", "b", "c", "d"},
		mat.NewDense(4, 2, []float64{1, 0, 0, 1, 0, 0, 0, 0}), mat.NewDense(2, 4, []float64{3, 2, 1, 0, 0, 0, 4, -1}))
}

func ExampleTable() {
	table, err := newTable()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Complete(context.Background(), []string{"a"}, rank.Options{}))
	// Output: [{b 2 []} {c 1 []}] <nil>
}

func TestComplete(t *testing.T) {
	table, err := newTable()
	require.NoError(t, err)
	hits, err := table.Complete(t.Context(), []string{"b", "a", "b", "new"}, rank.Options{Explain: true})
	require.NoError(t, err)
	require.Equal(t, []rank.Hit{
		{ID: "c", Score: 2.5, Reasons: []rank.Reason{{Signal: "test", Share: 1, Evidence: []string{"b", "a"}}}},
		{ID: "d", Score: -0.5, Reasons: []rank.Reason{{Signal: "test", Share: 1}}},
	}, hits)

	hits, err = table.Complete(t.Context(), []string{"a"}, rank.Options{Top: 1, Exclude: []string{"b"}})
	require.NoError(t, err)
	require.Equal(t, []string{"c"}, rank.IDs(hits), "filters act before the cut")

	for _, given := range [][]string{nil, {"new"}, {"c"}} {
		_, err = table.Complete(t.Context(), given, rank.Options{})
		require.ErrorIs(t, err, fault.ErrUnknown)
	}
}

func TestHistory(t *testing.T) {
	history, err := partners.NewHistory("test", planted.Catalog(t, nil, "c b a", "b c", "alone", "a"))
	require.NoError(t, err)
	require.Equal(t, []string{"a", "b", "c"}, history.IDs)
	require.Equal(t, mat.NewDense(3, 3, []float64{0, 1, 1, 1, 0, 2, 1, 2, 0}), mat.DenseCopyOf(history.Cooccurrence()))

	var crowd strings.Builder
	for i := range partners.MaxServices + 1 {
		fmt.Fprint(&crowd, i, " ")
	}
	_, err = partners.NewHistory("test", planted.Catalog(t, nil, crowd.String()))
	require.ErrorIs(t, err, fault.ErrLimit)
}

func TestCountKeepsServicesThatStoodAlone(t *testing.T) {
	counts, err := partners.Count("test", planted.Catalog(t, nil, "a b", "a b", "c").Usage())
	require.NoError(t, err)
	require.Equal(t, mat.NewDense(3, 3, []float64{0, 2, 0, 2, 0, 0, 0, 0, 0}), mat.DenseCopyOf(counts))

	crowd, err := sparse.From(mat.NewDense(1, partners.MaxServices+1, slices.Repeat([]float64{1}, partners.MaxServices+1)))
	require.NoError(t, err)
	_, err = partners.Count("test", crowd)
	require.ErrorIs(t, err, fault.ErrLimit)
}
