package completion

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/text"
)

// fitLDA has the settings of the paper's Table 2 as its defaults.
func fitLDA(ctx context.Context, counts mat.Matrix, cfg Config) (*lda.Model, error) {
	topics := cmp.Or(cfg.Topics, 35)
	return lda.Fit(ctx, counts, lda.Config{
		Topics: topics, Sweeps: cmp.Or(cfg.Sweeps, 1000), Alpha: cmp.Or(cfg.Alpha, 50/float64(topics)), Beta: cfg.Beta,
		Seed: cfg.Seed, Workers: cfg.Workers, Progress: cfg.Progress,
	})
}

// fitCMSD scores a candidate by the sum, over its words, of their probabilities
// under the given service's mixture.
func fitCMSD(ctx context.Context, cat *catalog.Catalog, cfg Config) (partners.Table, error) {
	if cat == nil {
		return partners.Table{}, fault.Errorf(fault.ErrEmpty, "cmsd: there is no catalogue")
	}
	ids := slices.Sorted(slices.Values(cat.IDs()))
	descriptions := make([]string, len(ids))
	for n, s := range partners.Positions(cat, ids) {
		descriptions[n] = cat.Services()[s].Description
	}
	_, counts, err := text.FitCounts(ctx, descriptions, text.Config{Workers: cfg.Workers})
	if err != nil {
		return partners.Table{}, fmt.Errorf("cmsd: the services' descriptions: %w", err)
	}
	model, err := fitLDA(ctx, counts, cfg)
	if err != nil {
		return partners.Table{}, err
	}
	mixtures := model.DocTopics()
	for s, known := range mixtures.HasEvidence {
		if !known {
			clear(mixtures.RawRowView(s))
		}
	}
	return partners.NewTable("description", ids, mixtures, product(counts, mat.DenseCopyOf(model.TopicWords().T())).T())
}

// fitMURLDA gives a service the mean mixture of its compositions: with all of
// them equally likely beforehand, that is Bayes' theorem on the usage records.
func fitMURLDA(ctx context.Context, cat *catalog.Catalog, cfg Config) (partners.Table, error) {
	history, err := partners.NewHistory("murlda", cat)
	if err != nil {
		return partners.Table{}, err
	}
	model, err := fitLDA(ctx, history.Usage, cfg)
	if err != nil {
		return partners.Table{}, err
	}
	mixtures := product(history.Usage.Transpose(), model.DocTopics().Dense)
	for s := range history.IDs {
		row := mixtures.RawRowView(s)
		floats.Scale(1/floats.Sum(row), row)
	}
	return partners.NewTable("topics", history.IDs, mixtures, model.TopicWords())
}

func product(a *sparse.Matrix, b *mat.Dense) *mat.Dense {
	out := mat.NewDense(a.Rows(), b.RawMatrix().Cols, nil)
	a.DoNonZero(func(i, j int, v float64) { floats.AddScaled(out.RawRowView(i), v, b.RawRowView(j)) })
	return out
}
