// Package lemma prepares text as the clustering papers do: lower-case words,
// without stop words, in their dictionary forms.
package lemma

import (
	"strings"
	"sync"

	"github.com/svcmine/svcmine/text"
	"github.com/svcmine/svcmine/text/wordnet"
)

// Reading is a word's dictionary form and part of speech.
type Reading struct {
	Lemma string
	Part  wordnet.Part
}

// Cache remembers the words that it has read. Its zero value is ready for
// concurrent use.
type Cache struct{ readings sync.Map }

// Read returns a word's likeliest reading.
func (c *Cache) Read(word string) Reading {
	if known, ok := c.readings.Load(word); ok {
		return known.(Reading)
	}
	var r Reading
	r.Lemma, r.Part = wordnet.Lemma(word)
	c.readings.Store(word, r)
	return r
}

// Of returns the lemmas of the texts' words that are not stop words, in order.
func (c *Cache) Of(texts ...string) (lemmas []string) {
	for _, word := range text.Words(strings.Join(texts, "\n")) {
		if !text.IsStopWord(word) {
			lemmas = append(lemmas, c.Read(word).Lemma)
		}
	}
	return lemmas
}
