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
func Stem(word string) string { return lookup([]byte(word)).stem }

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

// form is all that analysis needs to know about one word.
type form struct {
	word, stem string
	stop       bool
}

// Stemming costs a hundred times a look-up, and texts repeat their words, so
// recent forms are remembered. A slot holds the last word that hashed to it,
// which bounds the memory and needs no lock.
var (
	recent     [1 << 16]atomic.Pointer[form]
	recentSeed = maphash.MakeSeed()
)

// longestStemmed is the length in bytes past which a word is a key or a hash, not language.
const longestStemmed = 48

func lookup(word []byte) *form {
	if len(word) > longestStemmed {
		whole := string(word)
		return &form{word: whole, stem: whole}
	}
	slot := &recent[maphash.Bytes(recentSeed, word)%uint64(len(recent))]
	f := slot.Load()
	if f == nil || f.word != string(word) {
		f = &form{word: string(word)}
		f.stop, f.stem = stopWords[f.word], stem(f.word)
		slot.Store(f)
	}
	return f
}

func stem(word string) string {
	first, _ := utf8.DecodeRuneInString(word)
	if !unicode.In(first, unicode.Latin, unicode.Greek) {
		return word // Elsewhere a mark makes another letter, not an accented one.
	}
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(word))
	if bare == "apis" {
		return "api" // Snowball keeps the s after an i, and no word is commoner in this field.
	}
	return english.Stem(bare, true)
}
