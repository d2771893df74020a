package dataset_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/svcmine/svcmine/internal/dataset"
)

// skips stands in for a test, and counts the times that it is skipped.
type skips struct {
	testing.TB
	count int
}

func (*skips) Helper()       {}
func (s *skips) Skip(...any) { s.count++ }

func ExamplePath() {
	var t skips // A test passes its own *testing.T.
	fmt.Println(filepath.Base(dataset.Path(&t, "programmableweb", "train.jsonl")))
	// Output: train.jsonl
}

func TestSkipsUnlessAskedFor(t *testing.T) {
	for value, want := range map[string]int{"": 2, "data": 0} {
		t.Setenv("SVCMINE_DATA", value)
		t.Setenv("SVCMINE_SLOW", value)
		var s skips
		dataset.Slow(&s)
		assert.Equal(t, filepath.Join(value, "a", "b"), dataset.Path(&s, "a", "b"))
		assert.Equal(t, want, s.count)
	}
}
