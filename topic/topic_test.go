package topic_test

import (
	"context"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/topic"
)

// wordTopics and the model on it have φ = (.4 .3 .2 .1) and (.1 .2 .6 .1). The
// last word never occurs, and the second document is empty.
func wordTopics() mat.Matrix { return mat.NewDense(4, 2, []float64{3, 0, 2, 1, 1, 5, 0, 0}) }

func newModel(words mat.Matrix) (*topic.Model, error) {
	return topic.New(mat.NewDense(4, 2, []float64{5, 0, 0, 0, 0, 5, 1, 1}), words, []float64{1, 2}, 1)
}

func worked(t *testing.T) *topic.Model {
	t.Helper()
	m, err := newModel(wordTopics())
	require.NoError(t, err)
	return m
}

var suite = contract.Suite[mat.Matrix, *topic.Model, [][]float64]{
	Name: "topic",
	Data: wordTopics,
	Fit: func(ctx context.Context, words mat.Matrix, _ int) (*topic.Model, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return newModel(words)
	},
	Read: topic.Read,
	Load: topic.Load,
	Answer: func(ctx context.Context, m *topic.Model) ([][]float64, error) {
		counts := mat.NewDense(2, 4, []float64{3, 1, 0, 1, 0, 2, 2, 0})
		perplexity, err := m.HeldOutPerplexity(ctx, counts, topic.InferOptions{})
		if err != nil {
			return nil, err
		}
		coherence, err := m.Coherence(counts, 2)
		return [][]float64{{perplexity}, coherence, m.DocTopics().RawMatrix().Data, m.TopicWords().RawMatrix().Data}, err
	},
	Bad: append(contract.BadCounts(wordTopics()),
		contract.Bad[mat.Matrix]{Name: "other topics", Data: mat.NewDense(1, 3, []float64{1, 1, 1}), Kind: fault.ErrShape}),
}

func TestContract(t *testing.T) { suite.Run(t) }

func TestWorkedModel(t *testing.T) {
	m := worked(t)
	require.InDeltaSlice(t, []float64{.4, .3, .2, .1, .1, .2, .6, .1}, m.TopicWords().RawMatrix().Data, 1e-12)
	require.InDeltaSlice(t, []float64{.75, .25, 1. / 3, 2. / 3, .125, .875, .4, .6}, m.DocTopics().RawMatrix().Data, 1e-12)
	require.InDeltaSlice(t, []float64{.75, .25}, m.Doc(0), 1e-12)
	require.InDeltaSlice(t, []float64{.2, .6}, m.Word(2), 1e-12)
	require.Equal(t, []float64{.5, .5}, m.Importance())
	top := m.TopWords(1, 4)
	require.Equal(t, []int{2, 1}, indices(top))
	require.InDelta(t, .6, top[0].Score, 1e-12)
	require.Equal(t, []int{2, 0}, indices(m.DocTopics().Similar(3, 9)), "the empty document is not offered")
}

func indices(items []rank.Item) (all []int) {
	for _, item := range items {
		all = append(all, item.Index)
	}
	return all
}

func TestInferNearsTheExactPosteriorMean(t *testing.T) {
	m, words := worked(t), []int{0, 0, 1, 2, 0}
	var first, all float64
	planted.Assignments(len(words), 2, func(z []int) {
		p, urn := 1.0, m.Alpha()
		for i, w := range words {
			p *= urn[z[i]] * m.Word(w)[z[i]]
			urn[z[i]]++
		}
		first, all = first+p*urn[0]/(urn[0]+urn[1]), all+p
	})
	got, err := m.Infer(t.Context(), mat.NewDense(1, 4, []float64{3, 1, 1, 0}), topic.InferOptions{})
	require.NoError(t, err)
	require.InDelta(t, first/all, got.At(0, 0), 0.02)
}

func TestInferDependsOnTheDocumentAlone(t *testing.T) {
	m := worked(t)
	infer := func(row int, values ...float64) []float64 {
		got, err := m.Infer(t.Context(), mat.NewDense(len(values)/4, 4, values), topic.InferOptions{})
		require.NoError(t, err)
		return got.RawRowView(row)
	}
	alone := infer(0, 2, 0, 1, 0)
	require.Equal(t, alone, infer(0, 2, 0, 1, 0))
	require.Equal(t, alone, infer(0, 2, 0, 1, 0, 1, 1, 9, 0, 0, 5, 0, 0))
	require.Equal(t, alone, infer(2, 0, 5, 0, 0, 1, 1, 9, 0, 2, 0, 1, 0))
	require.Equal(t, alone, infer(0, 2, 0, 1, 7), "a word that never occurred says nothing")
}

func TestInferWithoutKnownWordsGivesThePrior(t *testing.T) {
	got, err := worked(t).Infer(t.Context(), mat.NewDense(2, 4, []float64{0, 0, 0, 0, 0, 0, 0, 3}), topic.InferOptions{})
	require.NoError(t, err)
	require.Equal(t, []bool{false, false}, got.HasEvidence)
	require.InDeltaSlice(t, []float64{1. / 3, 2. / 3, 1. / 3, 2. / 3}, got.RawMatrix().Data, 1e-12)
}

func TestPerplexity(t *testing.T) {
	m := worked(t)
	got, err := m.Perplexity(mat.NewDense(1, 4, []float64{1, 0, 1, 5}), mat.NewDense(1, 2, []float64{.5, .5}))
	require.NoError(t, err)
	require.InDelta(t, 1/math.Sqrt(.25*.4), got, 1e-12)

	// Seeing the first word gives p(topic 0) = .4 / (.4 + 2×.1), and so a mixture of 5/12 and 7/12.
	got, err = m.HeldOutPerplexity(t.Context(), mat.NewDense(1, 4, []float64{1, 0, 1, 0}), topic.InferOptions{})
	require.NoError(t, err)
	require.InDelta(t, 12/(5*.2+7*.6), got, 1e-6)
}

func TestCoherence(t *testing.T) {
	m := worked(t) // Its top pairs are words 0 and 1, and words 2 and 1.
	got, err := m.Coherence(mat.NewDense(4, 4, []float64{1, 2, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}), 2)
	require.NoError(t, err)
	require.InDeltaSlice(t, []float64{math.Log(.25/(.25*.5)) / -math.Log(.25), -1}, got, 1e-12)
	got, err = m.Coherence(mat.NewDense(1, 4, []float64{1, 1, 1, 1}), 3)
	require.NoError(t, err)
	require.InDeltaSlice(t, []float64{1, 1}, got, 1e-12)
}

func TestBadQuestions(t *testing.T) {
	m, narrow, good := worked(t), mat.NewDense(1, 3, nil), mat.NewDense(1, 4, []float64{1, 0, 0, 0})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, errorOf(m.Infer(t.Context(), narrow, topic.InferOptions{})), fault.ErrShape)
	require.ErrorIs(t, errorOf(m.Infer(t.Context(), good, topic.InferOptions{Sweeps: -1})), fault.ErrConfig)
	require.ErrorIs(t, errorOf(m.Infer(cancelled, good, topic.InferOptions{})), context.Canceled)
	require.ErrorIs(t, errorOf(m.HeldOutPerplexity(t.Context(), narrow, topic.InferOptions{})), fault.ErrShape)
	require.ErrorIs(t, errorOf(m.HeldOutPerplexity(t.Context(), good, topic.InferOptions{})), fault.ErrEmpty)
	require.ErrorIs(t, errorOf(m.Perplexity(good, narrow)), fault.ErrShape)
	require.ErrorIs(t, errorOf(m.Perplexity(good, m.DocTopics())), fault.ErrShape)
	require.ErrorIs(t, errorOf(m.Perplexity(good, mat.NewDense(1, 2, nil))), fault.ErrValue)
	require.ErrorIs(t, errorOf(m.Coherence(narrow, 2)), fault.ErrShape)
	require.ErrorIs(t, errorOf(m.Coherence(good, 1)), fault.ErrConfig)
	require.ErrorIs(t, errorOf(topic.New(good, good, []float64{1, 1, 0, 1}, 1)), fault.ErrConfig)
}

func errorOf[T any](_ T, err error) error { return err }
