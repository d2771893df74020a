// Package wordnet gives English words' lemmas, parts of speech and similarity,
// from an embedded copy of WordNet 3.0.
//
// The table holds lemmas, sense counts, irregular forms and hypernym links. It
// adds under 2 MB to a program and is unpacked on first use. Words may be in any
// letter case, and collocations may be written with spaces.
//
// WordNet 3.0 is copyright 2006 by Princeton University; see the LICENSE file in
// this folder.
package wordnet

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// Part is a part of speech.
type Part int

// The parts of speech.
const (
	Noun Part = iota
	Verb
	Adjective
	Adverb
)

var allParts = []Part{Noun, Verb, Adjective, Adverb}

// String returns the part's name.
func (p Part) String() string {
	if p < Noun || p > Adverb {
		return "unknown"
	}
	return [...]string{"noun", "verb", "adjective", "adverb"}[p]
}

func normalize(word string) string { return strings.ReplaceAll(strings.ToLower(word), " ", "_") }

// Lemmas returns the dictionary forms that a word may have as one part of speech:
// for the noun "axes", ax and axis. It returns none for an unknown word.
func Lemmas(word string, part Part) []string {
	var lemmas []string
	for _, e := range english().lemmas(normalize(word), part) {
		lemmas = append(lemmas, strings.ReplaceAll(e.word, "_", " "))
	}
	return lemmas
}

// Lemma returns the likeliest dictionary form of a word out of context, and its
// part of speech: the reading that WordNet's corpus tags most often, or else the
// one with the most senses. An unknown word is its own lemma, and a noun.
func Lemma(word string) (string, Part) {
	word = normalize(word)
	best, bestPart := entry{word: word}, Noun
	for _, part := range allParts {
		for _, e := range english().lemmas(word, part) {
			if len(e.word) < 3 && len(word) <= 3 && e.word != word && part == Noun {
				continue // "sms" and "ios" are not plurals.
			}
			if e.tagged > best.tagged || e.tagged == best.tagged && len(e.senses) > len(best.senses) {
				best, bestPart = e, part
			}
		}
	}
	return strings.ReplaceAll(best.word, "_", " "), bestPart
}

// Path is [Word.Path] for two words in all their senses.
func Path(a, b string) float64 { return recall(a).Path(*recall(b)) }

// WuPalmer is [Word.WuPalmer] for two words in all their senses.
func WuPalmer(a, b string) float64 { return recall(a).WuPalmer(*recall(b)) }

// recent holds a word for each hash, since callers compare the same words over and over.
var (
	recent     [1 << 15]atomic.Pointer[Word]
	recentSeed = maphash.MakeSeed()
)

// recall is [Lookup] through recent.
func recall(word string) *Word {
	const longest = 80 // No entry of WordNet is longer.
	word = normalize(word)
	slot := &recent[maphash.String(recentSeed, word)%uint64(len(recent))]
	w := slot.Load()
	if w == nil || w.text != word {
		if w = new(Lookup(strings.Clone(word))); len(word) <= longest {
			slot.Store(w)
		}
	}
	return w
}
