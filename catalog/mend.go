package catalog

import "slices"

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
		items := usual(text)
		switch {
		case d.knowsAll(items):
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

// parts returns the known services that an unknown item lists in another way than its column, or else the item.
func (d *directory) parts(item string) []string {
	if !d.knows(item) {
		for _, separator := range listSeparators {
			if parts := split(item, separator); len(parts) > 1 && d.knowsAll(parts) {
				return parts
			}
		}
	}
	return []string{item}
}
