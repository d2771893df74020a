package eval

import (
	"context"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/parallel"
	"github.com/svcmine/svcmine/internal/partners"
	"github.com/svcmine/svcmine/metrics"
	"github.com/svcmine/svcmine/rank"
)

// PartnerMAP holds the measures of the EDC-SeCo-LDA paper's protocol. In each
// array, index N−1 is the mean average precision of the first N places.
type PartnerMAP struct {
	OverN    [8]float64 `json:"over_n"`    // Divided by N, as the paper's Eq. 15 is written.
	OverHits [8]float64 `json:"over_hits"` // Divided by the number of hits.
}

// Means returns the paper's MEAN_MAP@1-8 under each of the two divisors.
func (p PartnerMAP) Means() (overN, overHits float64) {
	return stat.Mean(p.OverN[:], nil), stat.Mean(p.OverHits[:], nil)
}

// Partners runs the EDC-SeCo-LDA paper's protocol: each service is given in turn,
// and all that it was ever composed with in cat are relevant. The paper fits the
// method on that same catalogue, which measures memory more than prediction;
// [Complete] measures prediction. Only cfg.Workers is used.
func Partners(ctx context.Context, method Completer, cat *catalog.Catalog, cfg Config) (PartnerMAP, error) {
	var result PartnerMAP
	history, err := partners.NewHistory("eval", cat)
	if err != nil {
		return result, err
	}
	together, rankings := history.Cooccurrence(), make([]metrics.Ranking, len(history.IDs))
	err = parallel.For(ctx, cfg.Workers, len(rankings), func(_, s int) error {
		var relevant []string
		together.DoRowNonZero(s, func(_, other int, _ float64) { relevant = append(relevant, history.IDs[other]) })
		opt := rank.Options{Top: len(result.OverN)}
		hits, err := method.Complete(ctx, []string{history.IDs[s]}, opt)
		a, err := judge(hits, err, relevant, opt)
		rankings[s] = a.judged
		return err
	})
	if err != nil {
		return result, err
	}
	for i := range result.OverN {
		result.OverN[i], _ = metrics.Mean(rankings, metrics.At(metrics.Ranking.AveragePrecisionOverK, i+1))
		result.OverHits[i], _ = metrics.Mean(rankings, metrics.At(metrics.Ranking.AveragePrecisionOverHits, i+1))
	}
	return result, nil
}

// Seeded holds a method of completion's measures, as means over several seeds.
type Seeded struct {
	InSample PartnerMAP       `json:"in_sample"` // By [Partners], on the training part.
	NDCG     metrics.Interval `json:"ndcg"`      // By [Complete].
	// BySeed holds each seed's own mean NDCG.
	BySeed []float64 `json:"by_seed"`

	values []float64 // Each held-out composition's NDCG.
	seed   uint64
}

// OverSeeds fits a method on the training part with so many seeds, counting from
// cfg.Seed, and measures it both in-sample and on the held-out part.
func OverSeeds(ctx context.Context, fit func(train *catalog.Catalog, seed uint64) (Completer, error), split Split, seeds int, cfg Config) (*Seeded, error) {
	if seeds < 1 {
		return nil, fault.Errorf(fault.ErrConfig, "eval: the number of seeds is %d; it must be at least 1", seeds)
	}
	s, share := &Seeded{seed: cfg.Seed}, 1/float64(seeds)
	for run := range uint64(seeds) {
		method, err := fit(split.Train, cfg.Seed+run)
		if err != nil {
			return nil, err
		}
		heldOut, err := Complete(ctx, method, split, cfg)
		if err != nil {
			return nil, err
		}
		inSample, err := Partners(ctx, method, split.Train, cfg)
		if err != nil {
			return nil, err
		}
		values := heldOut.Values(metrics.At(metrics.Ranking.NDCG, heldOut.top))
		if run == 0 {
			s.values = make([]float64, len(values))
		}
		floats.AddScaled(s.values, share, values)
		floats.AddScaled(s.InSample.OverN[:], share, inSample.OverN[:])
		floats.AddScaled(s.InSample.OverHits[:], share, inSample.OverHits[:])
		s.BySeed = append(s.BySeed, stat.Mean(values, nil))
	}
	var err error
	s.NDCG, err = metrics.Bootstrap(s.values, metrics.BootstrapConfig{Seed: s.seed})
	return s, err
}

// Gain is [Result.Gain] for the means over the seeds.
func (s *Seeded) Gain(over *Seeded) (metrics.Interval, error) {
	if over == nil {
		return metrics.Interval{}, errNoPair
	}
	return metrics.PairedBootstrap(s.values, over.values, metrics.BootstrapConfig{Seed: s.seed})
}
