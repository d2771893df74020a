package keyword_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/baseline/keyword"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
)

func search(t *testing.T, services []catalog.Service, request string, opt rank.Options) []string {
	t.Helper()
	m, err := keyword.Fit(t.Context(), planted.Catalog(t, services), keyword.Config{})
	require.NoError(t, err)
	hits, err := m.Search(t.Context(), request, opt)
	require.NoError(t, err)
	return rank.IDs(hits)
}

func TestIdentifiersAndScriptsAreFound(t *testing.T) {
	services := []catalog.Service{
		{ID: "a", Name: "getHTTPResponse2"}, {ID: "b", Name: "XMLParser"}, {ID: "c", Name: "crm_v1_listOrderItems"}, {ID: "d", Name: "send-sms.bulk"},
	}
	for request, want := range map[string]string{"http response": "a", "xml_parser": "b", "xmlparser": "b", "order items": "c", "sendBulkSMS": "d"} {
		assert.Equal(t, []string{want}, search(t, services, request, rank.Options{}), request)
	}
	for i, description := range []string{"查询天气预报", "날씨 조회", "Прогноз погоды", "SMS发送接口", "résumé parser"} {
		services = append(services[:i], catalog.Service{ID: fmt.Sprint(i), Description: description})
	}
	for request, want := range map[string]string{"天气": "0", "날씨": "1", "прогноз": "2", "sms": "3", "résumé": "4", "RESUME": "4"} {
		assert.Equal(t, []string{want}, search(t, services, request, rank.Options{}), request)
	}
}

func TestOrderAndFilters(t *testing.T) {
	services := []catalog.Service{
		{ID: "s4", Description: "maps"}, {ID: "s3", Tags: []string{"maps"}}, {ID: "s2", Category: "Maps"},
		{ID: "s5", Name: "Maps"}, {ID: "s1", Description: "photos"},
	}
	assert.Equal(t, []string{"s5", "s2", "s3", "s4"}, search(t, services, "map", rank.Options{}), "a name first, and then ties by id")
	assert.Equal(t, []string{"s3", "s4"}, search(t, services, "map", rank.Options{Top: 2, Exclude: []string{"s5", "s2"}}))
	for _, request := range []string{"", "the", "zzqx wwvk"} {
		assert.Empty(t, search(t, services, request, rank.Options{}))
	}
}

func TestLongRequestIsRefused(t *testing.T) {
	m, err := keyword.Fit(t.Context(), planted.Catalog(t, nil, "maps"), keyword.Config{})
	require.NoError(t, err)
	_, err = m.Search(t.Context(), strings.Repeat("a", check.MaxQuery+1), rank.Options{})
	require.ErrorIs(t, err, fault.ErrLimit)
}

func TestContract(t *testing.T) {
	cat := planted.Catalog(t, []catalog.Service{{ID: "sky", Description: "City weather"}, {ID: "atlas", Name: "City Maps"}, {ID: "sms"}})
	contract.Suite[*catalog.Catalog, *keyword.Model, []rank.Hit]{
		Name: "keyword",
		Data: func() *catalog.Catalog { return cat },
		Fit: func(ctx context.Context, cat *catalog.Catalog, workers int) (*keyword.Model, error) {
			return keyword.Fit(ctx, cat, keyword.Config{Workers: workers})
		},
		Read: keyword.Read,
		Load: keyword.Load,
		Answer: func(ctx context.Context, m *keyword.Model) ([]rank.Hit, error) {
			return m.Search(ctx, "city maps", rank.Options{Explain: true})
		},
		Bad: []contract.Bad[*catalog.Catalog]{{Name: "no catalogue", Kind: fault.ErrEmpty}},
	}.Run(t)
}
