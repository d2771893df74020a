package catalog

import (
	"regexp"
	"slices"
	"strings"
)

func (d *directory) knows(reference string) bool {
	_, found := d.lookup(reference)
	return found
}

func (d *directory) knowsAll(references []string) bool {
	return !slices.ContainsFunc(references, func(reference string) bool { return !d.knows(reference) })
}

// mending corrects a column's way of splitting by the services that are known.
func (d *directory) mending(usual splitFunc) splitFunc {
	return func(text string) []string {
		if (isNull(text) || text == "None") && !d.knows(text) {
			return []string{}
		}
		items := usual(text)
		switch {
		case len(d.ids) == 0 || d.knowsAll(items):
			return items
		case d.knows(text):
			return []string{text}
		}
		var mended []string
		for _, item := range items {
			if last := len(mended) - 1; last >= 0 && (!d.knows(item) || !d.knows(mended[last])) && d.knows(mended[last]+", "+item) {
				mended[last] += ", " + item
			} else {
				mended = append(mended, d.parts(item)...)
			}
		}
		return mended
	}
}

// typedSeparators are tried only on an item that is unknown, the least likely to be inside a name first.
var typedSeparators = slices.Concat(listSeparators, []string{"->", "→", ">", " + ", "+", " & ", " and ", "/"})

var bulletPattern = regexp.MustCompile(`^(?:[-*•]|and) +`)

// parts returns the known services that an unknown item lists in another way than its column, or else the item.
func (d *directory) parts(item string) []string {
	if d.knows(item) {
		return []string{item}
	}
	bare := bulletPattern.ReplaceAllString(item, "")
	for _, separator := range typedSeparators {
		if bare != "" && (bare != item || strings.Contains(bare, separator)) {
			if parts := split(bare, separator); (len(parts) > 1 || slices.Equal(parts, []string{bare})) && d.knowsAll(parts) {
				return parts
			}
		}
	}
	return []string{item}
}
