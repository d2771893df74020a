package specindex

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/ranksvm"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
)

// Features returns, for each feature, its value for each service.
type Features func(ctx context.Context, query *spec.Service) ([][]float64, error)

// Train learns weights for the features that are not negative and sum to 1. It
// uses the 100 services that the features' sum puts first for each query.
func Train(ctx context.Context, name string, corpus *catalog.Catalog, queries []judgment.Query, features Features) ([]float64, error) {
	const candidates = 100
	var data ranksvm.Data
	var rows []float64
	for number, q := range queries {
		if q.Spec == nil {
			indexed, known := Service(corpus, q.ID)
			if !known {
				return nil, fault.Errorf(fault.ErrUnknown, "%s: the query %q has no spec, and is not an indexed service", name, q.ID)
			}
			q.Spec = indexed.Spec
		}
		columns, err := features(ctx, q.Spec)
		if err != nil {
			return nil, err
		}
		sums := make([]float64, len(corpus.Services()))
		for _, column := range columns {
			floats.Add(sums, column)
		}
		for _, hit := range Best(corpus, q.Spec, sums, rank.Options{Top: candidates}.Without(q.ID)) {
			i, _ := corpus.Index(hit.ID)
			for _, column := range columns {
				rows = append(rows, column[i])
			}
			data.Grades, data.Queries = append(data.Grades, max(q.Grades[hit.ID], 0)), append(data.Queries, number)
		}
	}
	if len(rows) == 0 || floats.Max(data.Grades) == 0 {
		return nil, fault.Errorf(fault.ErrEmpty, "%s: no query has a relevant service among its first %d; do the judgments use the services' ids?", name, candidates)
	}
	data.Features = mat.NewDense(len(data.Grades), len(rows)/len(data.Grades), rows)
	model, err := ranksvm.Fit(ctx, data, ranksvm.Config{C: 0.1, NonNegative: true, MaxPairs: 500, Workers: 1})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	weights := model.Weights()
	sum := floats.Sum(weights)
	if sum == 0 {
		return nil, fault.Errorf(fault.ErrValue, "%s: the judgments favour the less similar services, so no weight is above zero", name)
	}
	floats.Scale(1/sum, weights)
	return weights, nil
}
