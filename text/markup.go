package text

import (
	"html"
	"regexp"
	"strings"
)

var (
	// Only the usual tags are markup, since List<Order> and /weather/<city> are text.
	tagPattern = regexp.MustCompile(`</?(?i:a|b|i|p|u|br|hr|em|li|ol|ul|td|th|tr|h[1-6]|div|img|pre|sub|sup|` +
		`code|font|span|table|tbody|thead|strong|blockquote)(?:\s[^<>=]*=[^<>]*|\s*/?)>`)
	colourPattern = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	entityPattern = regexp.MustCompile(`&#?\w+;`)
)

// dropMarkup removes what pasting from a page or a terminal leaves in text.
func dropMarkup(s string) string {
	if strings.Contains(s, "<") {
		s = tagPattern.ReplaceAllLiteralString(s, " ")
	}
	if strings.Contains(s, "\x1b") {
		s = colourPattern.ReplaceAllLiteralString(s, "")
	}
	if strings.Contains(s, "&") && strings.Contains(s, ";") {
		s = entityPattern.ReplaceAllStringFunc(s, html.UnescapeString)
	}
	return s
}
