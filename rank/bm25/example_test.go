package bm25_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/text"
)

func Example() {
	services := [][2]string{
		{"Tripwise", "Plans trips around the weather"},
		{"Skyward Weather", "Forecasts for any city"},
		{"Textwire", "Sends messages"},
	}
	var analyzer text.Analyzer
	var docs []bm25.Document
	for _, s := range services {
		docs = append(docs, bm25.Document{analyzer.Terms(s[0]), analyzer.Terms(s[1])})
	}
	// A word in the name counts three times.
	index, err := bm25.Fit(context.Background(), docs, bm25.Config{Fields: []bm25.Field{{Weight: 3}, {Weight: 1}}})
	if err != nil {
		log.Fatal(err)
	}
	for _, item := range index.Search(bm25.Query(analyzer.Terms("the weather")...), 5, nil) {
		fmt.Printf("%.2f %s\n", item.Score, services[item.Index][0])
	}
	// Output:
	// 0.67 Skyward Weather
	// 0.39 Tripwise
}
