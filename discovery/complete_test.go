package discovery_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sample"
)

func TestCompletionPrefersPartnersToFame(t *testing.T) {
	index := indexOf(t, nil, slices.Concat(
		repeated(30, "", "maps", "photos"), repeated(6, "", "shop", "pay"), repeated(2, "", "shop", "ship"), repeated(4, "", "sms", "ship"),
	)...)
	assert.Equal(t, []string{"pay", "ship"}, complete(t, index, 2, "shop"))
	assert.Equal(t, []string{"ship"}, complete(t, index, 1, "shop", "sms"))
	assert.ElementsMatch(t, []string{"pay", "ship", "maps", "photos"}, complete(t, index, 99, "shop", "sms", "shop"))
}

func TestAnUnusedServiceIsCompletedLikeItsKind(t *testing.T) {
	services := described("old: online shop basket", "new: online shop basket", "pay: cards", "maps: streets", "photos: pictures")
	index := indexOf(t, services, slices.Concat(repeated(30, "", "maps", "photos"), repeated(6, "", "old", "pay"))...)
	assert.Equal(t, []string{"pay"}, complete(t, index, 1, "new"))
	assert.Equal(t, []string{"old"}, complete(t, indexOf(t, services), 5, "new"), "with no history, only the words speak")
}

func TestAServicesOnlyPartnerComesFirst(t *testing.T) {
	index := with(t, build(t, sample.Catalog()), discovery.Changes{
		Services:     described("new: Predicts the tides at a harbour"),
		Compositions: repeated(1, "", "new", "google-maps"),
	})
	assert.Equal(t, []string{"google-maps"}, complete(t, index, 1, "new"))
}

func TestServicesAreGivenByIDOrName(t *testing.T) {
	services := []catalog.Service{{ID: "s1", Name: "Shop API"}, {ID: "2", Name: "Pay"}, {ID: "3", Name: "Twin"}, {ID: "4", Name: "Twin"}}
	index := indexOf(t, services, repeated(2, "", "s1", "2")...)
	assert.Equal(t, []string{"2"}, complete(t, index, 1, "shop"))
	assert.Equal(t, []string{"2"}, complete(t, index, 1, "Ｓ1", "missing"))
	for message, given := range map[string][]string{`no service "missing"`: {"missing"}, "2 services are named": {"twin"}, "no service was given": nil} {
		_, err := index.Complete(t.Context(), given, discovery.Options{})
		require.ErrorIs(t, err, fault.ErrUnknown)
		require.ErrorContains(t, err, message)
	}
	found, err := index.Find("SHOP api")
	require.NoError(t, err)
	assert.Equal(t, services[0], found)
	_, err = index.Find("twin")
	assert.ErrorIs(t, err, fault.ErrUnknown)
}
