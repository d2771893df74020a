package text

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
	"golang.org/x/text/unicode/norm"
)

// Stem returns the term for a lower-case word: its English Snowball stem,
// without accents. Words of other scripts pass unchanged.
func Stem(word string) string { return lookup(word, false).stem }

// IsStopWord reports whether a lower-case word is an English function word.
// Words that tell operations apart, such as get, up, off and all, are not.
func IsStopWord(word string) bool { return stopWords[word] }

var stopWords = func() map[string]bool {
	const list = `a about again also am an and any are as at be because been being both but by
		can could d did do does doing don during each etc few for from further had has have having
		he her here hers herself him himself his how i if in into is it its itself just ll m may me
		might more most much must my myself no nor not of on once only or other our ours ourselves
		own re s same shall she should so some such t than that the their theirs them themselves
		then there these they this those through to too until ve very via was we were what when
		where which while who whom whose why will with would you your yours yourself yourselves`
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}()

// form is all that analysis needs to know about one spelling of a word. It fills one cache line.
type form struct {
	key        key
	word, stem string
	stop       bool
}

// key is a short spelling, then its length and whether it is to be case-folded.
// Holding the bytes spares each look-up a read from elsewhere in memory.
type key [24]byte

// Stemming costs a hundred times a look-up, and texts repeat their words, so
// recent forms are remembered. A spelling has a set of four slots, in which it
// may oust another; that bounds the memory and needs no lock.
var (
	recent     [1 << 15][4]atomic.Pointer[form]
	recentSeed = maphash.MakeSeed()
)

func lookup(spelling string, folded bool) *form {
	var k key
	const last = len(k) - 1
	if len(spelling) > last {
		return newForm(k, spelling, folded)
	}
	if k[last] = byte(2 * copy(k[:], spelling)); folded {
		k[last]++
	}
	hash := maphash.String(recentSeed, spelling)
	set := &recent[hash%uint64(len(recent))]
	slot := &set[hash>>62]
	for i := range set {
		f := set[i].Load()
		if f == nil {
			slot = &set[i]
			break
		}
		if f.key == k {
			return f
		}
	}
	f := newForm(k, spelling, folded)
	slot.Store(f)
	return f
}

func newForm(k key, spelling string, folded bool) *form {
	word := strings.Clone(spelling) // Or it would keep its whole text in memory.
	if folded {
		word = fold(word)
	}
	if word != spelling && isASCII(spelling) { // Its lower-case twin has been stemmed, or soon will be.
		twin := *lookup(word, true)
		twin.key = k
		return &twin
	}
	return &form{key: k, word: word, stem: stem(word), stop: stopWords[word]}
}

// longestStemmed is the length in bytes past which a word is a key or a hash, not language.
const longestStemmed = 48

func stem(word string) string {
	first, _ := utf8.DecodeRuneInString(word)
	if len(word) > longestStemmed || !unicode.In(first, unicode.Latin, unicode.Greek) {
		return word // In other scripts a mark makes another letter, not an accented one.
	}
	if !isASCII(word) {
		word = strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Mn, r) {
				return -1
			}
			return r
		}, norm.NFD.String(word))
	}
	if word == "apis" {
		return "api" // Snowball keeps the s after an i, and no word is commoner in this field.
	}
	return english.Stem(word, true)
}
