package matchtest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/internal/specindex/matchtest"
	"github.com/svcmine/svcmine/matcher"
)

func Example() {
	fmt.Println(len(matchtest.Sample().IDs()), len(matchtest.Judgments()), matchtest.Spec("sms/gateway.wsdl").Name)
	// Output: 10 10 SmsGateway
}

func TestTheDefaultMatcherPasses(t *testing.T) {
	suite := matchtest.Suite("matcher", func(ctx context.Context, cat *catalog.Catalog, _ int) (*matcher.Model, error) {
		return matcher.Fit(ctx, cat, matcher.Config{})
	}, matcher.Read, matcher.Load)
	m, err := suite.Fit(t.Context(), matchtest.Sample().Services(), 1)
	require.NoError(t, err)
	matchtest.Queries(t, m)
}
