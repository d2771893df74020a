package discovery

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/directory"
	"github.com/svcmine/svcmine/internal/history"
)

// Changes lists what [Index.With] does. Removals come first.
type Changes struct {
	// Services are added, or replace the ones with the same ids and keep their history.
	Services []catalog.Service
	// Compositions are added, or replace the ones with the same ids. They name
	// services by id or by name.
	Compositions []catalog.Composition
	// RemoveServices and RemoveCompositions list ids, all of which must be in the index.
	RemoveServices, RemoveCompositions []string
}

// With returns a snapshot of the index with the changes made, while x goes on
// answering as before. New words and new compositions count at once. What
// [Build] learned about weighing the evidence stays as it was.
func (x *Index) With(ctx context.Context, changes Changes) (*Index, error) {
	if err := x.ready(); err != nil {
		return nil, err
	}
	if len(x.filters) > 0 {
		return nil, fault.Errorf(fault.ErrUnsupported, "discovery: a filtered view cannot be updated; update the index that it came from")
	}
	for _, id := range changes.RemoveServices {
		if number, ok := x.services.Number(id); !ok || !x.services.Present(number) {
			return nil, fault.Errorf(fault.ErrUnknown, "discovery: there is no service %q to remove", id)
		}
	}
	for _, id := range changes.RemoveCompositions {
		if x.history.Find(id) == nil {
			return nil, fault.Errorf(fault.ErrUnknown, "discovery: there is no composition %q to remove", id)
		}
	}
	// Changes need no services, unless compositions would be all that the index holds.
	_, err := catalog.New(changes.Services, changes.Compositions)
	if mayLack := x.services.Numbers() > 0 || len(changes.Compositions) == 0; err != nil && (!mayLack || !errors.Is(err, fault.ErrEmpty)) {
		return nil, err
	}
	return x.with(ctx, changes, 0)
}

func (x *Index) with(ctx context.Context, changes Changes, workers int) (next *Index, err error) {
	next = new(*x)
	services := make([]catalog.Service, len(changes.Services))
	for i, s := range changes.Services {
		s.Tags, s.Extra = slices.Clone(s.Tags), maps.Clone(s.Extra)
		services[i] = s
	}
	if next.services, err = x.services.With(ctx, directory.Changes{Remove: changes.RemoveServices, Put: services}, x.analyzer(), workers); err != nil {
		return nil, err
	}
	records, err := next.records(ctx, changes.Compositions, workers)
	if err != nil {
		return nil, err
	}
	if next.history, err = x.history.With(ctx, records, changes.RemoveCompositions, x.analyzer(), workers); err != nil {
		return nil, err
	}
	if next.meanings, err = next.embed(ctx, changes); err != nil {
		return nil, err
	}
	next.specs, err = next.matchWith(x, changes)
	return next, err
}

// records copies compositions and numbers their services. An unknown service is
// reported, and its id reserved, so that it has its history if it is added later.
func (x *Index) records(ctx context.Context, compositions []catalog.Composition, workers int) ([]*history.Record, error) {
	x.warnings = nil
	var unknown []string
	copies := slices.Clone(compositions)
	for i := range copies {
		c := &copies[i]
		c.Tags, c.Extra, c.Services = slices.Clone(c.Tags), maps.Clone(c.Extra), slices.Clone(c.Services)
		for n, reference := range c.Services {
			if number, err := x.find(reference, x.services.Present); err == nil {
				c.Services[n] = x.services.Service(number).ID
			} else if reference != "" {
				unknown = append(unknown, reference)
				x.warnings = append(x.warnings, fault.Errorf(fault.ErrUnknown, "composition %q: %w", c.ID, err))
			}
		}
	}
	var err error
	if x.services, err = x.services.With(ctx, directory.Changes{Reserve: unknown}, x.analyzer(), workers); err != nil {
		return nil, err
	}
	return x.numbered(copies), nil
}

// numbered makes records of compositions whose services are all named by id.
func (x *Index) numbered(compositions []catalog.Composition) []*history.Record {
	records := make([]*history.Record, len(compositions))
	for i := range compositions {
		r := &history.Record{Composition: &compositions[i]}
		for _, id := range r.Services {
			if number, ok := x.services.Number(id); ok {
				r.Uses = append(r.Uses, number)
			}
		}
		slices.Sort(r.Uses)
		r.Uses, records[i] = slices.Compact(r.Uses), r
	}
	return records
}

// find returns the service that has the reference as its id, or else as its name.
func (x *Index) find(reference string, among func(number int32) bool) (int32, error) {
	number, isID := x.services.Number(reference)
	if isID && among(number) {
		return number, nil
	}
	var named []int32
	if !isID { // A removed service's id must not come to mean another service.
		if named = x.services.Named(reference, among).Closest(); named == nil {
			named = x.services.Mistyped(reference, among)
		}
	}
	switch len(named) {
	case 0:
		return 0, fault.Errorf(fault.ErrUnknown, "there is no service %q", reference)
	case 1:
		return named[0], nil
	}
	return 0, fault.Errorf(fault.ErrUnknown, "%d services are named %q; give an id", len(named), reference)
}
