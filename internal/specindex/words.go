package specindex

import (
	"context"
	"strings"

	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/text"
)

func stems(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[text.Stem(word)] = true
	}
	return set
}

var (
	plumbing = stems("type request response result return soap http service port binding parameter body array wsdl")
	// verbs are in every service, and yet tell its operations apart.
	verbs = stems("get set post")
)

// maxText is the most bytes of one name or description that are read. What
// follows is seldom about the subject, and references can repeat it without end.
const maxText = 2000

// Term is a word that says something about a service.
type Term struct {
	Word, Stem string
	Key        uint64 // Of the stem.
	Verb       bool   // It is get, set or post, which only a search among operations needs.
}

// Lexicon splits names and descriptions into terms, and remembers the short
// ones, which specs repeat endlessly. Each goroutine needs its own.
type Lexicon map[string][]Term

// Terms returns the terms of s, without numbers and the words of protocols. They
// must not be changed.
func (l Lexicon) Terms(s string) []Term {
	const short, most = 200, 1 << 16
	s = s[:min(len(s), maxText)]
	terms, known := l[s]
	if known || s == "" {
		return terms
	}
	text.Analyzer{}.Each(s, func(word, stem string) {
		if !plumbing[stem] && strings.TrimLeft(stem, "0123456789") != "" {
			terms = append(terms, Term{word, stem, Key(stem), verbs[stem]})
		}
	})
	if len(l) == most {
		clear(l)
	}
	if len(s) <= short {
		l[s] = terms
	}
	return terms
}

// Each calls do for each of n services on several goroutines, each with its lexicon.
func Each(ctx context.Context, workers, n int, do func(l Lexicon, i int)) error {
	lexicons := make([]Lexicon, parallel.Workers(workers))
	return parallel.For(ctx, len(lexicons), n, func(worker, i int) error {
		if lexicons[worker] == nil {
			lexicons[worker] = Lexicon{}
		}
		do(lexicons[worker], i)
		return nil
	})
}

// ConceptName returns the last part of a concept's URI.
func ConceptName(uri string) string {
	uri = strings.TrimRight(uri, "#/")
	return uri[strings.LastIndexAny(uri, "#/")+1:]
}

// Levels is how deep in a message fields are read.
const Levels = 6

// Document calls fn with each term of every name and description in s, which is
// the service seen as unstructured text.
func (l Lexicon) Document(s *spec.Service, fn func(Term)) {
	add := func(texts ...string) {
		for _, text := range texts {
			for _, term := range l.Terms(text) {
				if s.Excerpt || !term.Verb {
					fn(term)
				}
			}
		}
	}
	add(s.Name, s.Description)
	for _, op := range s.Operations {
		add(op.Name, op.Alias, op.Summary, op.Description)
		add(op.Tags...)
	}
	for f := range s.Fields(append(s.Inputs(), s.Outputs()...), Levels) {
		if add(f.Name, f.Description); f.Type != nil {
			add(f.Type.Name)
		}
	}
}
