package main

import (
	"errors"

	"github.com/svcmine/svcmine/baseline/popularity"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
)

// evaluateRows times what "svcmine evaluate" does for one method: split, fit,
// both tasks and their intervals. Popularity costs next to nothing, so its row
// is the protocol's own time.
func evaluateRows() []row {
	return []row{
		{name: "evaluate/popularity", quality: "NDCG@5 of search", ours: timeEvaluation(func(t *trial, cat *catalog.Catalog) (recommender, error) {
			return popularity.Fit(t.ctx, cat, popularity.Config{})
		})},
		{name: "evaluate/default", quality: "NDCG@5 of search", ours: timeEvaluation(func(t *trial, cat *catalog.Catalog) (recommender, error) {
			return discovery.Build(t.ctx, cat, discovery.Config{Workers: t.threads})
		})},
	}
}

type recommender interface {
	eval.Searcher
	eval.Completer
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
