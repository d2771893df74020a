package collaborative_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/baseline/collaborative"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
)

func Example() {
	cat, _ := catalog.New(nil, []catalog.Composition{
		{ID: "1", Services: []string{"maps", "geocoder"}},
		{ID: "2", Services: []string{"maps", "geocoder", "photos"}},
		{ID: "3", Services: []string{"sms", "payments"}},
	})
	model, _ := collaborative.Fit(context.Background(), cat, collaborative.Config{Method: collaborative.MPCC})
	hits, err := model.Complete(context.Background(), []string{"maps"}, rank.Options{Top: 2})
	fmt.Println(rank.IDs(hits), err)
	// Output: [geocoder photos] <nil>
}

// history has 30 random compositions of the services 0 to 6; service 7 is never used.
func history() *catalog.Catalog {
	services, compositions, rng := make([]catalog.Service, 8), make([]catalog.Composition, 30), random.New(1)
	for s := range services {
		services[s].ID = fmt.Sprint(s)
	}
	for c := range compositions {
		compositions[c].ID = fmt.Sprint(c)
		for _, s := range rng.Perm(4)[:1+c%3] {
			compositions[c].Services = append(compositions[c].Services, fmt.Sprint(s+c%2*3))
		}
	}
	cat, _ := catalog.New(services, compositions)
	return cat
}

// pearson predicts entry (i, j) from the other rows that correlate positively with row i.
func pearson(r mat.Matrix, i, j int) float64 {
	rows, _ := r.Dims()
	var sum, weights float64
	for other := range rows {
		row := mat.Row(nil, other, r)
		if weight := stat.Correlation(mat.Row(nil, i, r), row, nil); other != i && weight > 1e-12 {
			sum, weights = sum+weight*(row[j]-stat.Mean(row, nil)), weights+weight
		}
	}
	return stat.Mean(mat.Row(nil, i, r), nil) + sum/max(weights, 1e-12)
}

func TestAgainstDefinitions(t *testing.T) {
	cat := history()
	// PMF's optimum is the truncated SVD, with Lambda taken from each singular value.
	var svd mat.SVD
	var u, v, shrunk mat.Dense
	require.True(t, svd.Factorize(cat.Usage(), mat.SVDThin))
	svd.UTo(&u)
	svd.VTo(&v)
	values := svd.Values(nil)
	shrunk.Product(&u, mat.NewDiagDense(8, []float64{values[0] - 1, values[1] - 1, 7: 0}), v.T())

	for method, want := range map[collaborative.Method]func(c, s int) float64{
		collaborative.SPCC: func(c, s int) float64 { return pearson(cat.Usage().T(), s, c) },
		collaborative.MPCC: func(c, s int) float64 { return pearson(cat.Usage(), c, s) },
		collaborative.PMF:  shrunk.At,
	} {
		model, err := collaborative.Fit(t.Context(), cat, collaborative.Config{Method: method, Factors: 2, Epochs: 200})
		require.NoError(t, err)
		for c, composition := range cat.Compositions() {
			got, err := model.Rate(t.Context(), composition)
			require.NoError(t, err)
			for s := range got {
				require.InDelta(t, max(0, min(want(c, s), 1)), got[s], 1e-6, "%s (%d, %d)", method, c, s)
			}
		}
		means, err := model.Rate(t.Context(), catalog.Composition{})
		require.NoError(t, err)
		require.InDelta(t, stat.Mean(mat.Col(nil, 3, cat.Usage()), nil), means[3], 1e-12)

		hits, err := model.Complete(t.Context(), []string{"0", "7", "unknown"}, rank.Options{})
		require.NoError(t, err)
		require.Equal(t, []string{"1", "2", "3", "4", "5", "6"}, slices.Sorted(slices.Values(rank.IDs(hits))))
		_, err = model.Complete(t.Context(), []string{"7"}, rank.Options{})
		require.ErrorIs(t, err, fault.ErrUnknown)
	}
}

func TestRefusals(t *testing.T) {
	for _, cfg := range []collaborative.Config{{Method: "magic"}, {Lambda: -1}} {
		_, err := collaborative.Fit(t.Context(), history(), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	huge := catalog.Composition{ID: "huge"}
	for s := range 2001 {
		huge.Services = append(huge.Services, fmt.Sprint(s))
	}
	cat, err := catalog.New(nil, []catalog.Composition{huge})
	require.NoError(t, err)
	_, err = collaborative.Fit(t.Context(), cat, collaborative.Config{})
	require.ErrorIs(t, err, fault.ErrLimit)
}

func suite(method collaborative.Method) contract.Suite[[]catalog.Composition, *collaborative.Model, []rank.Hit] {
	return contract.Suite[[]catalog.Composition, *collaborative.Model, []rank.Hit]{
		Name: string(method), Read: collaborative.Read, Load: collaborative.Load,
		Data: func() []catalog.Composition { return history().Compositions() },
		Fit: func(ctx context.Context, past []catalog.Composition, _ int) (*collaborative.Model, error) {
			cat, _ := history().WithCompositions(past)
			return collaborative.Fit(ctx, cat, collaborative.Config{Method: method, Neighbors: 4, Factors: 3, Seed: 7})
		},
		Answer: func(ctx context.Context, m *collaborative.Model) ([]rank.Hit, error) {
			return m.Complete(ctx, []string{"1"}, rank.Options{Top: 2, Explain: true})
		},
		Bad: []contract.Bad[[]catalog.Composition]{{Name: "no compositions", Kind: fault.ErrEmpty}},
	}
}

func TestContract(t *testing.T) {
	for _, method := range collaborative.Methods() {
		t.Run(string(method), suite(method).Run)
	}
}
