package progress_test

import (
	"fmt"

	"github.com/svcmine/svcmine/internal/progress"
)

func ExampleFunc_Span() {
	whole := progress.Func(func(done, total int) { fmt.Println(done, "of", total) })
	whole.Span(0, 20).Report(1, 1)
	whole.Span(20, 100).Report(3, 6)
	progress.Func(nil).Span(0, 20).Report(1, 1)
	// Output:
	// 200 of 1000
	// 600 of 1000
}

func ExampleFunc_Part() {
	whole := progress.Func(func(done, total int) { fmt.Println(done, "of", total) })
	whole.Part(2, 3).Report(4, 10)
	progress.Func(nil).Part(2, 3).Report(4, 10)
	// Output: 24 of 30
}
