package group_test

import (
	"context"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/cluster"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/group"
	"github.com/svcmine/svcmine/internal/contract"
)

func ExampleFit() {
	services := []catalog.Service{
		{ID: "a", Description: "rain forecasts"}, {ID: "b", Description: "wind forecasts"}, {ID: "c", Description: "storm forecasts"},
		{ID: "d", Description: "payments"}, {ID: "e"},
	}
	vectors := group.Vectors{Matrix: mat.NewDense(5, 1, []float64{1, 2, 6, 18, 0})} // Zeros mean no evidence.
	model, err := group.Fit(context.Background(), services, vectors, 2, cluster.Config{})
	if err != nil {
		panic(err)
	}
	fmt.Printf("%+v\n", model.Groups())
	fmt.Printf("%+v\n", model.Members()[2:])
	// Output:
	// [{Name:forecasts, rain, storm Size:3 Typical:[b a c]} {Name:payments Size:1 Typical:[d]}]
	// [{ID:c Cluster:0 Margin:0.75} {ID:d Cluster:1 Margin:1} {ID:e Cluster:-1 Margin:0}]
}

// byID embeds each service at the number that is its id.
type byID struct{}

func (byID) Embed(_ context.Context, services []catalog.Service) (group.Vectors, error) {
	vectors := mat.NewDense(len(services), 1, nil)
	for i, s := range services {
		x, _ := strconv.ParseFloat(s.ID, 64)
		vectors.Set(i, 0, x)
	}
	return group.Vectors{Matrix: vectors}, nil
}

func described(descriptions ...string) (services []catalog.Service) {
	for i, d := range descriptions {
		services = append(services, catalog.Service{ID: strconv.Itoa(i + 1), Description: d})
	}
	return services
}

func fit(ctx context.Context, services []catalog.Service, k, workers int) (*group.Model, error) {
	var vectors group.Vectors
	if len(services) > 0 {
		vectors, _ = byID{}.Embed(ctx, services)
	}
	return group.Fit(ctx, services, vectors, k, cluster.Config{Workers: workers})
}

func TestNamesAreRealWordsAndDiffer(t *testing.T) {
	for want, services := range map[[2]string][]catalog.Service{
		{"currencies", "geocoding"}:  described("The currencies API, 2024", `<a href="x">Geocoding</a> https://example.com/docs`),
		{"rain", "card"}:             described("none rain", "all card"),
		{"order", "invoice"}:         described("orderId orderId", "getInvoice"),
		{"maps", "maps (group 1)"}:   described("maps", "maps"),
		{"(group 0)", "(group 1)"}:   described("", "the"),
		{"天气", "погода"}:             described("天气", "Погода"),
		{"mail", "photos, printing"}: described("mail mail email", "photos printing"),
	} {
		m, err := fit(t.Context(), services, 2, 1)
		require.NoError(t, err)
		require.Equal(t, want, [2]string{m.Groups()[0].Name, m.Groups()[1].Name})
	}
}

func TestTypicalMixturesAreThePurest(t *testing.T) {
	services := []catalog.Service{{ID: "mixed"}, {ID: "middle"}, {ID: "pure"}, {ID: "other"}}
	rows := mat.NewDense(4, 2, []float64{0.7, 0.3, 0.8, 0.2, 1, 0, 0, 1})
	for mixtures, want := range map[bool][]string{false: {"middle", "mixed", "pure"}, true: {"pure", "middle", "mixed"}} {
		m, err := group.Fit(t.Context(), services, group.Vectors{Matrix: rows, Mixtures: mixtures}, 2, cluster.Config{})
		require.NoError(t, err)
		require.Equal(t, want, m.Groups()[0].Typical)
	}
}

func TestRefusesVectorsThatDoNotFit(t *testing.T) {
	services, one := described("a", "b"), mat.NewDense(2, 1, []float64{0, 1})
	for kind, vectors := range map[error]group.Vectors{
		fault.ErrShape: {Matrix: one, HasEvidence: []bool{true}}, fault.ErrConfig: {Matrix: one}, fault.ErrEmpty: {Matrix: one, HasEvidence: []bool{false, false}},
	} {
		_, err := group.Fit(t.Context(), services, vectors, 2, cluster.Config{})
		require.ErrorIs(t, err, kind)
	}
}

func TestCategoryAsTag(t *testing.T) {
	_, refused := group.CategoryAsTag(nil)
	require.ErrorIs(t, refused, fault.ErrEmpty)
	cat, err := catalog.New([]catalog.Service{{ID: "a", Category: "Maps", Tags: []string{"Travel"}}, {ID: "b"}}, nil)
	require.NoError(t, err)
	tagged, err := group.CategoryAsTag(cat)
	require.NoError(t, err)
	services, err := group.Services(tagged, 2)
	require.NoError(t, err)
	require.Equal(t, []string{"Maps", "Travel"}, services[0].Tags)
	require.Empty(t, services[1].Tags)
	require.Equal(t, []string{"Travel"}, cat.Services()[0].Tags)
}

func TestContract(t *testing.T) {
	type answer struct {
		Groups            []group.Group
		Members, Assigned []group.Member
		Centres           []float64
	}
	contract.Suite[[]catalog.Service, *group.Model, answer]{
		Name: "group", Read: group.Read, Load: group.Load,
		Data: func() []catalog.Service { return described("rain", "rain wind", "card", "card bank") },
		Fit: func(ctx context.Context, services []catalog.Service, workers int) (*group.Model, error) {
			return fit(ctx, services, 0, workers)
		},
		Answer: func(ctx context.Context, m *group.Model) (answer, error) {
			assigned, err := m.Assign(ctx, byID{}, []catalog.Service{{ID: "9"}, {ID: "0"}})
			return answer{m.Groups(), m.Members(), assigned, m.Centers().RawMatrix().Data}, err
		},
		Bad: []contract.Bad[[]catalog.Service]{
			{Name: "no services", Kind: fault.ErrEmpty},
			{Name: "NaN", Data: []catalog.Service{{ID: "NaN"}}, Kind: fault.ErrValue},
		},
	}.Run(t)
}
