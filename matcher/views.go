package matcher

import (
	"cmp"
	"math"
	"strings"

	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/ontology"
)

// A view is one bag of terms made of a spec. The order is that of [Weights].
const (
	everything = iota
	inputs
	outputs
	inputConcepts
	outputConcepts
	views
)

var viewNames = [views]string{"words", "inputs", "outputs", "input concepts", "output concepts"}

// What a word counts for, where one in the name of an operation counts 1.
const (
	summaryWeight     = 0.5 // Also the service's description.
	descriptionWeight = 0.3
	noteWeight        = 0.1 // The description of a field or a type.
	contextWeight     = 0.2 // Multiplies the words of an excerpt's service.
	typeWeight        = 0.5
	levelDecay        = 1.0 / 3 // For each level of a field below the first.
	ancestorDecay     = 0.7     // For each link from a concept.

	noteLevels    = 2 // How deep descriptions are read.
	mostAncestors = 32
	mostIncluded  = 8 // Types read behind one field.
	mostConcepts  = 16
)

// bags gathers the views of one spec at a time.
type bags struct {
	lexicon   specindex.Lexicon
	ontology  *ontology.Ontology
	keepVerbs bool
	words     map[uint64]string // Unless nil, gets a word for each term.
	counts    [views]map[uint64]float64
	described map[*spec.Type]bool
	highest   int // The first level of these messages that has a concept.
}

func (b *bags) of(s *spec.Service) (vectors [views]specindex.Vector) {
	for v := range views {
		b.counts[v] = map[uint64]float64{}
	}
	own := 1.0
	if s.Excerpt {
		own = contextWeight
	}
	b.add(everything, own, s.Name)
	b.add(everything, own*summaryWeight, s.Description)
	for _, op := range s.Operations {
		b.add(everything, 1, op.Name, op.Alias)
		b.add(everything, own, op.Tags...)
		b.add(everything, summaryWeight, op.Summary)
		b.add(everything, descriptionWeight, op.Description)
		for _, concept := range op.Concepts {
			b.add(everything, 1, specindex.ConceptName(concept))
		}
	}
	b.messages(inputs, s, s.Inputs())
	b.messages(outputs, s, s.Outputs())
	for v := range views {
		vectors[v] = specindex.NewVector(b.counts[v])
	}
	return vectors
}

func (b *bags) messages(side int, s *spec.Service, messages []*spec.Type) {
	b.described, b.highest = map[*spec.Type]bool{}, 0
	for _, message := range messages {
		b.describe(side, 1, message)
	}
	for f, level := range s.Fields(messages, specindex.Levels) {
		b.annotate(side, level, 1, f.Name, f.Description, f.Concepts)
		b.describe(side, level, f.Type)
	}
}

// describe adds what a type, and the first that it includes, are called. Below
// the first level, a type counts once however many fields have it.
func (b *bags) describe(side, level int, t *spec.Type) {
	queue := append(make([]*spec.Type, 0, mostIncluded), t)
	for i := 0; i < len(queue); i++ {
		t := queue[i]
		if t == nil || level > 1 && b.described[t] {
			continue
		}
		b.described[t] = true
		// Generators name each message after its operation, with In or Out added.
		b.annotate(side, level, typeWeight, strings.TrimSuffix(t.Name, "Out"), t.Description, t.Concepts)
		queue = append(queue, t.Includes[:min(len(t.Includes), mostIncluded-len(queue))]...)
	}
}

func (b *bags) annotate(side, level int, nameWeight float64, name, description string, concepts []string) {
	weight := math.Pow(levelDecay, float64(level-1))
	b.add(side, weight*nameWeight, name)
	if level <= noteLevels {
		b.add(everything, noteWeight, description)
	}
	for _, concept := range concepts[:min(len(concepts), mostConcepts)] {
		b.add(side, weight, specindex.ConceptName(concept))
		if b.ontology.Len() > 0 {
			// The highest concepts say what a message is; deeper ones, only what it has.
			b.highest = cmp.Or(b.highest, level)
			b.classify(side+inputConcepts-inputs, weight, concept, level == b.highest)
		}
	}
}

// classify adds a concept, by its name alone, since ontologies often copy each other.
func (b *bags) classify(view int, weight float64, concept string, withAncestors bool) {
	add := func(uri string, weight float64) {
		name := specindex.ConceptName(uri)
		b.count(view, specindex.Key("#"+name), name, weight)
	}
	add(concept, weight)
	if !withAncestors {
		return
	}
	count := 0
	for ancestor, distance := range b.ontology.Ancestors(concept) {
		if count++; count > mostAncestors {
			return
		}
		add(ancestor, weight*math.Pow(ancestorDecay, float64(distance)))
	}
}

// add counts the words of the texts in a view, and in that of everything.
func (b *bags) add(view int, weight float64, texts ...string) {
	for _, text := range texts {
		for _, term := range b.lexicon.Terms(text) {
			if term.Verb && !b.keepVerbs {
				continue
			}
			if b.count(everything, term.Key, term.Word, weight); view != everything {
				b.counts[view][term.Key] += weight
			}
		}
	}
}

func (b *bags) count(view int, key uint64, word string, weight float64) {
	b.counts[view][key] += weight
	if b.words != nil && b.words[key] == "" {
		b.words[key] = word
	}
}
