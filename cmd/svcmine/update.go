package main

import (
	"cmp"
	"context"

	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/methods"
	"github.com/svcmine/svcmine/internal/revision"
)

type updateCmd struct {
	Model string `arg:"" help:"A file made by svcmine build with the default method."`
	catalogFlags
	Remove            []string `sep:"none" placeholder:"ID" help:"Remove this service, or all the operations of this spec. It may repeat."`
	RemoveComposition []string `sep:"none" placeholder:"ID" help:"Remove this composition. It may repeat."`
	Output            string   `short:"o" placeholder:"MODEL" help:"Where to save the result (default: in place)."`
}

func (*updateCmd) Help() string {
	return `A record replaces the one with the same id, or is added if there is none. Without ids, the name is the id. Compositions that have neither are added, unless the same file was added before. A new row keeps its service's spec, and a new spec its row. In a model of operations, a spec replaces all its earlier operations.

Examples:

	svcmine update apis.model --services new.csv --compositions this-week.csv
	svcmine update apis.model --remove google-reader -o next.model`
}

func (c *updateCmd) Run(ctx context.Context, con *console) error {
	if c.Services+c.Compositions == "" && len(c.Specs)+len(c.Remove)+len(c.RemoveComposition) == 0 {
		return wrongCall("give --services, --compositions, --specs, --remove or --remove-composition")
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
	base, err := revision.New(index)
	if err != nil {
		return err
	}
	asked, err := c.asked(ctx, con, base.PerOperation())
	if err != nil {
		return err
	}
	changes := base.Plan(asked)
	next, err := index.With(ctx, changes)
	if err != nil {
		return err
	}
	con.warn(next.Warnings())
	if err := next.Save(output); err != nil {
		return err
	}
	oldServices, oldCompositions := index.Size()
	services, compositions := next.Size()
	counts := changeCounts{Removed: len(changes.RemoveServices) + len(changes.RemoveCompositions)}
	counts.Added = services + compositions + counts.Removed - oldServices - oldCompositions
	counts.Replaced = len(changes.Services) + len(changes.Compositions) - counts.Added
	return con.saved(savedModel{output, services, compositions, &counts})
}

// changeCounts counts services and compositions together.
type changeCounts struct {
	Added    int `json:"added"`
	Replaced int `json:"replaced"`
	Removed  int `json:"removed"`
}

// asked reads the compositions apart from the services, since they may name any in the model.
func (c *updateCmd) asked(ctx context.Context, con *console, perOperation bool) (changes discovery.Changes, err error) {
	changes.RemoveServices, changes.RemoveCompositions = c.Remove, c.RemoveComposition
	if c.Services != "" || len(c.Specs) > 0 {
		servicesAlone := c.catalogFlags
		servicesAlone.Compositions = ""
		servicesAlone.PerOperation = c.PerOperation || perOperation && len(c.Specs) > 0
		cat, err := servicesAlone.load(ctx, con)
		if err != nil {
			return changes, err
		}
		changes.Services = cat.Services()
	}
	if c.Compositions != "" {
		changes.Compositions, err = c.readCompositions(ctx, c.Compositions)
	}
	return changes, err
}
