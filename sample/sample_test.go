package sample_test

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/svcmine/svcmine/sample"
)

func ExampleCatalog() {
	cat := sample.Catalog()
	i, _ := cat.Index("songkick")
	fmt.Println(cat.Services()[i].Description)
	// Output: Lists upcoming concerts and festivals by artist, venue or city, with tour dates and ticket links.
}

func ExampleSpecs() {
	judgments, _ := fs.Glob(sample.Specs(), "*.txt")
	fmt.Println(judgments)
	// Output: [qrels.txt]
}

func TestSampleIsWhole(t *testing.T) {
	cat := sample.Catalog()
	assert.Empty(t, cat.Warnings())
	assert.GreaterOrEqual(t, len(cat.Services()), 150)
	assert.GreaterOrEqual(t, len(cat.Compositions()), 300)
	for _, s := range cat.Services() {
		assert.False(t, s.Description == "" || len(s.Tags) < 2 || s.Category == "" || s.Published.IsZero(), s.ID)
	}
	cat.Usage().DoNonZero(func(i, j int, _ float64) {
		c, s := cat.Compositions()[i], cat.Services()[j]
		assert.False(t, c.Published.Before(s.Published), "%s is older than %s", c.ID, s.ID)
	})
}
