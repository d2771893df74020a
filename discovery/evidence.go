package discovery

import (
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
	meanings rank.Tally
	cosines  []float32
	beside   rank.Tally
	labels   []string   // The chosen services' categories and tags, when completing.
	lifted   rank.Tally // Marks the services with more evidence than their own words.
	rows     []float64  // Room for the candidates' features.
}

// Each holds tallies as long as the catalogue, so they are reused.
var evidencePool = sync.Pool{New: func() any { return new(evidence) }}

func (x *Index) gather(q question, past *history.History) *evidence {
	e := evidencePool.Get().(*evidence)
	slices.Sort(q.chosen)
	q.chosen = slices.Compact(q.chosen)
	e.question, e.task, e.index, e.history = q, searching, x, past
	if e.labels = e.labels[:0]; q.text == "" {
		e.task = completing
		e.describeChosen()
	}
	n := x.services.Numbers()
	x.services.Read(&e.request, e.text, x.analyzer(), past)
	past.Similar(&e.similar, e.request.Terms, e.request.Guesses, n)
	past.Together(&e.together, e.chosen, n)
	e.meanings.Reset(n)
	x.meanings.compare(&e.meanings, &e.cosines, e.meaning)
	return e
}

// describeChosen lets the chosen services' own text stand for the request, so
// that one with no history is completed as a need like it would be.
func (e *evidence) describeChosen() {
	const mostServices, mostBytes = 16, 1000
	var text strings.Builder
	for _, number := range e.chosen[:min(len(e.chosen), mostServices)] {
		s := e.index.services.Service(number)
		description := s.Description[:min(len(s.Description), mostBytes)]
		text.WriteString(strings.Join(append([]string{s.Name, s.Category, description}, s.Tags...), "\n") + "\n")
		e.labels = append(append(e.labels, s.Category), s.Tags[:min(len(s.Tags), mostTags)]...)
		if e.index.meanings.wanted {
			e.meaning = append(e.meaning, make([]float32, e.index.meanings.width-len(e.meaning))...)
			for i, v := range e.index.meanings.vectors[number] {
				e.meaning[i] += v
			}
		}
	}
	e.text = text.String()
}

func (e *evidence) release() {
	e.question, e.index, e.history = question{}, nil, nil
	evidencePool.Put(e)
}
