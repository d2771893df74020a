package catalog

import (
	"slices"
	"strings"
	"time"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/dates"
	"github.com/svcmine/svcmine/internal/table"
)

// DateOrder says which of day and month comes first in a date that is all numbers.
type DateOrder string

// The orders. A date that starts with a four-digit year needs none.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd" // For two-digit years, as in 24-01-31.
)

var flags = strings.Fields("true false yes no t f y n 1")

// mayHoldDates tells by a column's first value whether its heading means a date.
// "Published" may be a flag, and "time" a duration or an hour.
func (s *sheet) mayHoldDates(column int) bool {
	key := table.Key(s.Columns[column])
	for _, row := range s.Rows {
		text := strings.ToLower(row.Text(column))
		date, ok := dates.Parse(text)
		switch {
		case ok && date.IsZero():
		case key == "time" || key == "starttime":
			return ok && len(text) >= len("1/2/2006")
		case key == "year":
			return ok
		default:
			return !slices.Contains(flags, text)
		}
	}
	return false
}

// dates returns each row's date. The order of day and month is one for the whole column.
func (s *sheet) dates() ([]time.Time, error) {
	orders := []dates.Order{dates.DayFirst, dates.MonthFirst, dates.YearFirst}
	if given := dates.Order(s.source.DateOrder); slices.Contains(orders, given) {
		orders = []dates.Order{given}
	} else if given != "" {
		return nil, fault.Errorf(fault.ErrConfig, "catalog: the date order is %.20q; it must be dmy, mdy or ymd", given)
	}
	type openDate struct {
		dates.Date
		row  int
		text string
	}
	var open []openDate
	var settler openDate // The latest date that ruled out an order.
	days := make([]time.Time, len(s.Rows))
	for i, cell := range s.cells(publishedField) {
		text, line := cell.String(), s.Rows[i].Line
		date, ok := dates.Parse(text)
		if !ok {
			return nil, s.Errorf(line, fault.ErrValue, "%.40q is not a date: write it as 2024-01-31, or leave the column out with %s", text, s.option(publishedField, "-"))
		}
		if days[i], ok = date.Settled(); ok {
			continue
		}
		open = append(open, openDate{date, i, text})
		before := len(orders)
		orders = slices.DeleteFunc(orders, func(o dates.Order) bool { return date.In(o).IsZero() })
		switch {
		case len(orders) == 0 && settler.text == "":
			return nil, s.Errorf(line, fault.ErrValue, "%.40q is not a date in the order %s, which --date-order (Source.DateOrder) gives", text, s.source.DateOrder)
		case len(orders) == 0:
			return nil, s.Errorf(line, fault.ErrValue, "the date %.40q has day and month in another order than %.40q on line %d", text, settler.text, s.Rows[settler.row].Line)
		case len(orders) < before:
			settler = open[len(open)-1]
		}
	}
	if len(orders) > 1 && !slices.ContainsFunc(open, func(d openDate) bool { return d.MayStartWithYear() }) {
		orders = slices.DeleteFunc(orders, func(o dates.Order) bool { return o == dates.YearFirst })
	}
	for _, d := range open {
		days[d.row] = d.In(orders[0])
		if j := slices.IndexFunc(orders, func(o dates.Order) bool { return !d.In(o).Equal(days[d.row]) }); j >= 0 {
			return nil, s.Errorf(s.Rows[d.row].Line, fault.ErrValue, "the date %.40q is ambiguous, and no other in its column settles the order of day and month: give --date-order %s or %s (Source.DateOrder)", d.text, orders[0], orders[j])
		}
	}
	return days, nil
}
