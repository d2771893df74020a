package directory

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/text"
)

// The name index has three kinds of key. A term of a name is weighted by its
// share of the name's IDF. The first term, which is often the provider, has a
// key of its own. A whole name is keyed by its letters and digits alone, so
// that "Last.fm", "last fm" and "LastFM" are the same.
var wholeName, firstTerm = postings.Hash("\x00"), postings.Hash("\x01")

func (d *Directory) nameKeys(name string, analyzer text.Analyzer, add func(postings.Key, float32)) {
	terms, total := analyzer.Terms(name), 0.0
	for _, term := range terms {
		total += d.text.IDF(term)
	}
	for _, term := range terms {
		add(postings.Hash(term), float32(d.text.IDF(term)/total))
	}
	if len(terms) > 0 {
		add(postings.Extend(firstTerm, terms[0]), 1)
	}
	for _, key := range wholeKeys(name) {
		add(key, 1)
	}
}

// wholeKeys returns the key of a name, and the one without its final "API" if it has that.
func wholeKeys(name string) []postings.Key {
	switch parts := pieces(name); {
	case len(parts) == 0: // All symbols, so they are what tells it apart.
		return []postings.Key{phraseKey([]string{strings.TrimSpace(name)})}
	case len(parts) > 1 && parts[len(parts)-1] == "api":
		return []postings.Key{phraseKey(parts), phraseKey(parts[:len(parts)-1])}
	default:
		return []postings.Key{phraseKey(parts)}
	}
}

func fold(s string) string { return strings.ToLower(norm.NFKC.String(s)) }

// pieces returns the lower-cased runs of letters and digits in s.
func pieces(s string) []string {
	return strings.FieldsFunc(fold(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
}

func phraseKey(parts []string) postings.Key {
	key := wholeName
	for _, part := range parts {
		key = postings.Extend(key, part)
	}
	return key
}

// Namesakes lists services by how closely their name fits a text: to the
// letter; but for case; but for punctuation; and but for a final "API".
type Namesakes [4][]int32

// Closest returns the first list that is not empty.
func (n Namesakes) Closest() []int32 {
	for _, numbers := range n {
		if len(numbers) > 0 {
			return numbers
		}
	}
	return nil
}

// Named returns the present services, among those accepted, whose name is all of s.
func (d *Directory) Named(s string, among func(number int32) bool) Namesakes {
	var found Namesakes
	s = strings.TrimSpace(s)
	seen := map[int32]bool{absent: true}
	for _, key := range wholeKeys(s) {
		for doc := range d.names.Docs(key) {
			number := d.owners[doc]
			if seen[number] || !among(number) {
				continue
			}
			name := strings.TrimSpace(label(d.services[number]))
			fit := slices.Index([]bool{name == s, strings.EqualFold(name, s), wholeKeys(name)[0] == wholeKeys(s)[0], true}, true)
			found[fit], seen[number] = append(found[fit], number), true
		}
	}
	return found
}

// Mention is a place where a request spells out a service's whole name.
type Mention struct {
	Phrase   string
	Strength float64 // From 0 for an everyday word to 1 for words that few services have.
	Words    int     // How many pieces it spans.
	Inside   bool    // It is part of a longer mention, as "Google" is of "Google Maps".
}

// mentions finds, for each document, the longest mention of its name in s.
func (d *Directory) mentions(found map[int32]Mention, s string, analyzer text.Analyzer) {
	const (
		longest   = 6
		mostAlike = 100 // A name that more services share points at none of them.
	)
	clear(found)
	parts := pieces(s)
	reach := 0 // Where the mentions that start earlier end.
	for i := range parts {
		for end := min(i+longest, len(parts)); end > i; end-- {
			key := phraseKey(parts[i:end])
			if alike := d.names.Count(key); alike == 0 || alike > mostAlike || end == i+1 && (text.IsStopWord(parts[i]) || parts[i] == "api") {
				continue
			}
			m := Mention{Phrase: strings.Join(parts[i:end], " "), Words: end - i, Inside: end <= reach}
			for _, term := range analyzer.Terms(m.Phrase) {
				m.Strength += d.text.IDF(term) / d.text.IDF("")
			}
			m.Strength = min(m.Strength, 1)
			for doc := range d.names.Docs(key) {
				if old, ok := found[doc]; !ok || old.Inside && !m.Inside {
					found[doc] = m
				}
			}
			reach = max(reach, end)
		}
	}
}
