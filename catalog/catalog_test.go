package catalog_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec"
)

func records() ([]catalog.Service, []catalog.Composition) {
	day := time.Date(2020, 1, 31, 0, 0, 0, 0, time.UTC)
	tree := &spec.Service{Name: "Quick SMS", Operations: []spec.Operation{{Name: "send", Input: &spec.Type{Fields: []spec.Field{{Name: "phone"}}}}}}
	services := []catalog.Service{
		{ID: "maps", Name: "Open Maps API", Description: "Maps & more", Tags: []string{"Geo"}, Category: "Mapping", Published: day, Extra: map[string]string{"name": "x", "url": "y"}},
		{ID: "sms", Name: "Quick SMS", Spec: tree},
		{ID: "7", Name: "Twin"},
		{ID: "8", Name: "Twin"},
	}
	return services, []catalog.Composition{
		{ID: "taxi", Name: "Taxi", Published: day, Services: []string{"Quick SMS", "open  maps", "MAPS", "gone"}},
		{ID: "pair", Services: []string{"Twin", "7.0"}},
	}
}

func small(tb testing.TB) *catalog.Catalog {
	tb.Helper()
	cat, err := catalog.New(records())
	require.NoError(tb, err)
	return cat
}

func TestServicesAreFoundByIDOrName(t *testing.T) {
	services, compositions := records()
	cat, err := catalog.New(services, compositions)
	require.NoError(t, err)
	assert.Equal(t, []string{"sms", "maps", "gone"}, cat.Compositions()[0].Services)
	assert.True(t, mat.Equal(mat.NewDense(2, 4, []float64{1, 1, 0, 0, 0, 0, 1, 0}), cat.Usage()))
	require.Len(t, cat.Warnings(), 2)
	require.ErrorIs(t, cat.Warnings()[0], fault.ErrUnknown)
	require.ErrorContains(t, cat.Warnings()[1], `several services are named "Twin"`)

	i, err := cat.Find("quick sms api")
	require.NoError(t, err)
	assert.Equal(t, "Quick SMS", cat.Label(i))
	_, ok := cat.Index("Quick SMS")
	assert.False(t, ok)

	_, untouched := records()
	assert.Equal(t, untouched, compositions)
}

func TestCompositionsAloneNameTheServices(t *testing.T) {
	cat, err := catalog.New(nil, []catalog.Composition{{ID: "x", Services: []string{"b", "a"}}, {ID: "y", Services: []string{"A", "c"}}})
	require.NoError(t, err)
	assert.Empty(t, cat.Warnings())
	assert.Equal(t, []string{"b", "a", "c"}, cat.IDs())

	other, err := cat.WithCompositions([]catalog.Composition{{ID: "z", Services: []string{"d"}}})
	require.NoError(t, err)
	assert.Equal(t, cat.IDs(), other.IDs())
	assert.Len(t, other.Warnings(), 1)
	assert.Len(t, cat.Compositions(), 2)
}

func TestNewRefuses(t *testing.T) {
	_, err := catalog.New(nil, nil)
	require.ErrorIs(t, err, fault.ErrEmpty)
	_, err = catalog.New([]catalog.Service{{Name: "a"}}, nil)
	require.ErrorIs(t, err, fault.ErrValue)
	_, err = catalog.New([]catalog.Service{{ID: "a"}}, []catalog.Composition{{ID: "x"}, {ID: "x"}})
	require.ErrorContains(t, err, `"x" is repeated; it first stands at position 1`)
}

func TestText(t *testing.T) {
	services, compositions := records()
	assert.Equal(t, "Open Maps API\nMaps & more\nGeo", services[0].Text())
	assert.Equal(t, "Quick SMS\nsend\nphone", services[1].Text())
	assert.Equal(t, "Taxi", compositions[0].Text())
}

func TestOwnForm(t *testing.T) {
	services, compositions := records()
	data, err := json.Marshal(services[:2])
	require.NoError(t, err)
	assert.JSONEq(t, `[
		{"id":"maps","name":"Open Maps API","description":"Maps & more","tags":["Geo"],"category":"Mapping","published":"2020-01-31","extra":{"name":"x","url":"y"}},
		{"id":"sms","name":"Quick SMS","operations":[{"name":"send","inputs":["phone"],"outputs":[]}]}]`, string(data))

	var decoded []catalog.Service
	require.NoError(t, json.Unmarshal(data, &decoded))
	assert.Equal(t, services[0], decoded[0])
	read, err := catalog.ReadServices(catalog.Source{Reader: bytes.NewReader(data)})
	require.NoError(t, err)
	assert.Equal(t, services[0], read[0])

	data, err = json.Marshal(compositions)
	require.NoError(t, err)
	var again []catalog.Composition
	require.NoError(t, json.Unmarshal(data, &again))
	assert.Equal(t, compositions, again)
}

func saved(tb testing.TB, cat *catalog.Catalog) []byte {
	tb.Helper()
	var file bytes.Buffer
	_, err := cat.WriteTo(&file)
	require.NoError(tb, err)
	return file.Bytes()
}

func TestSavedCatalogueIsTheSame(t *testing.T) {
	cat := small(t)
	again, err := catalog.Read(bytes.NewReader(saved(t, cat)))
	require.NoError(t, err)
	assert.Equal(t, cat.Services(), again.Services())
	assert.Equal(t, cat.Compositions(), again.Compositions())
	assert.Equal(t, cat.Usage(), again.Usage())
	assert.Equal(t, saved(t, cat), saved(t, again))
}
