package lda_test

import (
	"context"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/dataset"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/lda"
	"github.com/svcmine/svcmine/sparse"
	"github.com/svcmine/svcmine/topic"
)

var suite = contract.Suite[mat.Matrix, *lda.Model, [][]float64]{
	Name: "lda",
	Data: func() mat.Matrix { return planted.Corpus(3, 50, 12) },
	Fit: func(ctx context.Context, counts mat.Matrix, workers int) (*lda.Model, error) {
		return lda.Fit(ctx, counts, lda.Config{Topics: 3, Sweeps: 40, Beta: 0.05, LearnPriors: true, Seed: 7, Workers: workers})
	},
	Read: lda.Read,
	Load: lda.Load,
	Answer: func(ctx context.Context, m *lda.Model) ([][]float64, error) {
		mixtures, err := m.Infer(ctx, planted.Corpus(3, 2, 5), topic.InferOptions{})
		if err != nil {
			return nil, err
		}
		return [][]float64{{m.LogLikelihood(), m.Beta()}, m.Alpha(), m.Doc(0), m.Word(0), mixtures.RawMatrix().Data}, nil
	},
	Bad: append(contract.BadCounts(planted.Corpus(3, 5, 5)),
		contract.Bad[mat.Matrix]{Name: "no words", Data: mat.NewDense(2, 2, nil), Kind: fault.ErrEmpty},
		contract.Bad[mat.Matrix]{Name: "a fraction", Data: mat.NewDense(1, 1, []float64{0.5}), Kind: fault.ErrValue},
		contract.Bad[mat.Matrix]{Name: "too many tokens", Data: mat.NewDense(1, 2, []float64{2e9, 2e9}), Kind: fault.ErrLimit}),
}

func TestContract(t *testing.T) { suite.Run(t) }

// One chain in ten or so sticks in a poor mode, which its likelihood gives away.
func TestRecoversPlantedTopics(t *testing.T) {
	for _, docs := range []int{100, 2000} {
		var best *lda.Model
		for seed := range uint64(3) {
			model, err := lda.Fit(t.Context(), planted.Corpus(5, docs, 30), lda.Config{Topics: 5, Sweeps: 80, Seed: seed})
			require.NoError(t, err)
			if best == nil || model.LogLikelihood() > best.LogLikelihood() {
				best = model
			}
		}
		require.Equal(t, 5, planted.Recovered(best.TopicWords()), "%d documents", docs)
	}
}

func TestEmptyDocumentsHaveNoEvidence(t *testing.T) {
	counts := mat.NewDense(5, 3, []float64{2, 1, 0, 0, 0, 0, 0, 1, 3, 0, 0, 0, 1, 0, 1})
	model, err := lda.Fit(t.Context(), counts, lda.Config{})
	require.NoError(t, err)
	mixtures := model.DocTopics()
	require.Equal(t, []bool{true, false, true, false, true}, mixtures.HasEvidence)
	for d := range 5 {
		require.InDelta(t, 1, floats.Sum(mixtures.RawRowView(d)), 1e-12)
	}
	require.Empty(t, mixtures.Similar(1, 5))
}

func TestPriors(t *testing.T) {
	// Three in four documents are on the first theme.
	counts := planted.Corpus(2, 400, 20)
	for d := 1; d < 400; d += 4 {
		counts.SetRow(d, counts.RawRowView(d-1))
	}
	cfg := lda.Config{Topics: 2, Sweeps: 100, LearnPriors: true}
	learned, err := lda.Fit(t.Context(), counts, cfg)
	require.NoError(t, err)
	common := floats.MaxIdx(learned.Importance())
	require.Greater(t, learned.Alpha()[common], 1.5*learned.Alpha()[1-common])

	cfg.Alpha, cfg.Beta = 0.1, 0.01
	given, err := lda.Fit(t.Context(), counts, cfg)
	require.NoError(t, err)
	require.Equal(t, []float64{0.1, 0.1, 0.01}, append(given.Alpha(), given.Beta()))
	require.Greater(t, learned.LogLikelihood(), given.LogLikelihood())
}

func TestExtremeSettingsStayFinite(t *testing.T) {
	counts := planted.Corpus(3, 200, 25)
	for _, cfg := range []lda.Config{
		{Alpha: 1e-10, Beta: 1e-10}, {Alpha: 1e10, Beta: 1e10}, {Alpha: 1e-10, Beta: 1e10}, {Topics: 1}, {Topics: 1000, LearnPriors: true},
	} {
		cfg.Sweeps = 20
		model, err := lda.Fit(t.Context(), counts, cfg)
		require.NoError(t, err)
		perplexity, err := model.HeldOutPerplexity(t.Context(), counts, topic.InferOptions{Sweeps: 3})
		require.NoError(t, err)
		require.Less(t, perplexity, 40.0, "%+v", cfg)
		require.Negative(t, model.LogLikelihood())
	}
}

func TestBadSettings(t *testing.T) {
	counts := planted.Corpus(2, 5, 5)
	for _, cfg := range []lda.Config{{Topics: -1}, {Sweeps: -1}, {Sweeps: math.MaxInt}, {Alpha: -1}, {Beta: math.NaN()}, {Beta: 1e300}} {
		_, err := cfg.Sample(t.Context(), counts)
		require.ErrorIs(t, err, fault.ErrConfig, "%+v", cfg)
	}
	_, err := lda.Fit(t.Context(), counts, lda.Config{Topics: math.MaxInt})
	require.ErrorIs(t, err, fault.ErrLimit)
}

func TestCancellingStopsAFit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := lda.Fit(ctx, planted.Corpus(4, 1200, 30), lda.Config{Sweeps: 1e6, Progress: func(done, _ int) {
		if done == 2 {
			cancel()
		}
	}})
	require.ErrorIs(t, err, context.Canceled)
}

func TestChoose(t *testing.T) {
	counts, last := planted.Corpus(6, 400, 30), 0
	choice, err := lda.Choose(t.Context(), counts, []int{2, 6, 40}, lda.Config{Sweeps: 80, Alpha: 0.3, Progress: func(done, _ int) { last = done }})
	require.NoError(t, err)
	require.Equal(t, 6, choice.Topics, choice.Perplexity)
	require.Equal(t, 240, last)

	_, err = lda.Choose(t.Context(), counts, nil, lda.Config{})
	require.ErrorIs(t, err, fault.ErrConfig)
	_, err = lda.Choose(t.Context(), planted.Corpus(2, 4, 5), []int{2}, lda.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
}

// The expected figures are those that MALLET and tomotopy reach.
func TestLikelihoodOnRealText(t *testing.T) {
	raw, err := os.ReadFile(dataset.Path(t, "corpora", "api-descriptions.txt"))
	require.NoError(t, err)
	var b sparse.Builder
	words, tokens := map[string]int{}, 0.0
	for line := range strings.Lines(string(raw)) {
		for word := range strings.FieldsSeq(line) {
			if _, ok := words[word]; !ok {
				words[word] = len(words)
			}
			b.Add(words[word], 1)
			tokens++
		}
		b.EndRow()
	}
	counts, err := b.Matrix(len(words))
	require.NoError(t, err)
	for topics, want := range map[int]float64{20: -7.63, 100: -7.79} {
		model, err := lda.Fit(t.Context(), counts, lda.Config{Topics: topics, Sweeps: 200})
		require.NoError(t, err)
		require.InDelta(t, want, model.LogLikelihood()/tokens, 0.05, "%d topics", topics)
	}
}
