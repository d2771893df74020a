package shorttext_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/svcmine/svcmine/baseline/shorttext"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/contract"
	"github.com/svcmine/svcmine/internal/planted"
	"github.com/svcmine/svcmine/topic"
)

var methods = map[string]shorttext.Method{"btm": shorttext.BTM, "dmm": shorttext.DMM}

// tiny has the columns rain, wind, forecast, card, bank and payment.
func tiny() *mat.Dense {
	return mat.NewDense(5, 6, []float64{
		1, 1, 1, 0, 0, 0,
		0, 0, 0, 1, 1, 1,
		2, 0, 0, 0, 0, 0,
		0, 0, 0, 0, 0, 1,
		0, 0, 0, 0, 0, 0,
	})
}

func ExampleFit() {
	// The columns are rain, wind, card and bank.
	ctx, counts := context.Background(), mat.NewDense(3, 4, []float64{3, 2, 0, 0, 2, 3, 0, 0, 0, 0, 3, 2})
	model, err := shorttext.Fit(ctx, counts, shorttext.Config{Method: shorttext.BTM, Topics: 2})
	if err != nil {
		panic(err)
	}
	mixtures, _ := model.Infer(ctx, mat.NewDense(1, 4, []float64{0, 0, 1, 1}))
	money := floats.MaxIdx(mixtures.RawRowView(0))
	fmt.Printf("%.1f\n", model.TopicWords().RawRowView(money))
	// Output: [0.0 0.0 0.6 0.4]
}

func fit(t *testing.T, counts mat.Matrix, cfg shorttext.Config) (*shorttext.Model, topic.Mixtures) {
	t.Helper()
	m, err := shorttext.Fit(t.Context(), counts, cfg)
	require.NoError(t, err)
	mixtures, err := m.Infer(t.Context(), counts)
	require.NoError(t, err)
	return m, mixtures
}

func TestRecoversPlantedThemes(t *testing.T) {
	for name, method := range methods {
		m, _ := fit(t, planted.Corpus(3, 90, 20), shorttext.Config{Method: method, Topics: 3, Seed: 1})
		found := map[int]bool{}
		for k := range 3 {
			words := m.TopicWords().RawRowView(k)
			theme := floats.MaxIdx(words) / planted.ThemeWords
			require.Greater(t, floats.Sum(words[theme*planted.ThemeWords:][:planted.ThemeWords]), 0.6, name)
			found[theme] = true
		}
		require.Len(t, found, 3, name)
	}
}

// Two bags of words share a topic as often as the exact posterior says.
func TestSamplesTheExactPosterior(t *testing.T) {
	const alpha, beta, runs = 0.5, 0.3, 3000
	tokens := []planted.Token{{Word: 0}, {Word: 0}, {Word: 0}, {Word: 1}}
	together := (1 + alpha) * planted.Emission(tokens, []int{0, 0, 0, 0}, 2, beta)
	apart := alpha * planted.Emission(tokens, []int{0, 0, 1, 1}, 2, beta)
	for name, method := range methods {
		var share float64
		for seed := range uint64(runs) {
			m, _ := fit(t, mat.NewDense(2, 2, []float64{2, 0, 1, 1}), shorttext.Config{Method: method, Topics: 2, Sweeps: 2, Alpha: alpha, Beta: beta, Seed: seed, Workers: 1})
			if floats.Max(m.Importance()) > 0.6 {
				share += 1.0 / runs
			}
		}
		require.InDelta(t, together/(together+apart), share, 0.025, name)
	}
}

func TestLoneWordsAndEmptyDocuments(t *testing.T) {
	for name, method := range methods {
		m, mixtures := fit(t, tiny(), shorttext.Config{Method: method, Topics: 2})
		require.Equal(t, []bool{true, true, true, true, false}, mixtures.HasEvidence)
		for d := range 5 {
			require.InDelta(t, 1, floats.Sum(mixtures.RawRowView(d)), 1e-12, name)
		}
		want := floats.MulTo(make([]float64, 2), m.Importance(), mat.Col(nil, 5, m.TopicWords()))
		floats.Scale(1/floats.Sum(want), want)
		require.InDeltaSlice(t, want, mixtures.RawRowView(3), 1e-12, name)
	}
	_, err := shorttext.Fit(t.Context(), mat.NewDiagDense(2, []float64{1, 1}), shorttext.Config{})
	require.ErrorIs(t, err, fault.ErrEmpty)
	require.ErrorContains(t, err, "no document has a pair of words")
}

func TestInferenceIgnoresTheBatch(t *testing.T) {
	counts := planted.Corpus(2, 5, 2000)
	for name, method := range methods {
		m, all := fit(t, counts, shorttext.Config{Method: method, Topics: 2, Sweeps: 2})
		alone, err := m.Infer(t.Context(), counts.Slice(3, 4, 0, 2*planted.ThemeWords))
		require.NoError(t, err)
		require.Equal(t, all.RawRowView(3), alone.RawRowView(0), name)
		_, err = m.Infer(t.Context(), tiny())
		require.ErrorIs(t, err, fault.ErrShape)
	}
}

func TestRefusesBadSettings(t *testing.T) {
	for _, cfg := range []shorttext.Config{{Method: "lda"}, {Topics: -1}, {Beta: 1e-300}, {Alpha: math.NaN()}} {
		_, err := shorttext.Fit(t.Context(), tiny(), cfg)
		require.ErrorIs(t, err, fault.ErrConfig)
	}
	_, err := shorttext.Fit(t.Context(), tiny(), shorttext.Config{Topics: math.MaxInt})
	require.ErrorIs(t, err, fault.ErrLimit)
	_, err = shorttext.Fit(t.Context(), mat.NewDense(1, 1, []float64{1e9}), shorttext.Config{})
	require.ErrorIs(t, err, fault.ErrLimit)
}

func TestContract(t *testing.T) {
	for name, method := range methods {
		t.Run(name, contract.Suite[mat.Matrix, *shorttext.Model, []float64]{
			Name: name, Data: func() mat.Matrix { return tiny() }, Read: shorttext.Read, Load: shorttext.Load, Bad: contract.BadCounts(tiny()),
			Fit: func(ctx context.Context, counts mat.Matrix, workers int) (*shorttext.Model, error) {
				return shorttext.Fit(ctx, counts, shorttext.Config{Method: method, Topics: 3, Alpha: 0.5, Beta: 0.2, Seed: 7, Workers: workers})
			},
			Answer: func(ctx context.Context, m *shorttext.Model) ([]float64, error) {
				mixtures, err := m.Infer(ctx, tiny())
				if err != nil {
					return nil, err
				}
				return append(mixtures.RawMatrix().Data, m.Importance()...), nil
			},
		}.Run)
	}
}
