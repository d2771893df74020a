package text

import (
	"slices"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
)

// Tokenizer splits text into words in place of [Words]. Its words are taken as
// they are, so it does its own case folding. It must be safe for concurrent use.
type Tokenizer func(s string) []string

// Analyzer turns text into terms. The zero value splits with [Words], drops
// English stop words and stems.
type Analyzer struct {
	// Tokenizer replaces [Words]. Files cannot hold it: give it again after loading.
	Tokenizer Tokenizer
	// KeepStopWords keeps the words that [IsStopWord] reports.
	KeepStopWords bool
	// NoStem makes each word its own term.
	NoStem bool
	// StopWords lists more lower-case words to drop, in all forms that share their stem.
	StopWords []string
}

// Terms returns the terms of s, in order.
func (a Analyzer) Terms(s string) []string {
	terms := make([]string, 0, len(s)/6)
	a.prepare().each(s, func(_ *form, term string) { terms = append(terms, term) })
	return terms
}

// Each calls fn with each term of s, in order, and the word that it came from.
func (a Analyzer) Each(s string, fn func(word, term string)) {
	a.prepare().each(s, func(f *form, term string) { fn(f.word, term) })
}

// prepared is an analyzer with its stop words stemmed once, for use on many texts.
type prepared struct {
	Analyzer
	dropped map[string]bool
}

func (a Analyzer) prepare() *prepared {
	p := &prepared{Analyzer: a}
	if len(a.StopWords) > 0 {
		p.dropped = make(map[string]bool, len(a.StopWords))
		for _, word := range a.StopWords {
			p.dropped[p.term(lookup(word, false))] = true
		}
	}
	return p
}

func (p *prepared) each(s string, fn func(f *form, term string)) {
	emit := func(spelling string) {
		f := lookup(spelling, p.Tokenizer == nil)
		if term := p.term(f); term != "" && (p.KeepStopWords || !f.stop) && (p.dropped == nil || !p.dropped[term]) {
			fn(f, term)
		}
	}
	if p.Tokenizer == nil {
		scan(s, emit)
		return
	}
	for _, word := range p.Tokenizer(s) {
		emit(word)
	}
}

func (p *prepared) term(f *form) string {
	if p.NoStem {
		return f.word
	}
	return f.stem
}

// stored is an analyzer as a model keeps it.
type stored struct {
	Analyzer
	custom bool // It was fitted with a Tokenizer, which is nil after loading.
}

func store(a Analyzer) stored {
	a.StopWords = slices.Clone(a.StopWords)
	return stored{Analyzer: a, custom: a.Tokenizer != nil}
}

func (s *stored) layout(c *modelfile.Codec) {
	c.Bool(&s.custom)
	c.Bool(&s.KeepStopWords)
	c.Bool(&s.NoStem)
	c.Strings(&s.StopWords)
}

func (s *stored) ready() error {
	if s.custom && s.Tokenizer == nil {
		return fault.Errorf(fault.ErrConfig, "text: the model was fitted with a Tokenizer; pass it to WithTokenizer after loading")
	}
	return nil
}
