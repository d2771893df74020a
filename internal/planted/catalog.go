package planted

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/catalog"
)

// Catalog returns the given services with one composition for each line, such as
// "maps photos" or "maps photos @2010-01-31". Without services, it has those that
// the lines name.
func Catalog(tb testing.TB, services []catalog.Service, lines ...string) *catalog.Catalog {
	tb.Helper()
	compositions := make([]catalog.Composition, len(lines))
	for i, line := range lines {
		used, date, dated := strings.Cut(line, "@")
		compositions[i] = catalog.Composition{ID: strconv.Itoa(i), Services: strings.Fields(used)}
		if dated {
			var err error
			compositions[i].Published, err = time.Parse(time.DateOnly, date)
			require.NoError(tb, err)
		}
	}
	cat, err := catalog.New(services, compositions)
	require.NoError(tb, err)
	return cat
}
