package main

import (
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/fault"
)

// filterFlags restrict the hits by the services' records.
type filterFlags struct {
	Tag      []string `sep:"none" help:"Return only services with one of these tags."`
	Category []string `sep:"none" help:"Return only services in one of these categories."`
}

// filtered returns the model as the flags restrict it, and its index if it is the default method's.
func filtered[Q any](f filterFlags, model Q) (Q, *discovery.Index, error) {
	index, ok := any(model).(*discovery.Index)
	switch {
	case ok:
		return any(index.Where(discovery.Filter{Tags: f.Tag, Categories: f.Category})).(Q), index, nil
	case len(f.Tag)+len(f.Category) > 0:
		return model, nil, needsDefault("--tag and --category")
	}
	return model, nil, nil
}

func needsDefault(what string) error {
	return fault.Errorf(fault.ErrUnsupported, "%s: only a model built with the default method serves this", what)
}

// requireKnown refuses a service, typed on the command line, that an index lacks.
func requireKnown(index *discovery.Index, references []string) error {
	for _, reference := range references {
		if _, err := index.Find(reference); err != nil {
			return err
		}
	}
	return nil
}
