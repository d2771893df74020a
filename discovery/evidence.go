package discovery

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/internal/directory"
	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/rank"
)

// task is a kind of question, which has its own blend.
type task int

const (
	searching  task = iota // The question has a text.
	completing             // It has only chosen services.
	tasks
)

// question is a [Query] with its services numbered and its text embedded.
type question struct {
	text    string
	chosen  []int32
	meaning []float32
}

// evidence is what every cheap signal says about one question.
type evidence struct {
	question
	task    task
	index   *Index
	history *history.History // The index's own, or in training a part of it.

	request  directory.Request
	similar  history.Similar
	together history.Together
	kindred  history.Together // Of the services most like the chosen ones.
	meanings rank.Tally
	cosines  []float32
	beside   rank.Tally
	lifted   rank.Tally // Marks the services with more evidence than their own words.
	focused  float64    // The most that focus adds to a score.
	rows     []float64  // Room for the candidates' features.
}

// Each holds tallies as long as the catalogue, so they are reused.
var evidencePool = sync.Pool{New: func() any { return new(evidence) }}

func (x *Index) gather(q question, past *history.History) *evidence {
	e := evidencePool.Get().(*evidence)
	slices.Sort(q.chosen)
	q.chosen = slices.Compact(q.chosen)
	e.question, e.task, e.index, e.history = q, searching, x, past
	if q.text == "" {
		e.task = completing
		e.describeChosen()
	}
	n := x.services.Numbers()
	x.services.Read(&e.request, e.text, x.analyzer(), past)
	past.Similar(&e.similar, e.request.Terms, e.request.Guesses, n)
	chosen := make([]rank.Item, len(e.chosen))
	for i, s := range e.chosen {
		chosen[i] = rank.Item{Index: int(s), Score: 1}
	}
	past.Together(&e.together, chosen, n)
	var kindred []rank.Item
	if e.task == completing {
		e.request.Relate(e.chosen[:min(len(e.chosen), mostDescribed)], x.analyzer())
		kindred = e.kindredOf()
	}
	past.Together(&e.kindred, kindred, n)
	e.meanings.Reset(n)
	x.meanings.compare(&e.meanings, &e.cosines, e.meaning)
	e.focused = e.focusLimit()
	return e
}

// mostDescribed is how many chosen services speak through their text.
const mostDescribed = 16

// describeChosen lets the chosen services' own text stand for the request, so
// that one with no history is completed as a need like it would be.
func (e *evidence) describeChosen() {
	const mostBytes = 1000
	var text strings.Builder
	for _, number := range e.chosen[:min(len(e.chosen), mostDescribed)] {
		s := e.index.services.Service(number)
		description := s.Description[:min(len(s.Description), mostBytes)]
		text.WriteString(strings.Join(append([]string{s.Name, s.Category, description}, s.Tags...), "\n") + "\n")
		if e.index.meanings.wanted {
			e.meaning = append(e.meaning, make([]float32, e.index.meanings.width-len(e.meaning))...)
			for i, v := range e.index.meanings.vectors[number] {
				e.meaning[i] += v
			}
		}
	}
	e.text = text.String()
}

// kindredOf returns the used services whose text is most like that of the chosen
// ones. What went with them stands in for a history that the chosen lack.
func (e *evidence) kindredOf() []rank.Item {
	const most, among = 30, 20_000
	top, popular := e.top(most), e.history.Popular()
	for _, s := range popular[:min(len(popular), among)] {
		if usage := e.history.Usage(s); usage.Count > usage.Alone && e.index.services.Present(s) && !e.isChosen(s) {
			if text := e.request.Match(s).Text; text > 0 {
				top.Push(int(s), ratio(text, e.request.Best)*math.Sqrt(root(usage.Count-usage.Alone)))
			}
		}
	}
	return top.Items()
}

func (e *evidence) release() {
	e.question, e.index, e.history = question{}, nil, nil
	evidencePool.Put(e)
}
