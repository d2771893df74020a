package catalog

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// numberNameless gives each composition without an id its position, after a
// digest of them all. Positions alone would be the ids of another file's records
// too, and an update from one file would replace those of the other.
func numberNameless(compositions []Composition) {
	if !slices.ContainsFunc(compositions, func(c Composition) bool { return c.ID == "" }) {
		return
	}
	digest := sha256.New()
	encoder := json.NewEncoder(digest)
	for _, c := range compositions {
		_ = encoder.Encode(c.form()) // Text can be encoded, and a hash takes any write.
	}
	prefix := fmt.Sprintf("%.6x-", digest.Sum(nil))
	for i := range compositions {
		if compositions[i].ID == "" {
			compositions[i].ID = prefix + strconv.Itoa(i+1)
		}
	}
}

// makeUnique ends the later of n equal ids in ~2, ~3 and so on.
func makeUnique(n int, id func(int) *string) {
	uses := make(map[string]int, n)
	for i := range n {
		uses[*id(i)] = 0
	}
	for i := range n {
		base := *id(i)
		if uses[base]++; uses[base] == 1 {
			continue
		}
		for taken := true; taken; uses[base]++ {
			*id(i) = base + "~" + strconv.Itoa(uses[base])
			_, taken = uses[*id(i)]
		}
		uses[base]--
	}
}

// hasWholeIDs reports whether every id is a whole number, in whatever spelling.
// Among other ids, one such as 1.0 is text and stays as it is.
func (s *sheet) hasWholeIDs() bool {
	for _, cell := range s.cells(idField) {
		if digits, _ := wholeNumber(cell.Text); digits == "" {
			return false
		}
	}
	return s.has(idField)
}

var (
	decimalPattern  = regexp.MustCompile(`^(\d+|\d{1,3}(?:,\d{3})+)(?:[.,]0{1,2})?$`)
	exponentPattern = regexp.MustCompile(`^([1-9])(?:\.(\d+))?[eE]\+(\d\d?)$`)
)

// wholeNumber returns the digits of a whole number that a spreadsheet or a data
// frame may have respelled, as 1200.0, 1,200 or 1.2E+03, or else "". It is not
// exact if digits were lost, as they are when a long id is shown with an exponent.
func wholeNumber(s string) (digits string, exact bool) {
	if isDigits(s) {
		return s, true
	}
	if s == "" || s[0] > '9' {
		return "", false
	}
	if m := decimalPattern.FindStringSubmatch(s); m != nil {
		return strings.ReplaceAll(m[1], ",", ""), true
	}
	m := exponentPattern.FindStringSubmatch(s)
	if m == nil {
		return "", false
	}
	const shownInFull = 11 // Spreadsheets round numbers with more digits.
	exponent, _ := strconv.Atoi(m[3])
	fraction := strings.TrimRight(m[2], "0")
	if len(fraction) > exponent {
		return "", false
	}
	return m[1] + fraction + strings.Repeat("0", exponent-len(fraction)), exponent < shownInFull || len(m[2]) >= exponent
}

func isDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}
