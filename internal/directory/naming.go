package directory

import (
	"slices"
	"strings"
	"unicode"

	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/text"
)

// Naming holds hints of whether a request means a service by the words of its name.
type Naming struct {
	Rarity   float32 // [Match.Cover], with each term weighted by its rarity in earlier requests.
	Capitals float32 // The share of its name that the request writes with capitals.
	Place    float32 // How far into the request those terms stand, counted in terms from 1.
	First    float32 // The IDF of its name's first term, if the request has that.
}

// Naming returns the hints for a present service.
func (r *Request) Naming(number int32) Naming {
	doc, n := r.dir.docs[number], &r.naming
	return Naming{n.rarity.At(doc), n.capitals.At(doc), n.place.At(doc) / max(r.cover.At(doc), 1e-9), n.first.At(doc)}
}

func (d *Directory) matchNames(r *Request, capitals map[string]bool, past Past) {
	n := &r.naming
	for _, t := range []*rank.Tally{&r.cover, &r.kin, &n.rarity, &n.capitals, &n.place, &n.first} {
		t.Reset(len(d.owners))
	}
	for place, term := range r.query {
		key, weight := postings.Hash(term.Text), float32(min(term.Weight, 1))
		d.names.Tally(&r.cover, key, weight)
		d.names.Tally(&n.rarity, key, weight*past.Rarity(term.Text))
		d.names.Tally(&n.place, key, weight*float32(place+1))
		d.names.Tally(&n.first, postings.Extend(firstTerm, term.Text), weight*float32(d.text.IDF(term.Text)))
		if capitals[term.Text] {
			d.names.Tally(&n.capitals, key, weight)
		}
	}
}

// capitalized returns the terms of the words that have a capital, but for the first word.
func capitalized(s string, analyzer text.Analyzer) map[string]bool {
	terms, first := map[string]bool{}, true
	for word := range strings.FieldsSeq(s) {
		if !first && strings.ContainsFunc(word, unicode.IsUpper) {
			analyzer.Each(word, func(_, term string) { terms[term] = true })
		}
		first = false
	}
	return terms
}

// Relate finds the services whose names overlap with those of some present
// ones, as the names of one provider's services do.
func (r *Request) Relate(numbers []int32, analyzer text.Analyzer) {
	d := r.dir
	for _, number := range numbers {
		terms := analyzer.Terms(label(d.services[number]))
		slices.Sort(terms)
		for _, term := range slices.Compact(terms) {
			key := postings.Hash(term)
			d.names.Tally(&r.kin, key, d.names.Weight(key, d.docs[number])/float32(len(numbers)))
		}
	}
}
