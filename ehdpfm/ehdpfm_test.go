package ehdpfm_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/ehdpfm"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/word2vec"
)

var themes = [][]string{
	{"rain", "wind", "forecast", "snow"}, {"card", "bank", "payment", "invoice"}, {"song", "album", "artist", "radio"},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// themed has three services for each theme, such as rain0. A composition speaks
// of one theme, and uses its service 0, and half the time its service 1.
func themed(compositions int) *catalog.Catalog {
	var services []catalog.Service
	for n := range 9 {
		services = append(services, catalog.Service{ID: fmt.Sprint(themes[n/3][0], n%3), Description: strings.Join(themes[n/3], " ")})
	}
	rng, all := random.New(1), make([]catalog.Composition, compositions)
	for c := range all {
		words := themes[c%3]
		all[c] = catalog.Composition{ID: fmt.Sprint(words[0], "-", c), Services: []string{words[0] + "0", words[0] + "1"}[:1+c/3%2]}
		for range 5 {
			all[c].Description += words[rng.IntN(4)] + " "
		}
	}
	return must(catalog.New(services, all))
}

func TestThemesAreRecommended(t *testing.T) {
	for name, cfg := range map[string]ehdpfm.Config{
		"EHDP-FM": {},
		"HDP-FM":  {Expansion: new(0)},
		"LDA-FM":  {Expansion: new(0), Sampler: lda.Config{Topics: 3}},
	} {
		var reports []float64
		cfg.Progress = func(done, total int) { reports = append(reports, float64(done)/float64(total)) }
		model, err := ehdpfm.Fit(t.Context(), themed(120), cfg)
		require.NoError(t, err)
		require.IsNonDecreasing(t, reports)
		require.Equal(t, 1.0, reports[len(reports)-1])
		require.Equal(t, name == "EHDP-FM", model.Vectors() != nil)
		require.Equal(t, model.Vocabulary().Len(), model.Topics().Words())
		for _, words := range themes {
			hits, err := model.Search(t.Context(), strings.Join(words[1:], " "), rank.Options{Top: 3, Explain: true})
			require.NoError(t, err)
			require.Equal(t, []string{words[0] + "0", words[0] + "1"}, rank.IDs(hits[:2]), name)
			require.InDeltaSlice(t, []float64{1, 0.5, 0}, []float64{hits[0].Score, hits[1].Score, hits[2].Score}, 0.3, name)
			require.Equal(t, "similar compositions", hits[0].Reasons[0].Signal)
			require.Len(t, hits[0].Reasons[0].Evidence, 10)
			require.Contains(t, hits[0].Reasons[0].Evidence[9], words[0])
		}
		for _, request := range []string{"zzqx wwvk", ""} {
			_, err = model.Search(t.Context(), request, rank.Options{})
			require.ErrorIs(t, err, fault.ErrUnknown)
		}
	}
}

func TestExpansionReachesWordsOutsideTheCatalogue(t *testing.T) {
	// Rain's nearest word is drizzle, so no description gains hail.
	vectors := must(word2vec.New([]string{"rain", "drizzle", "hail"}, mat.NewDense(3, 2, []float64{1, 0, 1, 0.1, 1, -0.5})))
	model := must(ehdpfm.Fit(t.Context(), themed(60), ehdpfm.Config{Vectors: vectors, Expansion: new(1)}))
	_, known := model.Vocabulary().Index("hail")
	require.False(t, known)
	require.Equal(t, "rain0", must(model.Search(t.Context(), "Hail", rank.Options{}))[0].ID)
}

func TestTrainingRows(t *testing.T) {
	const compositions, services = 12, 9
	cat, cfg := themed(compositions), ehdpfm.Config{Expansion: new(0), SimilarCompositions: 3, SimilarServices: 2}
	data := must(must(ehdpfm.Fit(t.Context(), cat, cfg)).TrainingData(t.Context(), cat, cfg))
	c, withID := -1, 0
	for i, target := range data.Targets {
		row := mat.Row(nil, i, data.Features)
		next := func(n int) (block []float64) { block, row = row[:n], row[n:]; return block }
		id, likeRequest, pooled := next(compositions), next(compositions), next(services)
		service, likeService, partners := next(services), next(services), next(services)
		s := slices.Index(service, 1)
		if target == 1 && s%3 == 0 {
			c++ // A composition's rows start with its service 0.
		}
		require.Equal(t, cat.Usage().At(c, s), target)
		require.Equal(t, id[c], floats.Sum(id))
		withID += int(id[c])
		require.Zero(t, likeRequest[c]+likeService[s])
		require.InDelta(t, 1, floats.Sum(likeRequest), 1e-9)
		require.InDelta(t, 1, floats.Sum(likeService[s/3*3:][:3]), 1e-9)
		var votes mat.VecDense
		votes.MulVec(cat.Usage().T(), mat.NewVecDense(compositions, likeRequest))
		require.InDeltaSlice(t, votes.RawVector().Data, pooled, 1e-9)

		users, together := 0.0, make([]float64, services) // Without composition c.
		for other := range compositions {
			if other != c && cat.Usage().At(other, s) > 0 {
				users++
				floats.Add(together, mat.Row(nil, other, cat.Usage()))
			}
		}
		together[s] = 0
		floats.Scale(1/max(floats.Sum(together), 1), together)
		require.InDeltaSlice(t, together, partners, 1e-9)
		require.Equal(t, []float64{math.Log1p(users) / math.Log1p(compositions)}, row)
	}
	require.InDelta(t, 0.2, float64(withID)/float64(len(data.Targets)), 0.1)
}

func TestOwnUseIsLeftOutAndNeverANegative(t *testing.T) {
	cat := must(catalog.New(nil, []catalog.Composition{
		{ID: "all", Description: "rain forecast", Services: []string{"a", "b", "c"}},
		{ID: "one", Name: "card payment", Services: []string{"a"}},
	}))
	data := must(must(ehdpfm.Fit(t.Context(), cat, ehdpfm.Config{})).TrainingData(t.Context(), cat, ehdpfm.Config{}))
	require.Equal(t, []float64{1, 1, 1, 1, 0, 0}, data.Targets)
	for i, want := range []struct {
		service  int
		partners []float64
	}{{0, []float64{0, 0, 0}}, {1, []float64{0, 0, 0}}, {2, []float64{0, 0, 0}}, {0, []float64{0, 0.5, 0.5}}, {1, []float64{0.5, 0, 0.5}}, {2, []float64{0.5, 0.5, 0}}} {
		row := mat.Row(nil, i, data.Features)
		require.Equal(t, 1.0, row[7+want.service])
		require.Equal(t, want.partners, row[13:16])
	}
}

func TestRefit(t *testing.T) {
	cfg := ehdpfm.Config{Expansion: new(0)}
	small, large := must(ehdpfm.Fit(t.Context(), themed(30), cfg)), themed(90)
	grown := must(small.Refit(t.Context(), large, cfg))
	require.Same(t, small.Topics(), grown.Topics())
	again, last := must(grown.Refit(t.Context(), large, cfg)), large.Compositions()[89]
	values := must(grown.Rate(t.Context(), last))
	require.Equal(t, values, must(again.Rate(t.Context(), last)))
	require.Equal(t, "song0", large.IDs()[floats.MaxIdx(values)])
	require.Equal(t, "card0", large.IDs()[floats.MaxIdx(must(grown.Rate(t.Context(), catalog.Composition{Description: "bank invoice"})))])

	cfg.SimilarCompositions = 2
	hits := must(must(grown.Refit(t.Context(), large, cfg)).Search(t.Context(), "album radio", rank.Options{Explain: true}))
	require.Len(t, slices.Concat(hits[0].Reasons[0].Evidence, hits[0].Reasons[1].Evidence), 2)
	_, err := grown.Refit(t.Context(), large, ehdpfm.Config{Negatives: -1})
	require.ErrorIs(t, err, fault.ErrConfig)
	for _, empty := range []*catalog.Catalog{nil, must(catalog.New(nil, []catalog.Composition{{ID: "no text", Services: []string{"a"}}}))} {
		_, err = ehdpfm.Fit(t.Context(), empty, cfg)
		require.ErrorIs(t, err, fault.ErrEmpty)
	}
	_, err = grown.TrainingData(t.Context(), large, ehdpfm.Config{Negatives: math.MaxInt})
	require.ErrorIs(t, err, fault.ErrLimit)
}

var suite = contract.Suite[[]catalog.Composition, *ehdpfm.Model, []rank.Hit]{
	Name: "ehdpfm", Read: ehdpfm.Read, Load: ehdpfm.Load,
	Data: func() []catalog.Composition { return themed(12).Compositions() },
	Fit: func(ctx context.Context, past []catalog.Composition, workers int) (*ehdpfm.Model, error) {
		return ehdpfm.Fit(ctx, must(themed(0).WithCompositions(past)), ehdpfm.Config{Expansion: new(2), Factors: 4, SimilarCompositions: 3, Seed: 7, Workers: workers})
	},
	Answer: func(ctx context.Context, m *ehdpfm.Model) ([]rank.Hit, error) {
		if _, err := m.Rate(ctx, catalog.Composition{ID: "rain-0"}); err != nil {
			return nil, err
		}
		return m.Search(ctx, "bank payment", rank.Options{Top: 4, Explain: true})
	},
	Bad: []contract.Bad[[]catalog.Composition]{{Name: "no compositions", Kind: fault.ErrEmpty}},
}

func TestContract(t *testing.T) { suite.Run(t) }

func TestProgrammableWeb(t *testing.T) {
	dataset.Slow(t)
	path := func(name string) string { return dataset.Path(t, "programmableweb", name+".jsonl") }
	train := must(catalog.Load(path("services"), path("train")))
	split := must(eval.WithTest(train, must(catalog.ReadCompositions(catalog.Source{Path: path("test")}))))
	model := must(ehdpfm.Fit(t.Context(), train, ehdpfm.Config{}))
	summary := must(must(eval.Search(t.Context(), model, split, eval.Config{})).Summary())
	t.Logf("%d topics, NDCG@5 %.3f", model.Topics().Topics(), summary.NDCG.Mean)
	require.GreaterOrEqual(t, summary.NDCG.Mean, 0.42)
}
