package main

import (
	"errors"

	"github.com/svcmine/svcmine/baseline/completion"
	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/eval"
)

// evaluateRows times what "svcmine evaluate" does for a method: split, fit, both
// tasks and their intervals. Popularity costs next to nothing, so its row is the
// protocol's own time. The default method's fit and queries are among searchRows.
func evaluateRows() []row {
	return []row{
		{name: "evaluate/popularity", quality: "NDCG@5 of search", ours: timeEvaluation(func(t *trial, cat *catalog.Catalog) (recommender, error) {
			return popularity.Fit(t.ctx, cat, popularity.Config{})
		})},
		{name: "evaluate/bm25+cooccurrence", quality: "NDCG@5 of search", ours: timeEvaluation(fitBaselines)},
	}
}

type recommender interface {
	eval.Searcher
	eval.Completer
}

func fitBaselines(t *trial, cat *catalog.Catalog) (recommender, error) {
	searcher, err := fitKeywords(t, cat)
	if err != nil {
		return nil, err
	}
	completer, err := completion.Fit(t.ctx, cat, completion.Config{Method: completion.Cooccurrence, Workers: t.threads})
	return struct {
		eval.Searcher
		eval.Completer
	}{searcher, completer}, err
}

func timeEvaluation(fit func(*trial, *catalog.Catalog) (recommender, error)) func(*trial) error {
	return func(t *trial) error {
		cat, err := t.programmableWeb("compositions.jsonl")
		if err != nil {
			return err
		}
		return t.time(func() error {
			split, err := eval.AtRandom(cat, 0.2, 0)
			if err != nil {
				return err
			}
			method, err := fit(t, split.Train)
			if err != nil {
				return err
			}
			completed, err := eval.Complete(t.ctx, method, split, eval.Config{})
			if err != nil {
				return err
			}
			_, err = completed.Summary()
			return errors.Join(err, t.judge(method, split))
		})
	}
}
