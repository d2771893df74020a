package matcher

import (
	"context"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/check"
	"github.com/svcmine/svcmine/internal/specindex"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/ontology"
)

// Weights says how much each bag of a spec counts. Only their ratios matter.
// Where one of two specs has no concept, weights that count concepts give way
// to [DefaultWeights].
type Weights struct {
	Words          float64 `json:"words"`
	Inputs         float64 `json:"inputs"`
	Outputs        float64 `json:"outputs"`
	InputConcepts  float64 `json:"input_concepts"`
	OutputConcepts float64 `json:"output_concepts"`
}

// DefaultWeights returns the weights that [Model.Train] finds on SAWSDL-TC3.
func DefaultWeights() Weights { return Weights{Words: 0.61, Inputs: 0.15, Outputs: 0.24} }

// DefaultOntologyWeights is [DefaultWeights] with that collection's ontologies.
func DefaultOntologyWeights() Weights {
	return Weights{Words: 0.33, Outputs: 0.08, InputConcepts: 0.29, OutputConcepts: 0.30}
}

func (w *Weights) fields() [views]*float64 {
	return [views]*float64{&w.Words, &w.Inputs, &w.Outputs, &w.InputConcepts, &w.OutputConcepts}
}

// over returns the weights of the bags that are filled, scaled to sum to 1. If
// none of those has weight, the words decide.
func (w Weights) over(bags [views]specindex.Vector) (shares [views]float64) {
	sum := 0.0
	for v, weight := range w.fields() {
		if len(bags[v]) > 0 {
			shares[v] = *weight
			sum += *weight
		}
	}
	if sum == 0 {
		return [views]float64{everything: 1}
	}
	for v := range views {
		shares[v] /= sum
	}
	return shares
}

// Resolve returns the weights that [Fit] uses when given w and o, which may be nil.
func (w Weights) Resolve(o *ontology.Ontology) (Weights, error) {
	for v, weight := range w.fields() {
		if err := check.Setting("matcher: the weight of "+viewNames[v], *weight); err != nil {
			return Weights{}, err
		}
	}
	switch {
	case w.InputConcepts+w.OutputConcepts > 0 && o.Len() == 0:
		return Weights{}, fault.Errorf(fault.ErrConfig, "matcher: the weights count concepts, so they need an ontology")
	case w != Weights{}:
		return w, nil
	case o.Len() > 0:
		return DefaultOntologyWeights(), nil
	}
	return DefaultWeights(), nil
}

func (m *Model) setWeights(w Weights) error {
	w, err := w.Resolve(m.ontology)
	if err != nil {
		return err
	}
	if m.weights, m.plain = w, w; w.InputConcepts+w.OutputConcepts > 0 {
		m.plain = DefaultWeights()
	}
	return nil
}

// Weights returns the weights in use, which [Config] can give another model.
func (m *Model) Weights() Weights { return m.weights }

// Train returns a model of the same services whose weights Ranking-SVM has
// learned from the judged queries. A few dozen queries are enough.
func (m *Model) Train(ctx context.Context, queries []judgment.Query) (*Model, error) {
	learned, err := specindex.Train(ctx, name, m.corpus, queries, func(ctx context.Context, query *spec.Service) ([][]float64, error) {
		c, err := m.compare(ctx, query, false)
		if err != nil {
			return nil, err
		}
		return c.features[:], nil
	})
	if err != nil {
		return nil, err
	}
	var w Weights
	for v, weight := range w.fields() {
		*weight = learned[v]
	}
	trained := *m
	if err := trained.setWeights(w); err != nil {
		return nil, err
	}
	return &trained, nil
}
