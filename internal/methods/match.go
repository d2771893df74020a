package methods

import (
	"context"
	"slices"

	"github.com/svcmine/svcmine/baseline/specmatch"
	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/spec/judgment"
	"github.com/svcmine/svcmine/spec/ontology"
	"github.com/svcmine/svcmine/wsdlkernel"
)

// MatchSettings holds the flags of the matching methods.
type MatchSettings struct {
	Ontology      []string  `group:"Matching" sep:"none" placeholder:"PATH" help:"An RDF/XML file, or a folder of them, whose subclass links relate SAWSDL concepts in the default method."`
	MatchWeights  []float64 `group:"Matching" placeholder:"W" help:"The default method's weights of words, inputs, outputs, input concepts and output concepts, as \"evaluate matches --folds 5\" learns them."`
	KernelWeights []float64 `group:"Matching" placeholder:"W" help:"wsdlkernel's weights of the text, the 2-spectrum, the 3-spectrum and so on (default: 0.55,0.44,0.01)."`
	KernelDecays  []float64 `group:"Matching" placeholder:"D" help:"wsdlkernel's decay of each spectrum (default: 0.58,0.85)."`
	// Warn, unless nil, is told of ontology files that were left out.
	Warn func([]error) `kong:"-"`
}

func (s MatchSettings) matching() (discovery.Matching, error) {
	var matching discovery.Matching
	switch w := slices.Concat(s.MatchWeights, []float64{0, 0}); len(s.MatchWeights) {
	case 0:
	case 3, 5:
		matching.Weights = matcher.Weights{Words: w[0], Inputs: w[1], Outputs: w[2], InputConcepts: w[3], OutputConcepts: w[4]}
	default:
		return matching, fault.Errorf(fault.ErrConfig, "--match-weights takes 3 numbers, or 5 with --ontology")
	}
	if len(s.Ontology) == 0 {
		return matching, nil
	}
	o, warnings, err := ontology.Load(s.Ontology...)
	if matching.Ontology = o; s.Warn != nil {
		s.Warn(warnings)
	}
	return matching, err
}

// Matchers returns the methods that match. Of the default it fits the matcher alone, which can be trained.
func Matchers() Methods {
	all := Where(Serves[eval.Matcher])
	all[0].Fit = fitMatcher
	return all
}

// Train returns a model of [Matchers] with the weights that it learns from
// judged queries, in the order of its flag. One with no weights stays as it is.
func Train(ctx context.Context, model Model, queries []judgment.Query) (eval.Matcher, []float64, error) {
	switch m := model.(type) {
	case *matcher.Model:
		trained, err := m.Train(ctx, queries)
		if err != nil {
			return nil, nil, err
		}
		w := trained.Weights()
		return trained, []float64{w.Words, w.Inputs, w.Outputs, w.InputConcepts, w.OutputConcepts}, nil
	case *wsdlkernel.Model:
		trained, err := m.Train(ctx, queries)
		if err != nil {
			return nil, nil, err
		}
		return trained, trained.Weights(), nil
	}
	return model.(eval.Matcher), nil, nil
}

func fitMatcher(ctx context.Context, cat *catalog.Catalog, s Settings) (Model, error) {
	matching, err := s.matching()
	if err != nil {
		return nil, err
	}
	return matcher.Fit(ctx, cat, matcher.Config{Ontology: matching.Ontology, Weights: matching.Weights, Workers: s.Workers})
}

func matchMethods() Methods {
	kernel := func(name string, exact bool) Method {
		return row(name, "wsdlkernel", wsdlkernel.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*wsdlkernel.Model, error) {
			return wsdlkernel.Fit(ctx, cat, wsdlkernel.Config{Weights: s.KernelWeights, Decays: s.KernelDecays, Exact: exact, Workers: s.Workers})
		}).taking("kernel-weights", "kernel-decays")
	}
	baseline := func(method specmatch.Method) Method {
		return row(string(method), "specmatch", specmatch.Load, func(ctx context.Context, cat *catalog.Catalog, s Settings) (*specmatch.Model, error) {
			return specmatch.Fit(ctx, cat, specmatch.Config{Method: method, Workers: s.Workers})
		})
	}
	return Methods{
		kernel("wsdlkernel", false), kernel("wsdlkernel-exact", true),
		baseline(specmatch.VectorSpace), baseline(specmatch.BM25), baseline(specmatch.TreeEdit),
	}
}
