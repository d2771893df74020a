package discovery

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/progress"
	"github.com/svcmine/svcmine/rank/boost"
)

// fewestLessons is the least from which a ranker is learned: with fewer, the
// held-out part cannot tell a better ranker from a lucky one.
const fewestLessons = 500

// lesson is one request's candidates, and which of them its composition used.
type lesson struct{ rows, grades []float64 }

// learn fits the ranker for search. Each composition is asked about with a
// history that lacks it, so the features look as they will for a new request.
// Completion has no ranker, because one gains nothing over its blend.
func (x *Index) learn(ctx context.Context, cfg Config, report progress.Func) error {
	folds := cutFolds(x.history.Records(), cfg.Seed)
	var atRandom, byTime []lesson
	for i, f := range folds {
		lessons, err := x.teach(ctx, f, cfg)
		if err != nil {
			return err
		}
		lessons = slices.DeleteFunc(lessons, func(l lesson) bool { return !slices.Contains(l.grades, 1) || !slices.Contains(l.grades, 0) })
		if f.byTime {
			byTime = append(byTime, lessons...)
		} else {
			atRandom = append(atRandom, lessons...)
		}
		report.Span(0, 55).Report(i+1, len(folds))
	}
	useful := slices.Concat(atRandom, byTime)
	if len(useful) < fewestLessons {
		x.reliance = chooseReliance(atRandom, byTime)
		return nil
	}
	ranker, err := boost.Fit(ctx, trainingData(useful), boost.Config{Seed: cfg.Seed, Workers: cfg.Workers, Progress: report.Span(55, 100)})
	if err == nil && ranker.Trees() > 0 {
		x.ranker = ranker
	}
	return err
}

// teach returns the lessons of one fold.
func (x *Index) teach(ctx context.Context, f fold, cfg Config) ([]lesson, error) {
	past, err := x.history.Only(ctx, f.past, x.analyzer(), cfg.Workers)
	if err == nil {
		past, err = past.Train(ctx, x.analyzer(), cfg.Seed, cfg.Workers)
	}
	if err != nil {
		return nil, err
	}
	meanings := make([][]float32, len(f.asked))
	if x.meanings.wanted {
		texts := make([]string, len(f.asked))
		for i, r := range f.asked {
			texts[i] = r.Description
		}
		if meanings, err = x.meanings.of(ctx, x.plugins.Embedder, texts); err != nil {
			return nil, err
		}
	}
	lessons := make([]lesson, len(f.asked))
	return lessons, parallel.For(ctx, cfg.Workers, len(f.asked), func(_, i int) error {
		r := f.asked[i]
		q := question{text: r.Description, meaning: meanings[i]}
		// Some requests come with a service chosen, so that the ranker learns those too.
		if one := r.Uses[i%len(r.Uses)]; i%7 == 0 && len(r.Uses) > 1 {
			q.chosen = []int32{one}
		}
		e := x.gather(q, past)
		defer e.release()
		lessons[i] = e.lesson(r.Uses)
		return nil
	})
}

func (e *evidence) lesson(used []int32) (l lesson) {
	all := e.top(e.depth())
	e.blend(all, e.top(0), nil)
	candidates := all.Items()
	if len(candidates) == 0 {
		return l
	}
	rows := e.describe(candidates)
	l.rows = make([]float64, 0, len(rows))
	for i, c := range candidates {
		grade, s := 0.0, int32(c.Index)
		if slices.Contains(used, s) {
			grade = 1
		} else if e.index.history.Era(e.index.services.Service(s).Published) == 1 {
			continue // Published after the last composition, so passing it over was no choice.
		}
		l.rows, l.grades = append(l.rows, rows[i*featureCount:(i+1)*featureCount]...), append(l.grades, grade)
	}
	return l
}

func trainingData(lessons []lesson) (data boost.Data) {
	rows := make([]float64, 0, len(lessons)*deepest*featureCount)
	for query, l := range lessons {
		rows, data.Grades = append(rows, l.rows...), append(data.Grades, l.grades...)
		for i := range l.grades {
			data.Queries, data.Offsets = append(data.Queries, query), append(data.Offsets, l.rows[i*featureCount+blendScore])
		}
	}
	data.Features = mat.NewDense(len(data.Grades), featureCount, rows)
	return data
}
