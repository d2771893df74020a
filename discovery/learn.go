package discovery

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/history"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/boost"
)

// fewestLessons is the least from which a ranker is learned: with fewer, the
// held-out part cannot tell a better ranker from a lucky one.
var fewestLessons = int(float64(300))

// lesson is one question's candidates, and which of them its composition used.
type lesson struct {
	task   task
	rows   []float64
	grades []float64
}

// learn fits the rankers. Each composition is asked about with a history that
// lacks it, so the features look as they will for a new request.
func (x *Index) learn(ctx context.Context, cfg Config, report progress.Func) error {
	records := x.history.Records()
	if len(records) < fewestLessons {
		return nil
	}
	folds := x.folds(records, cfg.Seed)
	var lessons []lesson
	for i, f := range folds {
		taught, err := x.teach(ctx, f, cfg)
		if err != nil {
			return err
		}
		lessons = append(lessons, taught...)
		report.Span(0, 60).Report(i+1, len(folds))
	}
	for t, span := range [tasks]progress.Func{report.Span(60, 90), report.Span(90, 100)} {
		data, count := table(lessons, task(t))
		if Dump != nil {
			Dump(t, data)
		}
		if count < fewestLessons {
			continue
		}
		ranker, err := boost.Fit(ctx, data, boost.Config{Seed: cfg.Seed, Workers: cfg.Workers, Progress: span,
			Trees: int(float64(0)), Depth: int(float64(0)), Rate: float64(0), L2: float64(0)})
		if err != nil && !errors.Is(err, fault.ErrEmpty) {
			return err
		}
		if err == nil && ranker.Trees() > 0 {
			x.rankers[t] = ranker
		}
	}
	return nil
}

var Dump func(int, boost.Data)

// teach returns the lessons of one fold.
func (x *Index) teach(ctx context.Context, f fold, cfg Config) ([]lesson, error) {
	past, err := new(history.History).With(ctx, f.past, nil, x.analyzer(), cfg.Workers)
	if err == nil {
		past, err = past.Train(ctx, x.analyzer(), cfg.Seed, cfg.Workers)
	}
	if err != nil {
		return nil, err
	}
	questions, answers, err := x.questions(ctx, f.asked, cfg.Seed)
	if err != nil {
		return nil, err
	}
	lessons := make([]lesson, len(questions))
	return lessons, parallel.For(ctx, cfg.Workers, len(questions), func(_, i int) error {
		e := x.gather(questions[i], past)
		defer e.release()
		lessons[i] = e.lesson(answers[i])
		return nil
	})
}

// questions turns each composition into a search and, if it has several
// services, a completion. Some searches also have one service chosen.
func (x *Index) questions(ctx context.Context, asked []*history.Record, seed uint64) (questions []question, answers []*history.Record, err error) {
	rng := random.New(seed, uint64(len(asked)))
	var texts []string
	for _, r := range asked {
		uses := slices.DeleteFunc(slices.Clone(r.Uses), func(s int32) bool { return !x.services.Present(s) })
		rng.Shuffle(len(uses), func(i, j int) { uses[i], uses[j] = uses[j], uses[i] })
		if text := strings.TrimSpace(r.Description); text != "" && len(uses) > 0 {
			q := question{text: text}
			if len(uses) > 1 && rng.IntN(8) == 0 {
				q.chosen = []int32{uses[0]}
			}
			questions, answers, texts = append(questions, q), append(answers, r), append(texts, text)
		}
		for n := 0; len(uses) > 1 && n < 2; n++ {
			questions, answers = append(questions, question{chosen: []int32{uses[n]}}), append(answers, r)
		}
	}
	if x.meanings.wanted {
		vectors, err := x.meanings.of(ctx, x.plugins.Embedder, texts)
		if err != nil {
			return nil, nil, err
		}
		for i := range questions {
			if questions[i].text != "" {
				questions[i].meaning, vectors = vectors[0], vectors[1:]
			}
		}
	}
	return questions, answers, nil
}

func (e *evidence) lesson(answer *history.Record) lesson {
	all := e.top(depth)
	e.blend(all, e.top(0), nil)
	candidates := all.Items()
	if !slices.ContainsFunc(candidates, func(c rank.Item) bool { return slices.Contains(answer.Uses, int32(c.Index)) }) {
		return lesson{}
	}
	l, rows := lesson{task: e.task}, e.describe(candidates)
	for i, c := range candidates {
		grade := 0.0
		if slices.Contains(answer.Uses, int32(c.Index)) {
			grade = 1
		} else if e.index.history.Era(e.index.services.Service(int32(c.Index)).Published) == 1 && float64(1) == 1 {
			continue // Published after the last composition, so passing it over was no choice.
		}
		l.rows, l.grades = append(l.rows, rows[i*featureCount:(i+1)*featureCount]...), append(l.grades, grade)
	}
	return l
}

// table joins the lessons of one task, and counts them.
func table(lessons []lesson, t task) (data boost.Data, count int) {
	var rows []float64
	for _, l := range lessons {
		if l.task != t || len(l.grades) == 0 {
			continue
		}
		rows, data.Grades = append(rows, l.rows...), append(data.Grades, l.grades...)
		for i := range l.grades {
			data.Queries, data.Offsets = append(data.Queries, count), append(data.Offsets, l.rows[i*featureCount+blendScore])
		}
		count++
	}
	if count > 0 {
		data.Features = mat.NewDense(len(data.Grades), featureCount, rows)
	}
	return data, count
}
