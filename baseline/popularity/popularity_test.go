package popularity_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
)

func suite(tb testing.TB) contract.Suite[[]string, *popularity.Model, []rank.Hit] {
	return contract.Suite[[]string, *popularity.Model, []rank.Hit]{
		Name: "popularity",
		Data: func() []string { return []string{"d a c", "a b", "d", "a"} },
		Fit: func(ctx context.Context, lines []string, _ int) (*popularity.Model, error) {
			return popularity.Fit(ctx, planted.Catalog(tb, []catalog.Service{{ID: "d"}, {ID: "c"}, {ID: "b"}, {ID: "a"}}, lines...), popularity.Config{})
		},
		Read: popularity.Read,
		Load: popularity.Load,
		Answer: func(ctx context.Context, m *popularity.Model) ([]rank.Hit, error) {
			return m.Search(ctx, "", rank.Options{Explain: true})
		},
		Bad: []contract.Bad[[]string]{
			{Name: "no compositions", Kind: fault.ErrEmpty},
		},
	}
}

func TestContract(t *testing.T) { suite(t).Run(t) }

func TestComplete(t *testing.T) {
	m, err := suite(t).Fit(t.Context(), suite(t).Data(), 1)
	require.NoError(t, err)
	hits, err := m.Complete(t.Context(), []string{"a"}, rank.Options{Top: 2})
	require.NoError(t, err)
	require.Equal(t, []rank.Hit{{ID: "d", Score: 2}, {ID: "b", Score: 1}}, hits)
}
