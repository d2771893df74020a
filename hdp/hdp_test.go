package hdp_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/hdp"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/topic"
)

var suite = contract.Suite[mat.Matrix, *hdp.Model, [][]float64]{
	Name: "hdp",
	Data: func() mat.Matrix { return planted.Corpus(3, 50, 12) },
	Fit: func(ctx context.Context, counts mat.Matrix, workers int) (*hdp.Model, error) {
		return hdp.Fit(ctx, counts, hdp.Config{InitialTopics: 3, Sweeps: 30, Beta: 0.05, Seed: 7, Workers: workers})
	},
	Read: hdp.Read,
	Load: hdp.Load,
	Answer: func(ctx context.Context, m *hdp.Model) ([][]float64, error) {
		mixtures, err := m.Infer(ctx, planted.Corpus(3, 2, 5), topic.InferOptions{})
		if err != nil {
			return nil, err
		}
		alpha, gamma := m.Concentrations()
		return [][]float64{{alpha, gamma}, m.Alpha(), m.Doc(0), m.Word(0), mixtures.RawMatrix().Data}, nil
	},
	Bad: contract.BadCounts(planted.Corpus(3, 5, 5)),
}

func TestContract(t *testing.T) { suite.Run(t) }

func TestFindsThePlantedTopicCount(t *testing.T) {
	for _, initial := range []int{1, 60} {
		model, err := hdp.Config{InitialTopics: initial, Sweeps: 200}.Sample(t.Context(), planted.Corpus(5, 200, 30))
		require.NoError(t, err)
		require.Equal(t, 5, planted.Recovered(model.TopicWords()), "from %d", initial)
		importance := model.Importance()
		require.Equal(t, 5, floats.Count(func(share float64) bool { return share > 0.02 }, importance), "from %d: %.3f", initial, importance)
		require.Positive(t, floats.Min(importance), "an emptied topic is listed")
	}
}

func TestSeveralBlocksRepeatAcrossWorkers(t *testing.T) {
	fit := func(workers int) *mat.Dense {
		model, err := hdp.Fit(t.Context(), planted.Corpus(4, 1200, 30), hdp.Config{InitialTopics: 10, Sweeps: 40, Workers: workers})
		require.NoError(t, err)
		return model.TopicWords()
	}
	topics := fit(1)
	require.Equal(t, topics, fit(4))
	require.Equal(t, 4, planted.Recovered(topics))
}

func TestAMixedDocumentGetsBothThemes(t *testing.T) {
	counts := mat.NewDense(42, 10, nil) // The last two documents are empty.
	for d := range 40 {
		for w := range 5 {
			counts.Set(d, d%2*5+w, float64(1+(d+w)%3))
		}
	}
	model, err := hdp.Fit(t.Context(), counts, hdp.Config{})
	require.NoError(t, err)
	mixtures, err := model.Infer(t.Context(), mat.NewDense(1, 10, []float64{1, 1, 1, 1, 1, 1, 1, 1, 1, 1}), topic.InferOptions{})
	require.NoError(t, err)
	mixture := mixtures.RawRowView(0)
	require.Greater(t, min(mixture[0], mixture[1]), 0.2)
	require.GreaterOrEqual(t, floats.Min(mixture), 0.0)
	require.InDelta(t, 1, floats.Sum(mixture), 1e-9)
	require.False(t, model.HasEvidence(40))
	require.InDelta(t, 1, floats.Sum(model.Doc(40)), 1e-9)
	require.Empty(t, model.DocTopics().Similar(40, 3))
}

func TestGivenConcentrationsStay(t *testing.T) {
	for _, cfg := range []hdp.Config{{Alpha: 2, Gamma: 3}, {Alpha: 1e-10, Gamma: 1e-10, Beta: 1e-10}, {Alpha: 1e10, Gamma: 1e10, Beta: 1e10}} {
		cfg.Sweeps = 10
		model, err := hdp.Fit(t.Context(), planted.Corpus(2, 10, 40), cfg)
		require.NoError(t, err)
		alpha, gamma := model.Concentrations()
		require.Equal(t, []float64{cfg.Alpha, cfg.Gamma}, []float64{alpha, gamma})
	}
}

func TestBadSettings(t *testing.T) {
	for _, cfg := range []hdp.Config{{InitialTopics: -1}, {Sweeps: -1}, {Alpha: -1}, {Gamma: math.Inf(1)}, {Beta: math.NaN()}} {
		_, err := cfg.Sample(t.Context(), planted.Corpus(2, 5, 5))
		require.ErrorIs(t, err, fault.ErrConfig, "%+v", cfg)
	}
}
