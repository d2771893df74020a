package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/spec"
)

type matchCmd struct {
	askFlags
	Spec     string  `arg:"" optional:"" help:"A spec's file, FILE#OPERATION, or the id of an indexed service or operation."`
	MinScore float64 `placeholder:"SCORE" help:"Drop hits that score less. With the default method, 0.9 leaves only duplicates."`
	referenceFlags
}

func (*matchCmd) Help() string {
	return `With the default method, scores run from 0 to 1, and 1 means that two specs say the same. A service given by its id never matches itself. Each line of --queries has an "id" and a "spec".

Examples:

	svcmine match specs.model old/billing.wsdl --explain
	svcmine match specs.model payments/openapi.yaml --min-score 0.9
	svcmine match operations.model 'pets.yaml#GET /pets/{id}'`
}

// specMatcher is a model that can match the services that it holds.
type specMatcher interface {
	eval.Matcher
	namer
}

func (c *matchCmd) Run(ctx context.Context, con *console) error {
	model, err := openModel[specMatcher](&c.askFlags, c.Spec != "", "match")
	if err != nil {
		return err
	}
	var printing sync.Mutex // Queries are answered side by side.
	return c.answer(ctx, con, "id", query{ID: c.Spec, Spec: c.Spec}, func(q query, opt rank.Options) ([]rank.Hit, error) {
		reference := cmp.Or(q.Spec, q.ID)
		wanted, warnings, err := c.find(ctx, model, reference)
		printing.Lock()
		con.warn(warnings)
		printing.Unlock()
		if err != nil {
			return nil, err
		}
		hits, err := model.Match(ctx, wanted, opt.Without(reference))
		return slices.DeleteFunc(hits, func(hit rank.Hit) bool { return hit.Score < c.MinScore }), err
	})
}

// find returns the spec that a reference means: a file, an indexed service, or an
// operation in a file or an indexed service.
func (c *matchCmd) find(ctx context.Context, model namer, reference string) (*spec.Service, []error, error) {
	if whole, warnings, err := c.whole(ctx, model, reference); whole != nil || err != nil {
		return whole, warnings, err
	}
	for at := range len(reference) { // Either side may hold a # of its own.
		if reference[at] != '#' {
			continue
		}
		whole, warnings, err := c.whole(ctx, model, reference[:at])
		if err != nil {
			return nil, nil, err
		} else if whole == nil {
			continue
		}
		keys, excerpts := whole.Split()
		if i := slices.Index(keys, reference[at+1:]); i >= 0 {
			return excerpts[i], warnings, nil
		}
		return nil, warnings, fmt.Errorf("%s has no operation %q; it has %s", reference[:at], reference[at+1:], clip(strings.Join(keys, ", "), 200))
	}
	return nil, nil, fmt.Errorf("%q is neither a file nor the id of an indexed service or operation", reference)
}

// whole returns nil, and no error, if the reference is neither a file nor an id.
func (c *matchCmd) whole(ctx context.Context, model namer, reference string) (*spec.Service, []error, error) {
	paths := []string{reference}
	if c.Queries != "" && !filepath.IsAbs(reference) {
		paths = append(paths, filepath.Join(filepath.Dir(c.Queries), reference))
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			read, err := c.read(ctx, []string{path}, nil)
			if err != nil {
				return nil, nil, err
			}
			return read.Services[0].Spec, read.Warnings, nil
		}
	}
	service, indexed := model.Service(reference)
	if indexed && service.Spec == nil {
		kind := fault.ErrUnknown // A batch goes on past this kind.
		if c.Queries == "" {
			kind = fault.ErrUnsupported
		}
		return nil, nil, fault.Errorf(kind, "the service %q has no spec to match", reference)
	}
	return service.Spec, nil, nil
}
