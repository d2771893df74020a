package main

import (
	"context"
	"fmt"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/rank"
)

// filterFlags restrict the hits.
type filterFlags struct {
	Only     []string `group:"Filters, which may repeat" sep:"none" placeholder:"ID" help:"Return only these services."`
	Exclude  []string `group:"Filters, which may repeat" sep:"none" placeholder:"ID" help:"Never return these services."`
	Tag      []string `group:"Filters, which may repeat" sep:"none" help:"Return only services with one of these tags."`
	Category []string `group:"Filters, which may repeat" sep:"none" help:"Return only services in one of these categories."`
}

// options returns the flags as options. The index is nil unless the model is the default method's.
func (f *filterFlags) options(con *console, index *discovery.Index) (rank.Options, error) {
	opt := rank.Options{Only: resolve(con, index, f.Only), Exclude: resolve(con, index, f.Exclude)}
	if len(f.Tag)+len(f.Category) == 0 {
		return opt, nil
	}
	if index == nil {
		return opt, needsDefault("--tag and --category")
	}
	view := index.Where(discovery.Filter{Tags: f.Tag, Categories: f.Category})
	if services, _ := view.Size(); services == 0 {
		con.notef("warning: no service has such a tag and category")
	}
	opt.Allow = func(id string) bool {
		_, ok := view.Service(id)
		return ok
	}
	return opt, nil
}

// resolve turns names into ids, and warns of those that an index lacks.
func resolve(con *console, index *discovery.Index, references []string) (ids []string) {
	if index == nil {
		return references
	}
	for _, reference := range references {
		if service, err := index.Find(reference); err != nil {
			con.warn([]error{err})
		} else {
			reference = service.ID
		}
		ids = append(ids, reference)
	}
	return ids
}

func needsDefault(what string) error {
	return fault.Errorf(fault.ErrUnsupported, "%s: only a model built with the default method serves this", what)
}

// requireKnown refuses a service, typed on the command line, that an index lacks.
func requireKnown(ctx context.Context, index *discovery.Index, references []string) error {
	for _, reference := range references {
		if _, err := index.Find(reference); err != nil {
			if near, _ := index.Search(ctx, reference, rank.Options{Top: 1}); len(near) > 0 {
				return fmt.Errorf("%w; did you mean %q?", err, near[0].ID)
			}
			return err
		}
	}
	return nil
}
