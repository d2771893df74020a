// Package spelling finds the known words that are one typing slip from another.
package spelling

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// Words is a set of words in ascending order, which serves as a trie.
type Words []string

// With returns the union of the set and more, which it may reorder.
func (w Words) With(more []string) Words {
	more = slices.DeleteFunc(more, w.has)
	if len(more) == 0 {
		return w
	}
	slices.Sort(more)
	union := make(Words, 0, len(w)+len(more))
	for _, word := range slices.Compact(more) {
		before, _ := slices.BinarySearch(w, word)
		union, w = append(append(union, w[:before]...), word), w[before:]
	}
	return append(union, w...)
}

// Near returns, in order, the other words of the set that word becomes when one
// character is dropped, added or replaced, or two neighbours are swapped.
func (w Words) Near(word string) []string {
	var near []string
	try := func(among Words, candidate string) {
		if candidate != word && among.has(candidate) {
			near = append(near, candidate)
		}
	}
	for i, size := 0, 1; size > 0 && len(w) > 0; i += size {
		head := word[:i]
		w = w.under(head)
		_, size = utf8.DecodeRuneInString(word[i:])
		here, tail := word[i:i+size], word[i+size:]
		_, after := utf8.DecodeRuneInString(tail)
		try(w, head+tail)
		try(w, head+tail[:after]+here+tail[after:])
		// Only the characters that follow head in some word are worth trying.
		for rest := w; len(rest) > 0; {
			_, width := utf8.DecodeRuneInString(rest[0][min(i, len(rest[0])):])
			if width == 0 {
				rest = rest[1:]
				continue
			}
			longer := rest[0][:i+width]
			branch := rest.under(longer)
			try(branch, longer+tail)
			try(branch, longer+word[i:])
			rest = rest[max(len(branch), 1):]
		}
	}
	slices.Sort(near)
	return slices.Compact(near)
}

func (w Words) has(word string) bool {
	_, found := slices.BinarySearch(w, word)
	return found
}

// under returns the words that start with prefix.
func (w Words) under(prefix string) Words {
	first, _ := slices.BinarySearch(w, prefix)
	w = w[first:]
	return w[:sort.Search(len(w), func(i int) bool { return !strings.HasPrefix(w[i], prefix) })]
}
