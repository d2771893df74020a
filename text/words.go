package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Words splits s into lower-case words.
//
// A word is a run of letters, digits and marks in any script. An identifier
// gives its parts and then itself, so "YouTube" gives you, tube and youtube, and
// is found by either spelling; parts of one character are dropped. Scripts
// that do not put spaces between words give each pair of neighbouring
// characters, and each Chinese character alone as well.
//
// HTML tags and a terminal's colour codes are not words, and an entity such as
// &eacute; is its character.
func Words(s string) []string {
	words := make([]string, 0, len(s)/6)
	scan(s, func(spelling string) { words = append(words, fold(spelling)) })
	return words
}

// fold returns the word that is so spelled.
func fold(spelling string) string {
	if isASCII(spelling) {
		return strings.ToLower(spelling)
	}
	return cases.Fold().String(spelling)
}

func isASCII(s string) bool { return utf8.RuneCountInString(s) == len(s) }

// class is what a character means to the scanner.
type class uint8

const (
	separator class = iota
	lower           // Also letters without case.
	upper
	digit
	mark     // Belongs to the character before it.
	unspaced // Of a script that is indexed by pairs of characters.
)

var asciiClasses = func() (classes [utf8.RuneSelf]class) {
	for r := range rune(utf8.RuneSelf) {
		classes[r] = classify(r)
	}
	return classes
}()

func classify(r rune) class {
	switch {
	case unicode.IsUpper(r):
		return upper
	case unicode.IsDigit(r):
		return digit
	case unicode.IsMark(r):
		return mark
	case !unicode.IsLetter(r):
		return separator
	case r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	}
	return lower
}

// next returns the class of the character at s[i] and where the one after it
// starts. The end of s is a separator.
func next(s string, i int) (class, int) {
	if i < len(s) && s[i] < utf8.RuneSelf {
		return asciiClasses[s[i]], i + 1
	}
	return nextWide(s, i)
}

func nextWide(s string, i int) (class, int) {
	r, size := utf8.DecodeRuneInString(s[i:])
	return classify(r), i + size
}

// scanner is given each word as the text spells it.
type scanner func(spelling string)

func scan(s string, emit scanner) {
	s = norm.NFKC.String(dropMarkup(s))
	for i := 0; i < len(s); {
		if s[i] == ' ' {
			i++
			continue
		}
		switch first, end := next(s, i); first {
		case separator, mark:
			i = end
		case unspaced:
			i += emit.pairs(s[i:])
		default:
			// Most words are plain: small letters after the first, and then a space or a stop.
			for end < len(s) && s[end]-'a' < 26 {
				end++
			}
			if after, _ := next(s, end); after == separator && first != digit {
				emit(s[i:end])
				i = end
			} else {
				i += emit.identifier(s[i:])
			}
		}
	}
}

// identifier emits the words of the run that starts s, and returns its length.
func (emit scanner) identifier(s string) int {
	part, letters := 0, 0 // Where the current part, and the current run of letters, began.
	before, i := next(s, 0)
	for {
		now, end := next(s, i)
		if now == mark {
			i = end
			continue
		}
		ended := now == separator || now == unspaced
		if ended && part == 0 {
			emit(s[:i])
			return i
		}
		if numeric := (now == digit) != (before == digit); ended || numeric {
			emit.part(s[part:i])
			if letters < part && (letters > 0 || !ended) {
				emit(s[letters:i])
			}
			part, letters = i, i
		} else if now == upper && (before == lower || startsWord(s, end)) {
			emit.part(s[part:i])
			part = i
		}
		if ended {
			emit(s[:i])
			return i
		}
		before, i = now, end
	}
}

// startsWord reports whether the capital before s[i] begins a word, as the P of
// XMLParser does and the I of APIs does not.
func startsWord(s string, i int) bool {
	second, end := next(s, i)
	if second != lower {
		return false
	}
	third, _ := next(s, end)
	return s[i] != 's' || third == lower
}

// pairs emits the words of the unspaced run that starts s, and returns its length.
func (emit scanner) pairs(s string) int {
	previous, i := 0, 0
	for {
		now, end := next(s, i)
		if now != unspaced {
			return i
		}
		for now, after := next(s, end); now == mark; now, after = next(s, end) {
			end = after
		}
		if i > 0 {
			emit(s[previous:end])
		}
		r, _ := utf8.DecodeRuneInString(s[i:])
		if following, _ := next(s, end); unicode.Is(unicode.Han, r) || i == 0 && following != unspaced {
			emit(s[i:end])
		}
		previous, i = i, end
	}
}

func (emit scanner) part(s string) {
	if _, size := utf8.DecodeRuneInString(s); size < len(s) {
		emit(s)
	}
}
