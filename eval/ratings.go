package eval

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/rank"
)

// Rater predicts a composition's row of the usage matrix: a value from 0 to 1
// for each service of the catalogue that it was fitted on, in their order.
type Rater interface {
	Rate(ctx context.Context, c catalog.Composition) ([]float64, error)
}

// RatingConfig holds the settings of [Ratings]. Its zero value works.
type RatingConfig struct {
	// Services is the number of columns: the most used services. Default 100.
	Services int
	// Folds is the number of parts of the compositions. Default 5.
	Folds int
	// Density is the share of a training composition's cells that are shown. Default 0.1.
	Density float64
	// Given is the number of a test composition's cells that are shown. Default 10.
	Given int
	// Seed selects the folds and the cells. With one seed, a higher Density or Given shows the same cells and more.
	Seed uint64
	// Workers is the number of goroutines that call the method. Default: every core.
	Workers int
}

// RatingSummary holds means over the folds.
type RatingSummary struct {
	MAE  float64 `json:"mae"`
	RMSE float64 `json:"rmse"`
	// NDCG judges the top five hidden cells of each composition that has a hidden use.
	NDCG float64 `json:"ndcg"`
	// ZeroMAE and ZeroRMSE are the errors of always predicting 0, which few methods beat.
	ZeroMAE  float64 `json:"zero_mae"`
	ZeroRMSE float64 `json:"zero_rmse"`
}

// Ratings runs the protocol of the EHDP-FM paper on the 0/1 matrix of
// compositions by services. For each fold, fit gets a catalogue of all the
// compositions, with their text but only the uses in cells that are shown. The
// method then predicts the hidden cells of that fold's compositions.
func Ratings(ctx context.Context, fit func(context.Context, *catalog.Catalog) (Rater, error), cat *catalog.Catalog, cfg RatingConfig) (RatingSummary, error) {
	m, err := newRatingMatrix(cat, cfg)
	if err != nil {
		return RatingSummary{}, err
	}
	var mean RatingSummary
	var rankings []metrics.Ranking
	for fold := range m.Folds {
		shown, err := m.show(fold)
		if err != nil {
			return RatingSummary{}, err
		}
		method, err := fit(ctx, shown)
		if err != nil {
			return RatingSummary{}, err
		}
		predicted, actual, judged, err := m.ask(ctx, method, shown, fold)
		if err == nil {
			err = mean.add(predicted, actual, 1/float64(m.Folds))
		}
		if err != nil {
			return RatingSummary{}, err
		}
		rankings = append(rankings, judged...)
	}
	mean.NDCG, _ = metrics.Mean(rankings, metrics.At(metrics.Ranking.NDCG, 5))
	return mean, nil
}

func (r *RatingSummary) add(predicted, actual []float64, weight float64) error {
	mae, err1 := metrics.MAE(predicted, actual)
	rmse, err2 := metrics.RMSE(predicted, actual)
	zero, err3 := metrics.MAE(make([]float64, len(actual)), actual)
	r.MAE, r.RMSE = r.MAE+weight*mae, r.RMSE+weight*rmse
	r.ZeroMAE, r.ZeroRMSE = r.ZeroMAE+weight*zero, r.ZeroRMSE+weight*math.Sqrt(zero)
	return cmp.Or(err1, err2, err3)
}

// ratingMatrix is the catalogue cut to the protocol's columns and to the
// compositions that use any, shuffled: composition c is in fold c mod Folds.
type ratingMatrix struct {
	RatingConfig
	cat *catalog.Catalog
}

func newRatingMatrix(cat *catalog.Catalog, cfg RatingConfig) (*ratingMatrix, error) {
	cfg.Services, cfg.Folds, cfg.Density, cfg.Given = cmp.Or(cfg.Services, 100), cmp.Or(cfg.Folds, 5), cmp.Or(cfg.Density, 0.1), cmp.Or(cfg.Given, 10)
	if err := cmp.Or(check.Setting("eval: Services", cfg.Services), check.Setting("eval: Given", cfg.Given)); err != nil {
		return nil, err
	}
	switch {
	case cfg.Folds < 2 || !(cfg.Density > 0 && cfg.Density <= 1):
		return nil, fault.Errorf(fault.ErrConfig, "eval: Folds is %d and Density %v; they must be at least 2, and from 0 to 1", cfg.Folds, cfg.Density)
	case cat == nil:
		return nil, errNoCatalog
	}
	services, chosen := mostUsed(cat, cfg.Services)
	var compositions []catalog.Composition
	for _, i := range random.New(cfg.Seed).Perm(len(cat.Compositions())) {
		c := cat.Compositions()[i]
		if c.Services = slices.DeleteFunc(slices.Clone(c.Services), func(id string) bool { return !chosen[id] }); len(c.Services) > 0 {
			compositions = append(compositions, c)
		}
	}
	switch {
	case len(compositions) < cfg.Folds:
		return nil, fault.Errorf(fault.ErrEmpty, "eval: %d folds need as many compositions that use a service; there are %d", cfg.Folds, len(compositions))
	case cfg.Given >= len(services):
		return nil, fault.Errorf(fault.ErrConfig, "eval: Given is %d, which leaves none of the %d used services to predict", cfg.Given, len(services))
	}
	cut, err := catalog.New(services, compositions)
	return &ratingMatrix{cfg, cut}, err
}

func mostUsed(cat *catalog.Catalog, n int) ([]catalog.Service, map[string]bool) {
	top, users := rank.NewTop(n, nil), cat.Usage().Transpose()
	for s := range users.Rows() {
		if compositions, _ := users.Row(s); len(compositions) > 0 {
			top.Push(s, float64(len(compositions)))
		}
	}
	var services []catalog.Service
	chosen := map[string]bool{}
	for _, item := range top.Items() {
		services, chosen[cat.IDs()[item.Index]] = append(services, cat.Services()[item.Index]), true
	}
	// An order by use would tell a method what the hidden cells hold.
	slices.SortFunc(services, func(a, b catalog.Service) int { return cmp.Compare(a.ID, b.ID) })
	return services, chosen
}

// cells returns the columns of composition c in the order in which they are shown.
func (m *ratingMatrix) cells(c int) []int {
	return random.New(m.Seed, uint64(c)).Perm(len(m.cat.IDs()))
}

func (m *ratingMatrix) show(fold int) (*catalog.Catalog, error) {
	compositions := slices.Clone(m.cat.Compositions())
	for c := range compositions {
		count := int(math.Ceil(m.Density*float64(len(m.cat.IDs())) - 1e-9))
		if c%m.Folds == fold {
			count = m.Given
		}
		compositions[c].Services = nil
		for _, s := range m.cells(c)[:count] {
			if m.cat.Usage().At(c, s) > 0 {
				compositions[c].Services = append(compositions[c].Services, m.cat.IDs()[s])
			}
		}
	}
	return m.cat.WithCompositions(compositions)
}

// ask returns the hidden cells of a fold, as predicted and as they are, and a ranking of them for each composition.
func (m *ratingMatrix) ask(ctx context.Context, method Rater, shown *catalog.Catalog, fold int) (predicted, actual []float64, judged []metrics.Ranking, err error) {
	ids := shown.IDs()
	count, hidden := (len(shown.Compositions())-fold-1)/m.Folds+1, len(ids)-m.Given
	predicted, actual, judged = make([]float64, count*hidden), make([]float64, count*hidden), make([]metrics.Ranking, count)
	err = parallel.For(ctx, m.Workers, count, func(_, n int) error {
		c := n*m.Folds + fold
		values, err := method.Rate(ctx, shown.Compositions()[c])
		if err != nil {
			return err
		} else if len(values) != len(ids) {
			return fault.Errorf(fault.ErrShape, "eval: the method rated %d services; there are %d", len(values), len(ids))
		}
		scores, grades := map[int]float64{}, map[int]float64{}
		for i, s := range m.cells(c)[m.Given:] {
			scores[s], grades[s] = values[s], m.cat.Usage().At(c, s)
			predicted[n*hidden+i], actual[n*hidden+i] = scores[s], grades[s]
		}
		judged[n] = metrics.JudgeScores(scores, grades)
		return nil
	})
	return predicted, actual, judged, err
}
