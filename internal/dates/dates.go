// Package dates reads a calendar day however people and programs spell it. It
// never guesses between day and month: the caller settles that, for a whole column.
package dates

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// Order is the order of day, month and year in a date that is all numbers.
type Order string

// The orders.
const (
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
	YearFirst  Order = "ymd"
)

// Date is a day, or three numbers that await their [Order].
type Date struct {
	day     time.Time
	numbers [3]string
	dashed  bool
}

// Settled returns the day at midnight UTC, and true, if it needs no order. It
// is the zero time for a word such as "n/a".
func (d Date) Settled() (time.Time, bool) { return d.day, d.numbers[0] == "" }

// IsZero reports whether the date is unknown.
func (d Date) IsZero() bool { return d.numbers[0] == "" && d.day.IsZero() }

// In returns the day in the given order, or the zero time if there is no such day.
func (d Date) In(order Order) time.Time {
	n := d.numbers
	switch {
	case n[0] == "":
		return d.day
	case order == DayFirst:
		return day(n[2], n[1], n[0])
	case order == MonthFirst:
		return day(n[2], n[0], n[1])
	}
	return day(n[0], n[1], n[2])
}

// MayStartWithYear reports whether [YearFirst] is a usual reading, as it is of
// 24-01-31 but not of 24/01/31.
func (d Date) MayStartWithYear() bool { return d.dashed }

var (
	blanks = []string{"", "-", "--", "?", "0", "n/a", "#n/a", "na", "nan", "nat", "none", "null", `\n`, "unknown", "tbd", "0000-00-00"}
	// A clock, with what belongs to it: a fraction, am or pm, a zone.
	clockPattern = regexp.MustCompile(`(?:(?:t|:|,? +(?:at +)?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?|t\d{4,6}) *(?:[ap]\.?m\.?)? *(?:z|[a-z]{3,4})? *(?:[+-]\d\d?:?(?:\d\d)?)?(?: [a-z]{3,4}| \(.*\))?`)
	// A number, alone or as .NET wraps one in JSON.
	numberPattern = regexp.MustCompile(`^(?:/date\()?(\d+)(?:[.,]\d+|(?:[+-]\d{4})?\)/)?$`)
	// A month as spreadsheets show it, such as Jan-24.
	monthPattern = regexp.MustCompile(`^[a-z]+(?:-| ?')\d\d$`)
	partPattern  = regexp.MustCompile(`\d+|[a-z]+`)
	fillers      = []string{"st", "nd", "rd", "th", "of"}
)

// Parse reads a date, and reports whether it is one in any order. A time of day
// is dropped, and its zone is not applied.
func Parse(text string) (Date, bool) {
	const longest = 80
	if len(text) > longest {
		return Date{}, false
	}
	if d := fromUsual(text); d.isValid() {
		return d, true
	}
	text = strings.TrimSpace(clockPattern.ReplaceAllString(strings.ToLower(width.Narrow.String(text)), " "))
	if slices.Contains(blanks, text) || text == "0001-01-01" {
		return Date{}, true
	}
	var d Date
	if m := numberPattern.FindStringSubmatch(text); m != nil && (len(m[1]) > 4 || strings.TrimSuffix(text, ".0") == m[1]) {
		d.day = fromNumber(m[1])
	} else {
		d = fromParts(text)
	}
	return d, d.isValid()
}

func (d Date) isValid() bool {
	return !d.In(DayFirst).IsZero() || !d.In(MonthFirst).IsZero() || !d.In(YearFirst).IsZero()
}

// fromUsual quickly reads three numbers with one mark between them, before any clock or zone.
func fromUsual(text string) Date {
	var n [3]string
	var marks [3]byte // After each number.
	for i := range n {
		end := 0
		for end < len(text) && text[end]-'0' < 10 {
			end++
		}
		if n[i], text = text[:end], text[end:]; text != "" {
			marks[i], text = text[0], text[1:]
		}
	}
	switch {
	case marks[0] != marks[1] || strings.IndexByte("-/.", marks[0]) < 0:
		return Date{}
	case len(n[0]) == 4 && strings.IndexByte("\x00 TZ+", marks[2]) >= 0:
		return Date{day: day(n[0], n[1], n[2])}
	case marks[2] == 0 || marks[2] == ' ' && strings.ContainsAny(text, ":."):
		return Date{numbers: n, dashed: marks[0] == '-'}
	}
	return Date{}
}

// fromNumber tells by its length what a bare number counts.
func fromNumber(digits string) time.Time {
	n, _ := strconv.ParseInt(digits, 10, 64)
	const secondsADay = 24 * 60 * 60
	switch len(digits) {
	case 4:
		return day(digits, "1", "1")
	case 5: // A spreadsheet's serial number.
		return time.Date(1899, time.December, 30+int(n), 0, 0, 0, 0, time.UTC)
	case 8, 14:
		return day(digits[:4], digits[4:6], digits[6:8])
	case 9, 10:
		return time.Unix(n-n%secondsADay, 0).UTC()
	case 12, 13, 15, 16, 18, 19: // Milli-, micro- or nanoseconds.
		return fromNumber(digits[:len(digits)-3])
	}
	return time.Time{}
}

// fromParts reads numbers and English names, whatever stands between them.
func fromParts(text string) Date {
	var n []string
	month := ""
	for _, part := range partPattern.FindAllString(text, -1) {
		switch m := monthNumber(part); {
		case part[0] <= '9':
			n = append(n, part)
		case m != "" && month == "":
			month = m
		case !slices.Contains(fillers, part) && !isWeekday(part):
			return Date{}
		}
	}
	switch {
	case month != "" && len(n) == 1 && (len(n[0]) == 4 || monthPattern.MatchString(text)):
		return Date{day: day(n[0], month, "1")}
	case month != "" && len(n) == 2 && len(n[0]) == 4:
		return Date{day: day(n[0], month, n[1])}
	case month != "" && len(n) == 2:
		return Date{day: day(n[1], month, n[0])}
	case month != "":
		return Date{}
	}
	return fromNumbers(n, strings.Contains(text, "-"))
}

func fromNumbers(n []string, dashed bool) Date {
	switch {
	case len(n) == 2 && len(n[0]) == 4:
		return Date{day: day(n[0], n[1], "1")}
	case len(n) == 2 && len(n[1]) == 4:
		return Date{day: day(n[1], n[0], "1")}
	case len(n) == 3 && len(n[0]) == 4:
		return Date{day: day(n[0], n[1], n[2])}
	case len(n) == 3:
		return Date{numbers: [3]string(n), dashed: dashed}
	}
	return Date{}
}

func monthNumber(word string) string {
	for m := time.January; m <= time.December; m++ {
		if abbreviates(word, m.String()) {
			return strconv.Itoa(int(m))
		}
	}
	return ""
}

func isWeekday(word string) bool {
	for d := time.Sunday; d <= time.Saturday; d++ {
		if abbreviates(word, d.String()) {
			return true
		}
	}
	return false
}

func abbreviates(word, name string) bool {
	return len(word) >= 3 && len(word) <= len(name) && strings.EqualFold(word, name[:len(word)])
}

// day returns the zero time unless the numbers make a day. Two-digit years run from 1969 to 2068.
func day(year, month, dayOfMonth string) time.Time {
	y, _ := strconv.Atoi(year)
	m, _ := strconv.Atoi(month)
	d, _ := strconv.Atoi(dayOfMonth)
	if len(year) == 2 {
		y = 1969 + (y+31)%100
	} else if len(year) != 4 {
		y = 0
	}
	t := time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
	if y < 1 || m < 1 || m > 12 || len(month) > 2 || d < 1 || len(dayOfMonth) > 2 || d > 28 && t.Day() != d {
		return time.Time{}
	}
	return t
}
