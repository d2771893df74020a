package table

import "slices"

// The header is looked for within this much of a file.
const (
	sampleBytes = 1 << 20
	sampleRows  = 30
)

// layout is a guess at how a delimited file is laid out.
type layout struct {
	separator rune
	start     int // The offset of the header.
	known     int // The header's known headings.
	filled    int // Its cells that are not empty.
	regular   int // The sampled rows that are as wide as it, if it has several columns.
}

// findLayout tries each separator, and keeps that which reveals the most known
// headings, or else the most rows of one width.
func findLayout(data []byte, known func(string) bool) layout {
	var best layout
	for i, separator := range "\t,;|" {
		l := findHeader(data[:min(len(data), sampleBytes)], separator, known)
		if i == 0 || l.known > best.known || l.known == best.known && l.regular > best.regular {
			best = l
		}
	}
	return best
}

func findHeader(data []byte, separator rune, known func(string) bool) layout {
	r := newReader(data, separator)
	r.LazyQuotes = true
	best := layout{separator: separator}
	var widths []int
	width, widest := 0, 0
	indexed := false // The best row lacks only the heading of a data frame's index.
	for range sampleRows {
		row := layout{separator: separator, start: int(r.InputOffset())}
		fields, err := r.Read()
		if err != nil {
			break
		}
		if inner, whole := unwrap(fields, separator), row; len(inner) > len(fields) {
			if whole.count(inner, known); whole.known > 1 {
				fields = inner
			}
		}
		row.count(fields, known)
		// Titles are narrower than the header. A row that is not wider must be
		// plainly a header, since a record's values can look like headings.
		wider := row.filled > widest && row.known >= best.known && (!indexed || row.known > best.known)
		plainer := row.known > max(best.known, 1) && (best.known == 0 || row.known == row.filled)
		if wider || plainer {
			best, width, indexed = row, len(fields), row.known > 0 && fields[0] == ""
		}
		widths, widest = append(widths, len(fields)), max(widest, row.filled)
	}
	for _, w := range widths {
		if w == width && w > 1 {
			best.regular++
		}
	}
	return best
}

func (l *layout) count(fields []string, known func(string) bool) {
	const longestHeading = 100
	var keys []string
	for _, field := range fields {
		if field = tidy(field); field != "" {
			l.filled++
		}
		if len(field) <= longestHeading && known(field) {
			keys = append(keys, Key(field))
		}
	}
	slices.Sort(keys)
	l.known = len(slices.Compact(keys))
}
