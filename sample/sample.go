// Package sample embeds a small catalogue for demos, examples and tests.
//
// It is model-written and illustrative. The services are well-known public
// APIs, some of them since closed, described afresh and dated roughly by year;
// their names belong to their owners. The compositions are invented, in themes
// that rise and fade between 2006 and 2024. Measure no method's quality on it.
package sample

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/catalog"
)

// Notice says what the sample is. Show it wherever results from the sample are shown.
const Notice = "The sample catalogue is model-written and illustrative: well-known APIs, invented compositions."

var (
	//go:embed services.tsv
	services string
	//go:embed compositions.tsv
	compositions string
)

// Catalog returns the sample. Every call returns the same catalogue.
func Catalog() *catalog.Catalog { return load() }

var load = sync.OnceValue(func() *catalog.Catalog {
	cat, err := catalog.Open(
		catalog.Source{Path: "services.tsv", Reader: strings.NewReader(services)},
		catalog.Source{Path: "compositions.tsv", Reader: strings.NewReader(compositions)},
	)
	if err != nil {
		panic(err) // The files are compiled in, and a test reads them.
	}
	return cat
})
