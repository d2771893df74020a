package directory

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/svcmine/svcmine/internal/postings"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/bm25"
	"github.com/svcmine/svcmine/text"
)

// Past is what earlier requests say about a term.
type Past interface {
	Knows(term string) bool
	Rarity(term string) float32
}

// Request is a text analysed and matched with the services. It can be reused,
// and the zero value is ready.
type Request struct {
	Terms   []string // In order, with repeats.
	Guesses []string // Terms one slip away from words that nothing has.
	Best    float32  // The highest text score.
	Mass    float32  // The sum of the terms' IDF, which grows with the request.

	dir      *Directory
	query    []bm25.Term
	words    []string // The word behind each term of query.
	mentions map[int32]Mention

	text, cover, kin rank.Tally // By document.
	naming           struct{ rarity, capitals, place, first rank.Tally }
}

const (
	shortestSlip = 4   // Shorter words have too many neighbours to guess among.
	guessWeight  = 0.5 // Beside a typed word's 1.
	mostGuessed  = 32  // Words of one request.
)

// Read fills r for the text s.
func (d *Directory) Read(r *Request, s string, analyzer text.Analyzer, past Past) {
	r.dir, r.Terms, r.Guesses, r.query, r.words = d, r.Terms[:0], r.Guesses[:0], r.query[:0], r.words[:0]
	position := map[string]int{}
	analyzer.Each(s, func(word, term string) {
		r.Terms = append(r.Terms, term)
		if i, seen := position[term]; seen {
			r.query[i].Weight += 0.5 / r.query[i].Weight // About the root of the count.
			return
		}
		position[term] = len(r.query)
		r.query, r.words = append(r.query, bm25.Term{Text: term, Weight: 1}), append(r.words, word)
	})
	guessed := 0
	for i, term := range r.query {
		if guessed < mostGuessed && guessable(r.words[i]) && d.text.Documents(term.Text) == 0 && !past.Knows(term.Text) {
			guessed++
			if d.guess(r, r.words[i], analyzer, position) {
				r.query[i].Weight = 0 // Its guess stands in for it in Mass.
			}
		}
	}
	d.dropCommonest(r)
	d.match(r)
	d.matchNames(r, capitalized(s, analyzer), past)
	if r.mentions == nil {
		r.mentions = map[int32]Mention{}
	}
	d.mentions(r.mentions, s, analyzer)
}

func guessable(word string) bool {
	const longest = 40
	length := utf8.RuneCountInString(word)
	return length >= shortestSlip && length <= longest && !strings.ContainsFunc(word, unicode.IsDigit)
}

// guess adds the commonest word that is one slip from a typed one, and reports whether there is one.
func (d *Directory) guess(r *Request, typed string, analyzer text.Analyzer, position map[string]int) bool {
	var bestWord, bestTerm string
	most := 0
	for _, near := range d.words.Near(typed) {
		if utf8.RuneCountInString(typed) == shortestSlip && len(near) <= len(typed) {
			continue // So short a word is taken only for one that lost a letter.
		}
		analyzer.Each(near, func(word, term string) {
			if n := d.text.Documents(term); n > most {
				bestWord, bestTerm, most = word, term, n
			}
		})
	}
	if _, seen := position[bestTerm]; most > 0 && !seen {
		position[bestTerm], r.Guesses = len(r.query), append(r.Guesses, bestTerm)
		r.query, r.words = append(r.query, bm25.Term{Text: bestTerm, Weight: guessWeight}), append(r.words, bestWord)
	}
	return most > 0
}

// dropCommonest keeps the terms that are affordable, and sums their mass.
func (d *Directory) dropCommonest(r *Request) {
	lengths := make([]int, len(r.query))
	for i, term := range r.query {
		lengths[i] = d.text.Documents(term.Text)
	}
	longest, query, words := postings.Affordable(lengths), r.query, r.words
	r.query, r.words, r.Mass = query[:0], words[:0], 0
	for i, term := range query {
		if lengths[i] <= longest {
			r.query, r.words = append(r.query, term), append(r.words, words[i])
			r.Mass += float32(term.Weight * d.text.IDF(term.Text))
		}
	}
}

func (d *Directory) match(r *Request) {
	d.text.Scores(&r.text, r.query)
	r.Best = 0
	for doc := range r.text.Items() {
		if score := r.text.At(doc); score > r.Best && d.owners[doc] != absent {
			r.Best = score
		}
	}
}

// Match is how one service's text fits a request.
type Match struct {
	Text  float32 // Its BM25F score.
	Cover float32 // The share of its name that the request has.
	Kin   float32 // How much of its name it shares with the services of [Request.Relate].
}

// Match returns how a present service fits.
func (r *Request) Match(number int32) Match { return r.match(r.dir.docs[number]) }

func (r *Request) match(doc int32) Match {
	return Match{r.text.At(doc), r.cover.At(doc), r.kin.At(doc)}
}

// Mention returns where the request spells out a present service's name, if it does.
func (r *Request) Mention(number int32) (Mention, bool) {
	m, ok := r.mentions[r.dir.docs[number]]
	return m, ok
}

// Matching yields each present service that shares a term with the request.
func (r *Request) Matching() iter.Seq2[int32, Match] {
	return func(yield func(int32, Match) bool) {
		for doc := range r.text.Items() {
			if number := r.dir.owners[doc]; number != absent && !yield(number, r.match(doc)) {
				return
			}
		}
	}
}

// Mentioned yields, in no fixed order, each present service that the request names.
func (r *Request) Mentioned() iter.Seq2[int32, Mention] {
	return func(yield func(int32, Mention) bool) {
		for doc, m := range r.mentions {
			if number := r.dir.owners[doc]; number != absent && !yield(number, m) {
				return
			}
		}
	}
}

// Words returns the request's words that a present service has, the weightiest first.
func (r *Request) Words(number int32) []string {
	var matches []rank.Hit
	for i, term := range r.query {
		if score := r.dir.text.Contribution(term, int(r.dir.docs[number])); score > 0 {
			matches = append(matches, rank.Hit{ID: r.words[i], Score: score})
		}
	}
	slices.SortFunc(matches, rank.Compare)
	return rank.IDs(matches)
}
