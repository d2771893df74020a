package wordnet

import (
	"compress/gzip"
	_ "embed" // For the table.
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:generate go run -C ../../tools ./wordnet /usr/share/wordnet ../text/wordnet/table.gz

// packed is gzipped text. It has a line for each synset, with the numbers of its
// hypernyms; then "="; then a line for each word, in order. After the word, each
// field starts with a part of speech (n, v, a or r), and is a synset's number,
// "#" and how often the word was tagged as that part, or ">" and an irregular
// base form. Synsets are numbered from 0 in the order of their names.
//
//go:embed table.gz
var packed string

// english unpacks the table on first use.
var english = sync.OnceValue(func() *table {
	var text strings.Builder
	r, err := gzip.NewReader(strings.NewReader(packed))
	if err == nil {
		_, err = io.Copy(&text, r)
	}
	if err != nil {
		panic("wordnet: the embedded table is damaged: " + err.Error())
	}
	return newTable(text.String())
})

type table struct {
	synsets []synset          // And one more, which ends the last one's parents.
	links   []int32           // The synsets' parents, end to end.
	words   map[string]string // The fields of each word, read when it is looked up.
}

// synset is kept small, so that a climb stays in the processor's cache.
type synset struct {
	firstLink          int32
	minDepth, maxDepth int16 // The links to a root by the shortest way and the longest, plus 1.
}

func (t *table) parents(id int32) []int32 {
	return t.links[t.synsets[id].firstLink:t.synsets[id+1].firstLink]
}

// newTable reads the generator's text, which it trusts.
func newTable(text string) *table {
	links, words, _ := strings.Cut(text, "=\n")
	t := &table{synsets: make([]synset, 1, 1+strings.Count(links, "\n")), words: make(map[string]string, strings.Count(words, "\n"))}
	for line := range strings.Lines(links) {
		for field := range strings.FieldsSeq(line) {
			t.links = append(t.links, number(field))
		}
		t.synsets = append(t.synsets, synset{firstLink: int32(len(t.links))})
	}
	for id := range len(t.synsets) - 1 {
		t.measure(int32(id))
	}
	for line := range strings.SplitSeq(words, "\n") {
		word, fields, _ := strings.Cut(line, " ")
		t.words[word] = fields
	}
	return t
}

func number(field string) int32 {
	n, _ := strconv.Atoi(field)
	return int32(n)
}

// measure sets a synset's depths, and those above it.
func (t *table) measure(id int32) synset {
	s := &t.synsets[id]
	if s.minDepth == 0 {
		s.minDepth, s.maxDepth = 1, 1
		for n, parent := range t.parents(id) {
			above := t.measure(parent)
			if s.maxDepth = max(s.maxDepth, above.maxDepth+1); n == 0 || above.minDepth+1 < s.minDepth {
				s.minDepth = above.minDepth + 1
			}
		}
	}
	return *s
}

// entry is what the table says of a word as one part of speech.
type entry struct {
	word   string
	senses []int32
	tagged int32
	bases  []string
}

func (t *table) entry(word string, part Part) entry {
	e := entry{word: word}
	for field := range strings.SplitSeq(t.words[word], " ") {
		switch {
		case field == "" || field[0] != "nvar"[part]:
		case field[1] == '#':
			e.tagged = number(field[2:])
		case field[1] == '>':
			e.bases = append(e.bases, field[2:])
		default:
			e.senses = append(e.senses, number(field[1:]))
		}
	}
	return e
}

// endings are WordNet's rules of detachment: an ending, and what replaces it.
var endings = [...][][2]string{
	Noun:      {{"s", ""}, {"ses", "s"}, {"ves", "f"}, {"xes", "x"}, {"zes", "z"}, {"ches", "ch"}, {"shes", "sh"}, {"men", "man"}, {"ies", "y"}},
	Verb:      {{"s", ""}, {"ies", "y"}, {"es", "e"}, {"es", ""}, {"ed", "e"}, {"ed", ""}, {"ing", "e"}, {"ing", ""}},
	Adjective: {{"er", ""}, {"est", ""}, {"er", "e"}, {"est", "e"}},
	Adverb:    nil,
}

// lemmas returns the entries that a word may be a form of: itself, then its
// irregular bases or, if it has none, those that the rules give.
func (t *table) lemmas(word string, part Part) (found []entry) {
	if part < Noun || part > Adverb {
		return nil
	}
	add := func(e entry) {
		if len(e.senses) > 0 && !slices.ContainsFunc(found, func(other entry) bool { return other.word == e.word }) {
			found = append(found, e)
		}
	}
	self := t.entry(word, part)
	add(self)
	for _, base := range self.bases {
		add(t.entry(base, part))
	}
	for _, rule := range endings[part] {
		if stem, ok := strings.CutSuffix(word, rule[0]); ok && self.bases == nil {
			add(t.entry(stem+rule[1], part))
		}
	}
	return found
}
