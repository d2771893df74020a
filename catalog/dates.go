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

// dateColumn reads a sheet's dates. The order of day and month is one for the whole column.
type dateColumn struct {
	*sheet
	orders  []dates.Order // Those that every date so far allows.
	open    []openDate
	settler openDate // The latest date that ruled out an order.
}

// openDate awaits the order of day and month.
type openDate struct {
	dates.Date
	row  int
	text string
}

func (s *sheet) newDateColumn() (*dateColumn, error) {
	c := &dateColumn{sheet: s, orders: []dates.Order{dates.DayFirst, dates.MonthFirst, dates.YearFirst}}
	if given := dates.Order(s.source.DateOrder); slices.Contains(c.orders, given) {
		c.orders = []dates.Order{given}
	} else if given != "" {
		return nil, fault.Errorf(fault.ErrConfig, "catalog: the date order is %.20q; it must be dmy, mdy or ymd", given)
	}
	return c, nil
}

// read returns a row's date, or the zero time if it is unknown or left for settle.
func (c *dateColumn) read(row int, text string) (day time.Time, err error) {
	if text == "" {
		return day, nil
	}
	line := c.Rows[row].Line
	date, ok := dates.Parse(text)
	if !ok {
		return day, c.Errorf(line, fault.ErrValue, "%.40q is not a date: write it as 2024-01-31, or leave the column out with %s", text, c.option(publishedField, "-"))
	}
	if day, ok = date.Settled(); ok {
		return day, nil
	}
	c.open = append(c.open, openDate{date, row, text})
	before := len(c.orders)
	c.orders = slices.DeleteFunc(c.orders, func(o dates.Order) bool { return date.In(o).IsZero() })
	switch {
	case len(c.orders) == 0 && c.settler.text == "":
		err = c.Errorf(line, fault.ErrValue, "%.40q is not a date in the order %s, which --date-order (Source.DateOrder) gives", text, c.source.DateOrder)
	case len(c.orders) == 0:
		err = c.Errorf(line, fault.ErrValue, "the date %.40q has day and month in another order than %.40q on line %d", text, c.settler.text, c.Rows[c.settler.row].Line)
	case len(c.orders) < before:
		c.settler = c.open[len(c.open)-1]
	}
	return day, err
}

// settle passes on the dates that had to wait for the rest of the column.
func (c *dateColumn) settle(set func(row int, day time.Time)) error {
	orders := c.orders
	if len(orders) > 1 && !slices.ContainsFunc(c.open, func(d openDate) bool { return d.MayStartWithYear() }) {
		orders = slices.DeleteFunc(orders, func(o dates.Order) bool { return o == dates.YearFirst })
	}
	for _, d := range c.open {
		day := d.In(orders[0])
		for _, other := range orders[1:] {
			if !d.In(other).Equal(day) {
				return c.Errorf(c.Rows[d.row].Line, fault.ErrValue, "the date %.40q is ambiguous, and no other in its column settles the order of day and month: give --date-order %s or %s (Source.DateOrder)", d.text, orders[0], other)
			}
		}
		set(d.row, day)
	}
	return nil
}
