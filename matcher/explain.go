package matcher

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
)

const (
	mostTerms    = 8   // Listed for one view.
	mostEvidence = 100 // Operations or fields listed under one signal.
	fieldLevels  = 3   // How deep fields are paired.

	// The least cosines at which two operations, or two fields, correspond.
	operationFloor = 0.3
	fieldFloor     = 0.5
)

func (c *comparison) explain(ctx context.Context, query *spec.Service, hits []rank.Hit) error {
	wanted := c.operationVectors(query)
	for n, hit := range hits {
		if err := ctx.Err(); err != nil {
			return err
		}
		i, _ := c.corpus.Index(hit.ID)
		pairs, err := c.correspond(query, wanted, c.corpus.Services()[i].Spec)
		if err != nil {
			return err
		}
		hits[n].Reasons = append(c.shares(i), pairs...)
	}
	return nil
}

// shares gives each view's part in a service's score, with the terms behind it.
func (c *comparison) shares(service int) []rank.Reason {
	var reasons []rank.Reason
	total := 0.0
	for v, part := range c.parts(service) {
		if part > 0 {
			reasons = append(reasons, rank.Reason{Signal: viewNames[v], Share: part, Evidence: c.sharedTerms(v, service)})
			total += part
		}
	}
	for i := range reasons {
		reasons[i].Share /= total
	}
	slices.SortStableFunc(reasons, func(a, b rank.Reason) int { return cmp.Compare(b.Share, a.Share) })
	return reasons
}

func (c *comparison) sharedTerms(view, service int) []string {
	index, top := c.indexes[view], rank.NewTop(mostTerms, nil)
	for n, term := range c.query[view] {
		services, values := index.Postings(term.Key)
		if at, shared := slices.BinarySearch(services, int32(service)); shared {
			top.Push(n, term.Value*index.IDF(term.Key)*values[at])
		}
	}
	var words []string
	for _, item := range top.Items() {
		words = append(words, c.words[c.query[view][item.Index].Key])
	}
	return words
}

// operationVectors returns the TF-IDF vector of each operation on its own.
func (c *comparison) operationVectors(s *spec.Service) []specindex.Vector {
	vectors := make([]specindex.Vector, len(s.Operations))
	for i := range vectors {
		alone := &spec.Service{Operations: s.Operations[i : i+1], Excerpt: true}
		v := (&bags{lexicon: c.lexicon, keepVerbs: true}).of(alone)[everything]
		for n, term := range v {
			// Words that the index drops, such as get, must not pass for rare ones.
			if services, _ := c.indexes[everything].Postings(term.Key); len(services) > 0 {
				v[n].Value *= 1 + c.indexes[everything].IDF(term.Key)
			}
		}
		vectors[i] = v.Normalize()
	}
	return vectors
}

// correspond pairs each operation of the query with the most similar one on
// offer, and then the fields of the two.
func (c *comparison) correspond(query *spec.Service, wanted []specindex.Vector, offer *spec.Service) ([]rank.Reason, error) {
	operations, fields := pairing{signal: "operations"}, pairing{signal: "fields"}
	pairs, err := nearest(wanted, c.operationVectors(offer), operationFloor)
	for i := 0; i < len(pairs) && err == nil; i++ {
		op := &query.Operations[i]
		if pairs[i] < 0 {
			operations.missing.add(op.Name)
			continue
		}
		other := &offer.Operations[pairs[i]]
		operations.found.add(op.Name + " → " + other.Name)
		err = cmp.Or(c.pairFields(&fields, "input", op.Input, other.Input), c.pairFields(&fields, "output", op.Output, other.Output))
	}
	return append(operations.reasons(), fields.reasons()...), err
}

func (c *comparison) pairFields(p *pairing, side string, wanted, offered *spec.Type) error {
	names, vectors := c.fieldVectors(wanted)
	others, otherVectors := c.fieldVectors(offered)
	pairs, err := nearest(vectors, otherVectors, fieldFloor)
	for i, j := range pairs {
		switch {
		case slices.Contains(others, names[i]):
			p.found.add(side + " " + names[i])
		case j >= 0:
			p.found.add(side + " " + names[i] + " → " + others[j])
		case len(vectors[i]) > 0: // A field called "return" is only packaging.
			p.missing.add(side + " " + names[i])
		}
	}
	return err
}

// fieldVectors returns the name of each field near the top of a message, and a
// vector of the words and the concepts that say what it is.
func (c *comparison) fieldVectors(message *spec.Type) (names []string, vectors []specindex.Vector) {
	for field := range (&spec.Service{Excerpt: true}).Fields([]*spec.Type{message}, fieldLevels) {
		b := bags{lexicon: c.lexicon, ontology: c.ontology}
		b.counts[everything] = map[uint64]float64{}
		b.add(everything, 1, field.Name)
		concepts := field.Concepts
		if len(concepts) == 0 && field.Type != nil {
			concepts = field.Type.Concepts
		}
		if len(concepts) > 0 {
			b.classify(everything, 1, concepts[0], true)
		}
		names, vectors = append(names, field.Name), append(vectors, specindex.NewVector(b.counts[everything]).Normalize())
	}
	return names, vectors
}

// nearest returns for each wanted vector the offered one with the highest cosine,
// or -1 if that is below floor.
func nearest(wanted, offered []specindex.Vector, floor float64) ([]int, error) {
	index, err := specindex.NewIndex(offered)
	if err != nil {
		return nil, err
	}
	pairs := make([]int, len(wanted))
	for i, v := range wanted {
		best := floor
		pairs[i] = -1
		for j, cosine := range index.Dots(v) {
			if cosine > best {
				pairs[i], best = j, cosine
			}
		}
	}
	return pairs, nil
}

// pairing lists what of the query was found in a service, and what was not.
type pairing struct {
	signal         string
	found, missing list
}

func (p pairing) reasons() []rank.Reason {
	return append(p.found.reason(p.signal), p.missing.reason("missing "+p.signal)...)
}

// list keeps the first distinct items that it is given.
type list struct {
	items []string
	seen  map[string]bool
}

func (l *list) add(item string) {
	if l.seen == nil {
		l.seen = map[string]bool{}
	}
	if !l.seen[item] && len(l.items) < mostEvidence {
		l.items = append(l.items, item)
	}
	l.seen[item] = true
}

func (l list) reason(signal string) []rank.Reason {
	if more := len(l.seen) - len(l.items); more > 0 {
		l.items = append(l.items, fmt.Sprintf("and %d more", more))
	}
	if len(l.items) == 0 {
		return nil
	}
	return []rank.Reason{{Signal: signal, Evidence: l.items}}
}
