package catalog_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/svcmine/svcmine/catalog"
)

func ExampleOpen() {
	services := catalog.Source{
		Path:    "services.csv",
		Reader:  strings.NewReader("ID;API Name;Blurb\nmaps;Open Maps;Draws maps.\nsms;Quick SMS;Sends texts.\n"),
		Columns: catalog.Columns{Description: "Blurb"},
	}
	calls := catalog.Source{
		Path:   "calls.csv",
		Reader: strings.NewReader("app,service\ntaxi,maps\ntaxi,Quick SMS\ntaxi,billing\n"),
	}
	cat, err := catalog.Open(services, calls)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(cat.Services()[0].Description)
	fmt.Println(cat.Compositions()[0].Services)
	fmt.Println(cat.Warnings()[0])
	// Output:
	// Draws maps.
	// [maps sms billing]
	// calls.csv:2: composition "taxi": no service has the id or name "billing"
}
