package catalog

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/table"
)

// splitFunc cuts a cell's text into items.
type splitFunc func(string) []string

// listSeparators are what may stand between items, the least likely to be inside one first.
var listSeparators = []string{"###", "|", ";", "\n", "\t", ",", "，", "、"}

// separator returns what divides the lists in f's column: that which the most
// cells hold, so that "Foo, Inc|Bar" has two items. It is "" if there are no lists.
// Unless loose, commas and white space are taken for parts of an item.
func (s *sheet) separator(f field, loose bool) string {
	const enough = 1000 // Cells that agree.
	counts := make([]int, len(listSeparators))
	numbers := loose // Every cell holds only numbers, and spaces between them.
	spaced := false
	for _, cell := range s.cells(f) {
		if cell.List != nil {
			continue
		}
		text := cell.Text
		numbers = numbers && strings.Trim(text, "0123456789 ") == ""
		spaced = spaced || numbers && strings.Contains(text, " ")
		if strings.Contains(text, "&") {
			text = entityPattern.ReplaceAllString(text, "")
		}
		if i := slices.IndexFunc(listSeparators, func(sep string) bool { return strings.Contains(text, sep) }); i >= 0 {
			if counts[i]++; counts[i] == enough && loose {
				break
			}
		}
	}
	if !loose {
		counts = counts[:slices.Index(listSeparators, "\n")]
	}
	switch most := slices.Max(counts); {
	case counts[0] > 0:
		return listSeparators[0]
	case most > 0:
		return listSeparators[slices.Index(counts, most)]
	case numbers && spaced && !s.isSingular():
		return " "
	}
	return ""
}

const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

var (
	entityPattern      = regexp.MustCompile(`&#?\w+;`)
	itemPattern        = regexp.MustCompile(quoted + `|[^,\s][^,]*`)
	hashtagsPattern    = regexp.MustCompile(`^#[\pL\d_-]+(?: +#[\pL\d_-]+)+$`)
	quotedItemsPattern = regexp.MustCompile(`^"[^"]*"(?:, *"[^"]*")*$`)
)

func (s *sheet) splitter(f field, loose bool) splitFunc {
	separator := s.separator(f, loose)
	return func(text string) []string { return split(text, separator) }
}

// split cuts a bracketed list, or else text at the separator, if there is one.
func split(text, separator string) []string {
	var items []string
	switch {
	case isBracketed(text):
		items = itemPattern.FindAllString(text[strings.IndexAny(text, "[{(")+1:len(text)-1], -1)
		for i, item := range items {
			items[i] = unquote(item)
		}
	case text[0] == '#' && hashtagsPattern.MatchString(text):
		items = strings.Split(text, "#")
	case text[0] == '"' && quotedItemsPattern.MatchString(text):
		return split("["+text+"]", "")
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

// isBracketed reports whether text is a list as Python, R, JSON or SQL print one.
func isBracketed(text string) bool {
	switch first, last := text[0], text[len(text)-1]; {
	case first == '[' && last == ']', first == '{' && last == '}':
		return !strings.Contains(text, "]|[")
	case last == ')':
		return strings.HasPrefix(text, "('") || strings.HasPrefix(text, `("`) || strings.HasPrefix(text, `c("`)
	}
	return false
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

// itemKeys are the keys by which an object in a list stands for an item, the surest first.
var itemKeys = [fieldCount][]string{
	tagsField:     strings.Fields("name title label tag text value slug id"),
	categoryField: strings.Fields("name title label category text value slug id"),
	servicesField: strings.Fields("id serviceid apiid toolid name servicename apiname toolname title service api tool slug url"),
}

// items returns the list in a cell.
func (s *sheet) items(cell table.Cell, line int, split splitFunc) ([]string, error) {
	if strings.HasPrefix(cell.Text, "[{'") {
		cell.Text = pythonPattern.ReplaceAllStringFunc(cell.Text, pythonToJSON)
	}
	items, ok := cell.Items(itemKeys[s.fields[cell.Column]]...)
	switch {
	case !ok:
		return nil, s.Errorf(line, fault.ErrFormat, "an item under %.80q has neither an id nor a name; to leave the column out, give %s",
			s.Columns[cell.Column], s.option(s.fields[cell.Column], "-"))
	case items == nil:
		return split(cell.Text), nil
	}
	return items, nil
}

var pythonPattern = regexp.MustCompile(quoted + `|[A-Za-z]+`)

// pythonToJSON respells a string or a constant as a data frame prints it in a cell.
func pythonToJSON(token string) string {
	if token[0] != '"' && token[0] != '\'' {
		return "null" // True, None or nan, none of which names an item.
	}
	text, _ := json.Marshal(unquote(token)) // Text can be encoded.
	return string(text)
}

// splitCategories cuts only what is plainly a list, since a category's name may hold a comma.
func splitCategories(text string) []string {
	if isBracketed(text) || strings.Contains(text, "###") {
		return split(text, "###")
	}
	return nil
}
