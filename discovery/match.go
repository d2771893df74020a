package discovery

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/modelfile"
	"github.com/svcmine/svcmine/matcher"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
	"github.com/svcmine/svcmine/spec/ontology"
)

// Matching holds the settings of [Index.Match].
type Matching struct {
	// Ontology relates the concepts of SAWSDL annotations. Default: none.
	Ontology *ontology.Ontology
	// Weights are those that [matcher.Model.Train] has learned from your own
	// judgments. Default: the shipped ones.
	Weights matcher.Weights
}

// Match returns the services, or the operations, that could best replace the
// query, whatever their format. Scores lie between 0 and 1, and those from
// [matcher.Duplicate] up mark copies. [matcher.Model.Match] describes the reasons.
//
// The specs are indexed on the first call, so that those who only search never
// pay for it.
func (x *Index) Match(ctx context.Context, query *spec.Service, opt rank.Options) ([]rank.Hit, error) {
	model, err := x.matcher(ctx)
	if err != nil {
		return nil, err
	}
	if allowed := opt.Allow; len(x.filters) > 0 {
		opt.Allow = func(id string) bool {
			_, visible := x.Service(id)
			return visible && (allowed == nil || allowed(id))
		}
	}
	return model.Match(ctx, query, opt)
}

// MatchService is [Index.Match] for an indexed service, given by id or by name,
// which never matches itself.
func (x *Index) MatchService(ctx context.Context, id string, opt rank.Options) ([]rank.Hit, error) {
	number, err := x.find(id, x.permitted)
	if err != nil {
		return nil, err
	}
	service := x.services.Service(number)
	if service.Spec == nil {
		return nil, fault.Errorf(fault.ErrUnknown, "discovery: the service %q has no spec to match", service.ID)
	}
	return x.Match(ctx, service.Spec, opt)
}

// specIndex is the part of an index that matches specs.
type specIndex struct {
	Matching
	fitted *lazyMatcher // Shared by the snapshots and views that have the same specs.
}

type lazyMatcher struct {
	turn  chan struct{} // Holds a token while one caller fits; unlike a mutex, others can give up waiting.
	model atomic.Pointer[matcher.Model]
}

func newSpecIndex(settings Matching) specIndex {
	return specIndex{settings, &lazyMatcher{turn: make(chan struct{}, 1)}}
}

func (x *Index) matcher(ctx context.Context) (*matcher.Model, error) {
	lazy := x.specs.fitted
	if model := lazy.model.Load(); model != nil {
		return model, nil
	}
	select {
	case lazy.turn <- struct{}{}:
		defer func() { <-lazy.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if model := lazy.model.Load(); model != nil {
		return model, nil
	}
	var services []catalog.Service
	for number := range int32(x.services.Numbers()) {
		if x.services.Present(number) && x.services.Service(number).Spec != nil {
			services = append(services, *x.services.Service(number))
		}
	}
	if len(services) == 0 {
		return nil, fault.Errorf(fault.ErrUnsupported, "discovery: no service has a spec, so there is nothing to match; build the index from WSDL, OpenAPI or MCP files")
	}
	cat, err := catalog.New(services, nil)
	if err != nil {
		return nil, err
	}
	model, err := matcher.Fit(ctx, cat, matcher.Config{Ontology: x.specs.Ontology, Weights: x.specs.Weights})
	lazy.model.Store(model)
	return model, err
}

// matchWith returns the spec index after changes, which x.services already has and before lacks.
func (x *Index) matchWith(before *Index, changes Changes) (specIndex, error) {
	hadSpec := func(id string) bool {
		number, known := before.services.Number(id)
		return known && before.services.Present(number) && before.services.Service(number).Spec != nil
	}
	specs := before.specs
	if slices.ContainsFunc(changes.RemoveServices, hadSpec) ||
		slices.ContainsFunc(changes.Services, func(s catalog.Service) bool { return s.Spec != nil || hadSpec(s.ID) }) {
		specs = newSpecIndex(specs.Matching)
	}
	var err error
	specs.Weights, err = specs.Weights.Resolve(specs.Ontology)
	return specs, err
}

func (s *specIndex) layout(c *modelfile.Codec) {
	modelfile.Nested(c, &s.Ontology, ontology.Read)
	w := &s.Weights
	for _, weight := range []*float64{&w.Words, &w.Inputs, &w.Outputs, &w.InputConcepts, &w.OutputConcepts} {
		c.Float64(weight)
	}
}

// restoreSpecs checks the spec index of a loaded index, whose services are in place.
func (x *Index) restoreSpecs() error {
	if _, err := x.specs.Weights.Resolve(x.specs.Ontology); err != nil {
		return modelfile.Damaged("the weights of matching are out of range")
	}
	x.specs = newSpecIndex(x.specs.Matching)
	return nil
}
