package specindex

import (
	"strings"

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

// Terms calls fn with each word of a name or a description that says something
// about a service, and with its term. Numbers and the words of protocols are
// dropped, and so are get, set and post unless keepVerbs.
func Terms(s string, keepVerbs bool, fn func(word, term string)) {
	if s == "" {
		return
	}
	text.Analyzer{}.Each(s[:min(len(s), maxText)], func(word, term string) {
		if !plumbing[term] && (keepVerbs || !verbs[term]) && strings.TrimLeft(term, "0123456789") != "" {
			fn(word, term)
		}
	})
}

// ConceptName returns the last part of a concept's URI.
func ConceptName(uri string) string {
	uri = strings.TrimRight(uri, "#/")
	return uri[strings.LastIndexAny(uri, "#/")+1:]
}

// Levels is how deep in a message fields are read.
const Levels = 6

// Fields calls fn with each field of the messages of s, to a depth of [Levels].
// An excerpt stops after [spec.RepeatFields], since every operation of a large
// document may reach all of its types.
func Fields(s *spec.Service, messages []*spec.Type, fn func(f *spec.Field, level int)) {
	count := 0
	for field, level := range spec.Fields(messages...) {
		if count++; level > Levels || s.Excerpt && count > spec.RepeatFields {
			return
		}
		fn(field, level)
	}
}

// Document returns the terms of every name and description in s, which is the
// service seen as unstructured text.
func Document(s *spec.Service) []string {
	var terms []string
	add := func(texts ...string) {
		for _, t := range texts {
			Terms(t, s.Excerpt, func(_, term string) { terms = append(terms, term) })
		}
	}
	add(s.Name, s.Description)
	for _, op := range s.Operations {
		add(op.Name, op.Alias, op.Summary, op.Description)
		add(op.Tags...)
	}
	Fields(s, append(s.Inputs(), s.Outputs()...), func(f *spec.Field, _ int) {
		if add(f.Name, f.Description); f.Type != nil {
			add(f.Type.Name)
		}
	})
	return terms
}
