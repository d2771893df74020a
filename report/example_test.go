package report_test

import (
	"context"
	"fmt"
	"io"
	"log"

	"github.com/svcmine/svcmine/report"
	"github.com/svcmine/svcmine/sample"
)

func ExampleBuild() {
	page, err := report.Build(context.Background(), sample.Catalog(), report.Config{Note: sample.Notice})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := page.WriteTo(io.Discard); err != nil { // Or page.Save("report.html").
		log.Fatal(err)
	}
	for _, plot := range page.Plots() {
		fmt.Println(plot.Name) // chart.Save(plot.Name+".png", plot.Chart) writes it.
	}
	// Output:
	// most-used
	// categories
	// growth
	// clusters
	// strength
	// evolution
}
