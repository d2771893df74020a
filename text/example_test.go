package text_test

import (
	"context"
	"fmt"
	"log"

	"github.com/svcmine/svcmine/text"
)

func Example() {
	docs := []string{"Sends messages by SMS", "Messages and calls", "Card payments"}
	vocabulary, counts, err := text.FitCounts(context.Background(), docs, text.Config{})
	if err != nil {
		log.Fatal(err)
	}
	counts.DoRowNonZero(0, func(_, j int, _ float64) {
		fmt.Printf("%s (%s) idf %.2f\n", vocabulary.Term(j), vocabulary.Word(j), vocabulary.IDF(j))
	})
	// Output:
	// messag (messages) idf 1.29
	// send (sends) idf 1.69
	// sms (sms) idf 1.69
}

func ExampleWords() {
	fmt.Println(text.Words("listOrderItems for YouTube"))
	// Output: [list order items listorderitems for you tube youtube]
}
