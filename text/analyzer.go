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
	terms := make([]string, 0, len(s)/8)
	a.Each(s, func(_, term string) { terms = append(terms, term) })
	return terms
}

// Each calls fn with each term of s, in order, and the word that it came from.
func (a Analyzer) Each(s string, fn func(word, term string)) { a.splitter()(s, fn) }

// splitter returns Each with the stop words prepared once, for use on many texts.
func (a Analyzer) splitter() func(s string, fn func(word, term string)) {
	var dropped map[string]bool
	if len(a.StopWords) > 0 {
		dropped = make(map[string]bool, len(a.StopWords))
		for _, word := range a.StopWords {
			dropped[a.term(lookup([]byte(word)))] = true
		}
	}
	return func(s string, fn func(word, term string)) {
		emit := func(word []byte) {
			f := lookup(word)
			if term := a.term(f); term != "" && (a.KeepStopWords || !f.stop) && !dropped[term] {
				fn(f.word, term)
			}
		}
		if a.Tokenizer == nil {
			scan(s, emit)
			return
		}
		for _, word := range a.Tokenizer(s) {
			emit([]byte(word))
		}
	}
}

func (a Analyzer) term(f *form) string {
	if a.NoStem {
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
