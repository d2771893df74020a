package dates_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/internal/dates"
)

func Example() {
	date, _ := dates.Parse("01/02/2024 9:30 PM")
	fmt.Println(date.In(dates.DayFirst).Format(time.DateOnly), date.In(dates.MonthFirst).Format(time.DateOnly))
	// Output: 2024-02-01 2024-01-02
}

var settled = map[string][]string{
	"2024-01-31": {
		"2024-01-31", "2024/1/31", "2024.01.31", "20240131", "2024年1月31日", "２０２４－０１－３１", "45322", "45322.75",
		"2024-01-31T23:30:00-08:00", "2024-01-31 23:30:00.123+0100", "2024-01-31 23:30:00 +0000 UTC", "2024/01/31 9:05 pm",
		"31 Jan 2024", "31-JAN-24", "January 31st, 2024", "Jan. 31, 2024 at 10:00", "Wed, 31 Jan 2024 23:30:00 GMT",
		"Wed Jan 31 23:30:00 UTC 2024", "Wed Jan 31 23:30:00 2024", "2024-Jan-31", "1706743800", "1706743800000",
		"1706743800000000", "1706743800000000000", "31/Jan/2024:23:30:00 -0700",
		"20240131T233000Z", "2024-01-31Z", "2024-01-31+01:00", "/Date(1706743800000)/", "/Date(1706743800000+0100)/", "2024. 1. 31.",
	},
	"2024-01-01": {"2024", "2024.0", "2024-01", "01/2024", "Jan 2024", "Jan-24", "Jan '24"},
	"0001-01-01": {"n/a", "NULL", "-", "0000-00-00 00:00:00", "0001-01-01T00:00:00Z"},
}

func TestSpellingsThatNeedNoOrder(t *testing.T) {
	for want, texts := range settled {
		for _, text := range texts {
			date, ok := dates.Parse(text)
			require.True(t, ok, text)
			day, ok := date.Settled()
			require.True(t, ok, text)
			assert.Equal(t, want, day.Format(time.DateOnly), text)
		}
	}
}

func TestNumbersAwaitTheirOrder(t *testing.T) {
	for text, want := range map[string]string{
		"1/2/69": "1969-02-01", "01-02-68": "2068-02-01", "1.2.2024 10.15": "2024-02-01", "1/2/2024, 9:05 AM": "2024-02-01", "1. 2. 2024": "2024-02-01",
	} {
		date, ok := dates.Parse(text)
		_, isSettled := date.Settled()
		require.True(t, ok && !isSettled, text)
		assert.Equal(t, want, date.In(dates.DayFirst).Format(time.DateOnly), text)
	}
}

func TestNotDates(t *testing.T) {
	for _, text := range []string{"soon", "2023-02-29", "2023-13-01", "2023-00-10", "2023-01-xx", "31/31/2024", "123", "Jan", "1 2 3 4", "Jan 1 2 3", "20241301", "Jan 24", "1.2.3.4", "1/2/345"} {
		_, ok := dates.Parse(text)
		assert.False(t, ok, text)
	}
}
