package chart_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/svcmine/svcmine/report/chart"
)

func Example() {
	bars := chart.Bars{Title: "Uses", Labels: []string{"Maps", "Photos"}, Values: []float64{12, 7}}
	var svg strings.Builder
	if err := chart.WriteSVG(&svg, bars); err != nil { // Or chart.Save("uses.png", bars).
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(svg.String(), ">Photos</text>"))
	// Output: true
}
