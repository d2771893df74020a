// Package revision turns the records given to `svcmine update` into the changes
// that leave an index as a build from all the files would.
package revision

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/spec/loader"
)

// Base is an index that is about to change.
type Base struct {
	index      *discovery.Index
	operations map[string][]catalog.Service // By the id of their spec.
	implied    bool                         // Its services are only the names that compositions use.
}

// New looks at how an index was built.
func New(index *discovery.Index) (*Base, error) {
	cat, err := index.Catalog()
	if errors.Is(err, fault.ErrEmpty) {
		return &Base{index: index}, nil
	} else if err != nil {
		return nil, err
	}
	described := func(s catalog.Service) bool { return s.Text() != s.ID }
	return &Base{index, bySpec(cat.Services()), len(cat.Compositions()) > 0 && !slices.ContainsFunc(cat.Services(), described)}, nil
}

// PerOperation reports whether the index holds operations, so that new specs must be split too.
func (b *Base) PerOperation() bool { return len(b.operations) > 0 }

// Plan completes the changes that were asked for:
//
//   - A new row keeps the service's spec, and a new spec keeps its row.
//   - A spec's operations replace all its earlier ones, and its id removes them all.
//   - Where compositions alone named the services, new ones name more.
func (b *Base) Plan(asked discovery.Changes) discovery.Changes {
	plan := discovery.Changes{Compositions: asked.Compositions, RemoveCompositions: distinct(asked.RemoveCompositions)}
	given := map[string]bool{}
	for _, s := range asked.Services {
		plan.Services, given[s.ID] = append(plan.Services, b.revised(s)), true
	}
	for spec := range bySpec(asked.Services) {
		for _, old := range b.operations[spec] {
			if !given[old.ID] {
				plan.RemoveServices = append(plan.RemoveServices, old.ID)
			}
		}
	}
	for _, id := range asked.RemoveServices {
		if len(b.operations[id]) == 0 {
			plan.RemoveServices = append(plan.RemoveServices, id)
		}
		for _, old := range b.operations[id] {
			plan.RemoveServices = append(plan.RemoveServices, old.ID)
		}
	}
	plan.RemoveServices = distinct(plan.RemoveServices)
	if b.implied && len(asked.Services) == 0 {
		plan.Services = b.newlyNamed(asked.Compositions)
	}
	return plan
}

// revised returns s with the half, row or spec, that it lacks and its forerunner had.
func (b *Base) revised(s catalog.Service) catalog.Service {
	if spec, ok := specOf(s); ok {
		if siblings := b.operations[spec]; len(siblings) > 0 && s.Category == "" && s.Published.IsZero() {
			s.Category, s.Published = siblings[0].Category, siblings[0].Published
		}
		return s
	}
	old, ok := b.index.Service(s.ID)
	if old.Spec != nil { // Merge must not take the old spec's words for the row's.
		old.Name, old.Description = unless(old.Name, old.Spec.Name), unless(old.Description, old.Spec.Description)
	}
	switch {
	case ok && s.Spec == nil && old.Spec != nil:
		s.Name, s.Description, s.Spec = cmp.Or(s.Name, old.Spec.Name), cmp.Or(s.Description, old.Spec.Description), old.Spec
	case ok && s.Spec != nil && !hasRow(s):
		old.Spec = nil
		return loader.Merge([]catalog.Service{old}, []catalog.Service{s})[0]
	}
	return s
}

// hasRow reports whether a service holds more than its spec gave it.
func hasRow(s catalog.Service) bool {
	return s.Name != s.Spec.Name || s.Description != s.Spec.Description || s.Category != "" || len(s.Tags)+len(s.Extra) > 0 || !s.Published.IsZero()
}

func unless(s, unwanted string) string {
	if s == unwanted {
		return ""
	}
	return s
}

// newlyNamed returns the services that compositions name and the index lacks.
func (b *Base) newlyNamed(compositions []catalog.Composition) []catalog.Service {
	named, err := catalog.New(nil, compositions)
	if err != nil { // They name none, or Index.With will refuse them.
		return nil
	}
	return slices.DeleteFunc(slices.Clone(named.Services()), func(s catalog.Service) bool {
		_, err := b.index.Find(s.ID)
		return err == nil
	})
}

// specOf returns the id of the spec from which [loader.PerOperation] made s.
func specOf(s catalog.Service) (id string, ok bool) {
	at := strings.LastIndex(s.ID, "#"+s.Name)
	return s.ID[:max(at, 0)], at >= 0 && s.Spec != nil && s.Spec.Excerpt
}

func bySpec(services []catalog.Service) map[string][]catalog.Service {
	operations := map[string][]catalog.Service{}
	for _, s := range services {
		if spec, ok := specOf(s); ok {
			operations[spec] = append(operations[spec], s)
		}
	}
	return operations
}

func distinct(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }
