package wordnet

import "slices"

// far is more links than any path has.
const far = 1 << 10

// Word is a word's senses, made ready to be compared many times.
//
// Both measures take the most similar pair of senses, as NLTK computes them: only
// nouns share a root, so a pair with any other part of speech may also meet at an
// imagined root above all the others. A word scores 1 with itself even when
// WordNet lacks it, and otherwise an unknown word scores 0.
type Word struct {
	text   string
	table  *table
	senses []sense
	above  ancestry // Of all the senses together.
	// The fewest links to the imagined root, from any sense and from one that is no noun.
	anyToRoot, otherToRoot int32
}

type sense struct {
	id     int32
	part   Part
	above  ancestry
	toRoot int32 // One link past its farthest ancestor.
}

// ancestry lists a synset and those above it, by rising number.
type ancestry []ancestor

// ancestor packs a synset's number above the fewest links that reach it.
type ancestor int32

const linkBits = 8

func (a ancestor) id() int32    { return int32(a >> linkBits) }
func (a ancestor) links() int32 { return int32(a & (1<<linkBits - 1)) }

// Lookup finds the senses of all of a word's [Lemmas], as the given parts of
// speech or, with none given, as any.
func Lookup(word string, parts ...Part) Word { return english().lookup(word, parts) }

func (t *table) lookup(word string, parts []Part) Word {
	if len(parts) == 0 {
		parts = allParts
	}
	w := Word{text: normalize(word), table: t, anyToRoot: far, otherToRoot: far}
	each := make(ancestry, 0, 64) // The senses' ancestries, end to end.
	for _, part := range parts {
		for _, e := range t.lemmas(w.text, part) {
			w.senses = slices.Grow(w.senses, len(e.senses))
			for _, id := range e.senses {
				start := len(each)
				s := sense{id: id, part: part}
				each, s.toRoot = t.climb(each, id)
				s.above = each[start:]
				if w.anyToRoot = min(w.anyToRoot, s.toRoot); part != Noun {
					w.otherToRoot = min(w.otherToRoot, s.toRoot)
				}
				w.senses = append(w.senses, s)
			}
		}
	}
	w.above = slices.Clone(each)
	slices.Sort(w.above)
	w.above = slices.CompactFunc(w.above, func(a, b ancestor) bool { return a.id() == b.id() })
	return w
}

// climb appends a synset's ancestry to list, and returns its links to the imagined root.
func (t *table) climb(list ancestry, id int32) (ancestry, int32) {
	start := len(list)
	list = append(list, ancestor(id<<linkBits))
	for n := start; n < len(list); n++ {
		for _, parent := range t.parents(list[n].id()) {
			if !slices.ContainsFunc(list[start:], func(a ancestor) bool { return a.id() == parent }) {
				list = append(list, ancestor(parent<<linkBits|(list[n].links()+1)))
			}
		}
	}
	toRoot := list[len(list)-1].links() + 1
	slices.Sort(list[start:])
	return list, toRoot
}

// shared calls visit for each synset that is in both ancestries.
func (a ancestry) shared(b ancestry, visit func(x, y ancestor)) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch x, y := a[i].id(), b[j].id(); {
		case x < y:
			i++
		case x > y:
			j++
		default:
			visit(a[i], b[j])
			i, j = i+1, j+1
		}
	}
}

// links returns the length of the shortest path through a shared ancestor.
func (a ancestry) links(b ancestry) int32 {
	shortest := int32(far)
	a.shared(b, func(x, y ancestor) { shortest = min(shortest, x.links()+y.links()) })
	return shortest
}

// Known reports whether WordNet has the word.
func (w Word) Known() bool { return len(w.senses) > 0 }

// Path returns 1 / (1 + the fewest hypernym links between the words' senses).
func (w Word) Path(other Word) float64 {
	switch {
	case w.text == other.text:
		return 1
	case !w.Known() || !other.Known():
		return 0
	}
	links := min(w.above.links(other.above), w.anyToRoot+other.otherToRoot, w.otherToRoot+other.anyToRoot)
	if links >= far {
		return 0
	}
	return 1 / float64(1+links)
}

// WuPalmer returns 2d / (2d + l₁ + l₂), where d is the depth of two senses' deepest
// shared ancestor, and l₁ and l₂ are their links to it (Wu and Palmer 1994).
//
// NLTK's value can change when the words are swapped, and can be below 1 for a
// sense with two parents against itself. This is the larger of its two values,
// and 1 for words that share a sense.
func (w Word) WuPalmer(other Word) float64 {
	if w.text == other.text {
		return 1
	}
	var best float64
	for _, a := range w.senses {
		for _, b := range other.senses {
			best = max(best, w.table.wuPalmer(a, b))
		}
	}
	return best
}

func (t *table) wuPalmer(a, b sense) float64 {
	const imagined = -1
	if a.id == b.id {
		return 1
	}
	// The deepest ancestors, by their shortest ways down, are the candidates.
	first, deepest, hasA, hasB := int32(imagined), int32(1), false, false
	if a.part == Noun && b.part == Noun {
		deepest = 0
	}
	if a.part == b.part { // No link joins two parts of speech.
		a.above.shared(b.above, func(x, _ ancestor) {
			depth := int32(t.synsets[x.id()].minDepth)
			if depth > deepest {
				first, deepest, hasA, hasB = x.id(), depth, false, false
			}
			if depth == deepest {
				hasA, hasB = hasA || x.id() == a.id, hasB || x.id() == b.id
			}
		})
	}
	score := func(id int32) float64 {
		depth, links := int32(1), a.toRoot+b.toRoot
		if id != imagined {
			var room [32]ancestor
			above, _ := t.climb(room[:0], id)
			depth, links = int32(t.synsets[id].maxDepth), a.above.links(above)+b.above.links(above)
		}
		return float64(2*depth) / float64(2*depth+links)
	}
	switch {
	case deepest == 0:
		return 0
	case hasA:
		return max(score(a.id), score(first))
	case hasB:
		return max(score(b.id), score(first))
	}
	return score(first)
}
