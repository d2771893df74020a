package catalog

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/internal/table"
)

// cells yields each cell that holds f, with the index of its row.
func (s *sheet) cells(f field) iter.Seq2[int, table.Cell] {
	return func(yield func(int, table.Cell) bool) {
		for i := 0; i < len(s.Rows) && s.has(f); i++ {
			for _, cell := range s.Rows[i].Cells {
				if s.fields[cell.Column] == f && !yield(i, cell) {
					return
				}
			}
		}
	}
}

// splitFunc cuts a cell's text into items.
type splitFunc func(string) []string

// listSeparators are what may stand between items, the least likely to be inside one first.
var listSeparators = []string{"###", "|", ";", "\n", "\t", ",", "，", "、"}

// separator returns what divides the lists in f's column: that which the most
// cells hold, so that "Foo, Inc|Bar" has two items. It is "" if there are no lists.
func (s *sheet) separator(f field, commas bool) string {
	counts := make([]int, len(listSeparators))
	for _, cell := range s.cells(f) {
		if cell.List != nil {
			continue
		}
		text := cell.Text
		if strings.Contains(text, "&") {
			text = entityPattern.ReplaceAllString(text, "")
		}
		if i := slices.IndexFunc(listSeparators, func(sep string) bool { return strings.Contains(text, sep) }); i >= 0 {
			counts[i]++
		}
	}
	if !commas {
		counts = counts[:slices.Index(listSeparators, ",")]
	}
	if counts[0] > 0 {
		return listSeparators[0]
	} else if most := slices.Max(counts); most > 0 {
		return listSeparators[slices.Index(counts, most)]
	}
	return ""
}

var (
	entityPattern = regexp.MustCompile(`&#?\w+;`)
	itemPattern   = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^,\s][^,]*`)
)

func (s *sheet) splitter(f field, commas bool) splitFunc {
	separator := s.separator(f, commas)
	return func(text string) []string {
		var items []string
		switch {
		case isBracketed(text):
			items = itemPattern.FindAllString(text[1:len(text)-1], -1)
			for i, item := range items {
				items[i] = unquote(item)
			}
		case separator == "":
			return []string{text}
		case separator == ";" && strings.Contains(text, "&"):
			items = splitAroundEntities(text)
		default:
			items = strings.Split(text, separator)
		}
		for i, item := range items {
			items[i] = strings.TrimSpace(item)
		}
		return slices.DeleteFunc(items, func(item string) bool { return item == "" })
	}
}

// isBracketed reports whether text is a list as Python, JSON or SQL print one.
func isBracketed(text string) bool {
	ends := string([]byte{text[0], text[len(text)-1]})
	return (ends == "[]" || ends == "{}") && !strings.Contains(text, "]|[")
}

func unquote(item string) string {
	if text, err := strconv.Unquote(item); err == nil {
		return strings.ToValidUTF8(text, "")
	}
	if len(item) > 1 && item[0] == item[len(item)-1] && (item[0] == '\'' || item[0] == '"') {
		return strings.NewReplacer(`\'`, `'`, `\"`, `"`, `\/`, `/`, `\\`, `\`).Replace(item[1 : len(item)-1])
	}
	return item
}

var semicolonItemPattern = regexp.MustCompile(`(?:&(?:amp|quot|lt|gt|apos|nbsp|#\d+);|[^;])+`)

// splitAroundEntities splits at semicolons, other than that of an &amp; left by a crawler.
func splitAroundEntities(text string) []string { return semicolonItemPattern.FindAllString(text, -1) }

func appendItems(items []string, cell table.Cell, split splitFunc) []string {
	more := cell.List
	if more == nil {
		more = split(cell.Text)
	}
	if items == nil && len(more) > 0 {
		return more
	}
	return append(items, more...)
}

// keepingNames mends split where it cuts the name of a known service in two.
func (d *directory) keepingNames(split splitFunc) splitFunc {
	known := func(reference string) bool {
		_, found := d.lookup(reference)
		return found
	}
	return func(text string) []string {
		items := split(text)
		if len(items) < 2 || !slices.ContainsFunc(items, func(item string) bool { return !known(item) }) {
			return items
		}
		if known(text) {
			return []string{text}
		}
		whole := items[:1]
		for _, item := range items[1:] {
			if last := &whole[len(whole)-1]; (!known(item) || !known(*last)) && known(*last+", "+item) {
				*last += ", " + item
			} else {
				whole = append(whole, item)
			}
		}
		return whole
	}
}
