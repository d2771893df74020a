package report

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/evolution"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/report/chart"
)

// TopicServices charts the leading services of topic k, by their percentage of it.
func TopicServices(m *evolution.Model, k int) chart.Bars {
	const leading = 5
	seco := m.SeCo()
	bars := chart.Bars{Title: fmt.Sprintf("Topic %d", k)}
	for _, hit := range seco.Representatives(k, leading) {
		i, _ := slices.BinarySearch(seco.IDs(), hit.ID)
		bars.Labels, bars.Values = append(bars.Labels, seco.Label(i)), append(bars.Values, 100*hit.Score)
	}
	return bars
}

// TopicStrength charts how each topic's use is spread over time, the oldest
// topic first. Without dates it fails with [fault.ErrUnsupported].
func TopicStrength(m *evolution.Model) (chart.Heat, error) {
	topics := m.Topics()
	slices.SortStableFunc(topics, func(a, b evolution.Topic) int { return a.Time.Compare(b.Time) })
	heat := chart.Heat{Unit: "% of the topic's uses"}
	var p periods
	var values []float64
	for row, t := range topics {
		strength, err := m.Strength(t.ID)
		if err != nil {
			return chart.Heat{}, err
		}
		if row == 0 { // Every topic has the same days.
			p = newPeriods(strength.Days)
			values = make([]float64, len(topics)*p.count)
		}
		for d, day := range strength.Days {
			values[row*p.count+p.index(day)] += 100 * strength.Mass[d]
		}
		heat.Rows = append(heat.Rows, topicLabel(t))
	}
	if p.count < 2 {
		return chart.Heat{}, fault.Errorf(fault.ErrUnsupported, "report: strength over time needs compositions with different published dates")
	}
	heat.Columns, heat.Values = p.labels(), mat.NewDense(len(topics), p.count, values)
	return heat, nil
}

// EvolutionGraph charts each topic at its mean date, on a band of its strength
// over time, with an arrow to each topic that depends on it. Without dates it
// fails with [fault.ErrUnsupported].
func EvolutionGraph(m *evolution.Model) (chart.Graph, error) {
	if !m.Dated() {
		return chart.Graph{}, evolution.ErrUndated
	}
	g := chart.Graph{Title: "Which services were used together, when, and what led to what"}
	for _, t := range m.Topics() {
		strength, err := m.Strength(t.ID)
		if err != nil {
			return chart.Graph{}, err
		}
		node := chart.Node{Label: topicLabel(t), Time: inYears(t.Time), Weight: t.Importance}
		for d, day := range strength.Days {
			node.Spread = append(node.Spread, chart.Moment{Time: inYears(day), Weight: strength.Mass[d]})
		}
		g.Nodes = append(g.Nodes, node)
	}
	for _, e := range m.Edges() {
		g.Edges = append(g.Edges, chart.Edge{From: e.From, To: e.To, Weight: e.Weight})
	}
	return g, nil
}

func inYears(t time.Time) float64 { return float64(t.Year()) + float64(t.YearDay()-1)/366 }

func topicLabel(t evolution.Topic) string { return fmt.Sprintf("%d. %s", t.ID, t.Name) }

// topicCard is a topic on the page.
type topicCard struct {
	ID      int
	Percent float64
	Time    time.Time
	Bars    []bar
}

func topicCards(m *evolution.Model) []topicCard {
	var cards []topicCard
	for _, t := range m.Topics() {
		cards = append(cards, topicCard{t.ID, 100 * t.Importance, t.Time, newBars(TopicServices(m, t.ID), "%")})
	}
	slices.SortStableFunc(cards, func(a, b topicCard) int { return cmp.Compare(b.Percent, a.Percent) })
	return cards
}

// patternList is the patterns of one kind.
type patternList struct {
	Heading, Meaning string
	Sign             string // Between the two sides of a pattern.
	Patterns         []pattern
}

type pattern struct{ From, To []topicLink }

type topicLink struct {
	ID         int
	Name, Lead string // The topic's name, and its leading service.
}

func patternLists(m *evolution.Model) []patternList {
	kinds := []evolution.Kind{evolution.Merge, evolution.Branch, evolution.CoOccur, evolution.Arise}
	lists := []patternList{
		{Heading: "Merges", Meaning: "Several topics feed one.", Sign: "→"},
		{Heading: "Branches", Meaning: "One topic feeds several.", Sign: "→"},
		{Heading: "Co-occurrences", Meaning: "Two topics feed each other.", Sign: "↔"},
		{Heading: "Arisings", Meaning: "No other topic feeds these."},
	}
	links := func(ids []int) (found []topicLink) {
		for _, k := range ids {
			link := topicLink{ID: k, Name: m.SeCo().Name(k)}
			if labels := TopicServices(m, k).Labels; len(labels) > 0 {
				link.Lead = labels[0]
			}
			found = append(found, link)
		}
		return found
	}
	for _, p := range m.Patterns() {
		list := &lists[slices.Index(kinds, p.Kind)]
		if p.Kind == evolution.Arise && len(list.Patterns) > 0 {
			list.Patterns[0].To = append(list.Patterns[0].To, links(p.To)...)
		} else {
			list.Patterns = append(list.Patterns, pattern{links(p.From), links(p.To)})
		}
	}
	return slices.DeleteFunc(lists, func(l patternList) bool { return len(l.Patterns) == 0 })
}
