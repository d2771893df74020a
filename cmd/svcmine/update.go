package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/methods"
)

type updateCmd struct {
	Model string `arg:"" help:"A file made by svcmine build with the default method."`
	catalogFlags
	Remove            []string `sep:"none" placeholder:"ID" help:"Remove this service."`
	RemoveComposition []string `sep:"none" placeholder:"ID" help:"Remove this composition."`
	Output            string   `short:"o" placeholder:"MODEL" help:"Where to save the result (default: in place)."`
}

func (*updateCmd) Help() string {
	return `A record replaces the one with the same id, or is added if there is none. Without ids, the name is the id. Compositions that have neither are added, unless the same file was added before.

Examples:

	svcmine update apis.model --services new.csv --compositions this-week.csv
	svcmine update apis.model --remove google-reader -o next.model`
}

func (c *updateCmd) Run(ctx context.Context, con *console) error {
	changes, err := c.changes(ctx, con)
	if err != nil {
		return err
	}
	output := cmp.Or(c.Output, c.Model)
	if err := c.spare(output); err != nil {
		return err
	}
	model, _, err := methods.Load(c.Model)
	if err != nil {
		return err
	}
	index, ok := model.(*discovery.Index)
	if !ok {
		return needsDefault(c.Model)
	}
	oldServices, oldCompositions := index.Len()
	if index, err = index.With(ctx, changes); err != nil {
		return err
	}
	con.warn(index.Warnings())
	if err := index.Save(output); err != nil {
		return err
	}
	services, compositions := index.Len()
	if n := oldServices - distinct(c.Remove) + len(changes.Services) - services; n > 0 {
		con.notef("services replaced by ones with the same ids: %d", n)
	}
	if n := oldCompositions - distinct(c.RemoveComposition) + len(changes.Compositions) - compositions; n > 0 {
		con.notef("compositions replaced by ones with the same ids: %d", n)
	}
	return con.saved(output, services, compositions)
}

func distinct(ids []string) int { return len(slices.Compact(slices.Sorted(slices.Values(ids)))) }

// changes reads the compositions apart from the services, since they may name any in the model.
func (c *updateCmd) changes(ctx context.Context, con *console) (discovery.Changes, error) {
	changes := discovery.Changes{RemoveServices: c.Remove, RemoveCompositions: c.RemoveComposition}
	if c.Services != "" || len(c.Specs) > 0 {
		servicesAlone := c.catalogFlags
		servicesAlone.Compositions = ""
		cat, err := servicesAlone.load(ctx, con)
		if err != nil {
			return changes, err
		}
		changes.Services = cat.Services()
	} else if c.Compositions == "" && len(c.Remove)+len(c.RemoveComposition) == 0 {
		return changes, wrongCall("give --services, --compositions, --specs, --remove or --remove-composition")
	}
	source, err := c.source(c.Compositions, c.CompositionColumn)
	if err == nil && c.Compositions != "" {
		changes.Compositions, err = catalog.ReadCompositions(source)
	}
	return changes, err
}
