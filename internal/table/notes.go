package table

import (
	"regexp"
	"slices"
	"strings"
)

// notePattern matches what databases and report writers print below their rows.
var notePattern = regexp.MustCompile(`(?i)^(?:#\s|\(?\d+ (?:rows?|records?)\b|(?:generated|exported|printed|downloaded) (?:on|at|by|from)\b|source:|©|\+[-=+]+\+$|\x1a$)`)

// isNote reports whether a row below the header is no record: a remark, or, next
// to the header, a rule of dashes or the units of columns that mean nothing here.
func (t *Table) isNote(cells []Cell, opt Options) bool {
	if len(cells) == 1 && cells[0].Column == 0 && len(t.Columns) > 1 && notePattern.MatchString(cells[0].Text) {
		return true
	}
	if len(t.Rows) > 0 {
		return false
	}
	const longestUnit = 8
	rule, units := true, opt.Headless == nil && slices.ContainsFunc(t.Columns, opt.Known)
	for _, c := range cells {
		rule = rule && strings.Trim(c.Text, "-=+: ") == ""
		units = units && c.Column < len(t.Columns) && !opt.Known(t.Columns[c.Column]) && len(c.Text) <= longestUnit && !strings.ContainsAny(c.Text, "0123456789")
	}
	return rule || units
}

// dropTotals removes a last row that says "Total" and otherwise holds only numbers.
func (t *Table) dropTotals() {
	if len(t.Rows) < 2 {
		return
	}
	last := t.Rows[len(t.Rows)-1].Cells
	isText := func(c Cell) bool { return strings.Trim(c.Text, "0123456789.,+- ") != "" }
	if len(last) > 1 && slices.Contains([]string{"total", "totals", "grandtotal"}, Key(last[0].Text)) && !slices.ContainsFunc(last[1:], isText) {
		t.Rows = t.Rows[:len(t.Rows)-1]
	}
}
