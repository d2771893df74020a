package evolution

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/sparse"
)

// ErrUndated is the [fault.ErrUnsupported] of a question about time that meets no dates.
var ErrUndated = fault.Errorf(fault.ErrUnsupported, "evolution: dates are missing: no composition of these services has a published date")

const secondsPerDay = 24 * 60 * 60

// dayOf numbers the calendar day that t shows in its own zone.
func dayOf(t time.Time) int64 {
	year, month, day := t.Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay
}

func date(day int64) time.Time { return time.Unix(day*secondsPerDay, 0).UTC() }

// usesByDay counts how often dated compositions used each of the services on each day.
func usesByDay(cat *catalog.Catalog, ids []string) ([]int64, *sparse.Matrix, error) {
	used := map[int64][]int{}
	for c, composition := range cat.Compositions() {
		if composition.Published.IsZero() {
			continue
		}
		day := dayOf(composition.Published)
		cat.Usage().DoRowNonZero(c, func(_, s int, _ float64) {
			if i, ok := slices.BinarySearch(ids, cat.IDs()[s]); ok {
				used[day] = append(used[day], i)
			}
		})
	}
	var b sparse.Builder
	days := slices.Sorted(maps.Keys(used))
	for _, day := range days {
		for _, i := range used[day] {
			b.Add(i, 1)
		}
		b.EndRow()
	}
	uses, err := b.Matrix(len(ids))
	return days, uses, err
}

// Dated reports whether any composition of the model's services had a date.
func (m *Model) Dated() bool { return len(m.days) > 0 }

// mass is Eq. 12 for each of m.days.
func (m *Model) mass(k int) []float64 {
	mass, phi := make([]float64, len(m.days)), m.phi.RawRowView(k)
	for d := range mass {
		services, uses := m.uses.Row(d)
		for n, s := range services {
			mass[d] += uses[n] * phi[s]
		}
	}
	floats.Scale(1/floats.Sum(mass), mass)
	return mass
}

// expectDays is Eq. 13 for each topic.
func (m *Model) expectDays() []float64 {
	if !m.Dated() {
		return nil
	}
	expected := make([]float64, len(m.importance))
	for k := range expected {
		for d, mass := range m.mass(k) {
			expected[k] += mass * float64(m.days[d])
		}
	}
	return expected
}

// Strength is a topic's distribution over time, on the days on which any service was used.
type Strength struct {
	Days       []time.Time `json:"days"`
	Mass       []float64   `json:"mass"`       // Eq. 12.
	Cumulative []float64   `json:"cumulative"` // Eq. 11.
}

// Strength returns the temporal strength of topic k.
func (m *Model) Strength(k int) (Strength, error) {
	if !m.Dated() {
		return Strength{}, ErrUndated
	}
	if k < 0 || k >= len(m.importance) {
		return Strength{}, fault.Errorf(fault.ErrUnknown, "evolution: there is no topic %d among %d", k, len(m.importance))
	}
	s := Strength{Mass: m.mass(k)}
	s.Cumulative = floats.CumSum(make([]float64, len(s.Mass)), s.Mass)
	for _, day := range m.days {
		s.Days = append(s.Days, date(day))
	}
	return s, nil
}

// Trends says what is rising and what is fading. Both lists run from the
// steepest rise to the steepest fall.
type Trends struct {
	Since    time.Time       `json:"since"` // The first day that counts as recent.
	Topics   []Trend[int]    `json:"topics"`
	Services []Trend[string] `json:"services"` // Those that were ever composed with another.
}

// Trend compares a topic's or a service's share of all dated uses in two periods.
type Trend[ID int | string] struct {
	ID      ID      `json:"id"`
	Name    string  `json:"name"`
	Earlier float64 `json:"earlier"`
	Recent  float64 `json:"recent"`
}

// Trends compares the uses from the day of since onwards with the earlier ones.
// If since is zero, the newest quarter of the uses are the recent ones. A use of
// a service counts for the topics in proportion to p(topic | service).
func (m *Model) Trends(since time.Time) (Trends, error) {
	if !m.Dated() {
		return Trends{}, ErrUndated
	}
	cut, _ := slices.BinarySearch(m.days, dayOf(since))
	if since.IsZero() {
		cut = m.lastQuarter()
	}
	if cut == 0 || cut == len(m.days) {
		return Trends{}, fault.Errorf(fault.ErrUnsupported, "evolution: a trend needs uses in two periods, and they run from %s to %s",
			date(m.days[0]).Format(time.DateOnly), date(m.days[len(m.days)-1]).Format(time.DateOnly))
	}
	ids := m.seco.IDs()
	earlier, recent := m.shares(0, cut), m.shares(cut, len(m.days))
	t := Trends{Since: date(m.days[cut]), Topics: make([]Trend[int], len(m.importance))}
	for k := range t.Topics {
		t.Topics[k] = Trend[int]{ID: k, Name: m.seco.Name(k)}
	}
	for s, id := range ids {
		t.Services = append(t.Services, Trend[string]{id, m.seco.Label(s), earlier[s], recent[s]})
		joint := mat.Col(nil, s, m.phi)
		floats.Mul(joint, m.importance)
		floats.Scale(1/floats.Sum(joint), joint)
		for k, p := range joint {
			t.Topics[k].Earlier += p * earlier[s]
			t.Topics[k].Recent += p * recent[s]
		}
	}
	slices.SortStableFunc(t.Topics, steeperRise)
	slices.SortStableFunc(t.Services, steeperRise)
	return t, nil
}

func steeperRise[ID int | string](a, b Trend[ID]) int {
	return cmp.Compare(b.Recent-b.Earlier, a.Recent-a.Earlier)
}

// lastQuarter returns the index of the day, after the first if there is one, from
// which a quarter of the uses fall.
func (m *Model) lastQuarter() int {
	upTo := make([]float64, len(m.days))
	m.uses.DoNonZero(func(d, _ int, n float64) { upTo[d] += n })
	floats.CumSum(upTo, upTo)
	return max(1, slices.IndexFunc(upTo, func(n float64) bool { return n > 0.75*upTo[len(upTo)-1] }))
}

// shares returns each service's share of the uses on m.days[lo:hi].
func (m *Model) shares(lo, hi int) []float64 {
	shares := make([]float64, m.uses.Cols())
	for d := lo; d < hi; d++ {
		m.uses.DoRowNonZero(d, func(_, s int, n float64) { shares[s] += n })
	}
	floats.Scale(1/floats.Sum(shares), shares)
	return shares
}
