package bm25_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/random"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/rank/bm25"
)

// documents makes one of each line, whose fields are divided by "|".
func documents(lines ...string) []bm25.Document {
	docs := make([]bm25.Document, len(lines))
	for i, line := range lines {
		for field := range strings.SplitSeq(line, "|") {
			docs[i] = append(docs[i], strings.Fields(field))
		}
	}
	return docs
}

func fit(t *testing.T, cfg bm25.Config, lines ...string) *bm25.Model {
	t.Helper()
	m, err := bm25.Fit(t.Context(), documents(lines...), cfg)
	require.NoError(t, err)
	return m
}

// requireScores checks the scores of a search for one word, by document; 0 stands for no hit.
func requireScores(t *testing.T, m *bm25.Model, word string, want ...float64) {
	t.Helper()
	got := make([]float64, m.Len())
	for _, item := range m.Search(bm25.Query(word), 10, nil) {
		require.Positive(t, item.Score)
		got[item.Index] = item.Score
	}
	require.InDeltaSlice(t, want, got, 1e-4)
}

func TestCommonWordsScoreAboveZero(t *testing.T) {
	m := fit(t, bm25.Config{}, "api weather", "api maps", "weather api", "api sms")
	assert.InDelta(t, 0.6931, m.IDF("weather"), 1e-4)
	assert.InDelta(t, 0.1054, m.IDF("api"), 1e-4)
	requireScores(t, m, "weather", 0.6931, 0, 0.6931, 0)
	requireScores(t, m, "api", 0.1054, 0.1054, 0.1054, 0.1054)
	requireScores(t, fit(t, bm25.Config{}, "weather"), "weather", math.Log(4.0/3))
}

func TestEmptyFieldsAddNothing(t *testing.T) {
	for _, b := range []float64{0, 0.75, 1} {
		cfg := bm25.Config{Fields: []bm25.Field{{B: &b}, {B: &b}}}
		requireScores(t, fit(t, cfg, "maps|", "weather|", "sms"), "weather", 0, math.Log(8.0/3), 0)
		requireScores(t, fit(t, cfg, "|", "|", "|"), "weather", 0, 0, 0)
		require.Empty(t, fit(t, cfg).Search(bm25.Query("weather"), 10, nil))
	}
}

// formula scores every document as the package comment says.
func formula(docs []bm25.Document, cfg bm25.Config, query []bm25.Term) []float64 {
	scores := make([]float64, len(docs))
	for _, term := range query {
		tf := make([]float64, len(docs))
		for f, field := range cfg.Fields {
			var terms, filled float64
			for _, doc := range docs {
				terms, filled = terms+float64(len(doc[f])), filled+float64(min(len(doc[f]), 1))
			}
			for d, doc := range docs {
				for _, word := range doc[f] {
					if word == term.Text {
						tf[d] += field.Weight / (1 - *field.B + *field.B*float64(len(doc[f]))*filled/terms)
					}
				}
			}
		}
		n := float64(len(slices.DeleteFunc(slices.Clone(tf), func(x float64) bool { return x == 0 })))
		for d := range docs {
			if tf[d] > 0 {
				scores[d] += term.Weight * math.Log(1+(float64(len(docs))-n+0.5)/(n+0.5)) * tf[d] * (*cfg.K1 + 1) / (tf[d] + *cfg.K1)
			}
		}
	}
	return scores
}

func randomDocuments(n int) []bm25.Document {
	rng, docs := random.New(1), make([]bm25.Document, n)
	for d := range docs {
		docs[d] = make(bm25.Document, 2)
		for range rng.IntN(12) {
			f := min(rng.IntN(4), 1)
			docs[d][f] = append(docs[d][f], fmt.Sprint(rng.IntN(1+rng.IntN(60))))
		}
	}
	return docs
}

var query = []bm25.Term{{"0", 1}, {"17", 0.5}, {"unknown", 1}, {"0", 2}, {"40", 1}}

func TestScoresMatchTheFormula(t *testing.T) {
	docs := randomDocuments(5000)
	for _, k1 := range []float64{0, 1.7} {
		cfg := bm25.Config{Fields: []bm25.Field{{Weight: 2.5, B: new(0.3)}, {Weight: 1, B: new(1.0)}}, K1: &k1}
		m, err := bm25.Fit(t.Context(), docs, cfg)
		require.NoError(t, err)
		want, got := formula(docs, cfg, query), make([]float64, len(docs))
		all := m.Search(query, len(docs), nil)
		for _, item := range all {
			got[item.Index] = item.Score
		}
		require.InDeltaSlice(t, want, got, 1e-4)

		parts := 0.0
		for _, term := range query {
			parts += m.Contribution(term, all[0].Index)
		}
		require.InDelta(t, slices.Max(want), parts, 1e-4)

		rare := func(doc int) bool { return doc%100 == 0 }
		require.Equal(t, slices.DeleteFunc(all, func(item rank.Item) bool { return !rare(item.Index) })[:5], m.Search(query, 5, rare))
	}
}

// With B at 0, mean lengths play no part, so an index that grew must equal one built at once.
func TestSnapshotsMatchFreshIndexes(t *testing.T) {
	docs, rng := randomDocuments(300), random.New(2)
	cfg := bm25.Config{Fields: []bm25.Field{{Weight: 2, B: new(0.0)}, {B: new(0.0)}}}
	snapshots := []*bm25.Model{fit(t, cfg)}
	for last := snapshots[0]; last.Len() < len(docs); snapshots = append(snapshots, last) {
		var err error
		last, err = last.With(t.Context(), docs[last.Len():min(last.Len()+rng.IntN(20), len(docs))])
		require.NoError(t, err)
	}
	for _, m := range snapshots {
		fresh, err := bm25.Fit(t.Context(), docs[:m.Len()], cfg)
		require.NoError(t, err)
		require.Equal(t, fresh.Search(query, 300, nil), m.Search(query, 300, nil))
	}
}

func TestBadSettings(t *testing.T) {
	for _, cfg := range []bm25.Config{
		{K1: new(-1.0)}, {K1: new(1e39)}, {Fields: []bm25.Field{{B: new(1.1)}}}, {Fields: []bm25.Field{{B: new(math.NaN())}}},
		{Fields: []bm25.Field{{Weight: -1}}}, {Fields: []bm25.Field{{Weight: 1e39}}}, {Fields: []bm25.Field{{Weight: 1e-60}}},
	} {
		_, err := bm25.Fit(t.Context(), documents("a"), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
}

func TestContract(t *testing.T) {
	contract.Suite[[]bm25.Document, *bm25.Model, [][]rank.Item]{
		Name: "bm25",
		Data: func() []bm25.Document { return randomDocuments(9) },
		Fit: func(ctx context.Context, docs []bm25.Document, workers int) (*bm25.Model, error) {
			return bm25.Fit(ctx, docs, bm25.Config{Fields: []bm25.Field{{Weight: 3, B: new(0.2)}, {}}, K1: new(2.0), Workers: workers})
		},
		Read: bm25.Read,
		Load: bm25.Load,
		Answer: func(ctx context.Context, m *bm25.Model) ([][]rank.Item, error) {
			grown, err := m.With(ctx, documents("17 5|0 0 6"))
			if err != nil {
				return nil, err
			}
			return [][]rank.Item{m.Search(query, 5, nil), grown.Search(query, 5, nil)}, nil
		},
		Bad: []contract.Bad[[]bm25.Document]{{Name: "too many fields", Data: documents("a|b|c"), Kind: fault.ErrShape}},
	}.Run(t)
}

func TestWeightsThatAreNotAboveZeroAreIgnored(t *testing.T) {
	m := fit(t, bm25.Config{}, "rain forecast", "card payment")
	for _, weight := range []float64{0, -1, math.NaN()} {
		ignored := bm25.Term{Text: "rain", Weight: weight}
		assert.Equal(t, m.Search(bm25.Query("rain"), 2, nil), m.Search(append(bm25.Query("rain"), ignored), 2, nil))
		assert.Zero(t, m.Contribution(ignored, 0))
	}
}
