package main

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/internal/methods"
)

type updateCmd struct {
	Model string `arg:"" help:"A file made by svcmine build with the default method."`
	catalogFlags
	Remove            []string `sep:"none" placeholder:"ID" help:"Remove this service, or all the operations of this spec. It may repeat."`
	RemoveComposition []string `sep:"none" placeholder:"ID" help:"Remove this composition. It may repeat."`
	Output            string   `short:"o" placeholder:"MODEL" help:"Where to save the result (default: in place)."`
}

func (*updateCmd) Help() string {
	return `A record replaces the one with the same id, or is added if there is none. Without ids, the name is the id. Compositions that have neither are added, unless the same file was added before. In a model of operations, a spec replaces all its earlier operations.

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
	before, err := index.Catalog()
	if err != nil {
		return err
	}
	changes, err := c.changes(ctx, con, before)
	if err != nil {
		return err
	}
	next, err := index.With(ctx, changes)
	if err != nil {
		return err
	}
	con.warn(next.Warnings())
	if err := next.Save(output); err != nil {
		return err
	}
	services, compositions := next.Len()
	counts := changeCounts{Removed: len(changes.RemoveServices) + len(changes.RemoveCompositions)}
	counts.Added = services + compositions + counts.Removed - len(before.Services()) - len(before.Compositions())
	counts.Replaced = len(changes.Services) + len(changes.Compositions) - counts.Added
	return con.saved(savedModel{output, services, compositions, &counts})
}

// changeCounts counts services and compositions together.
type changeCounts struct {
	Added    int `json:"added"`
	Replaced int `json:"replaced"`
	Removed  int `json:"removed"`
}

// changes reads the compositions apart from the services, since they may name any in the model.
func (c *updateCmd) changes(ctx context.Context, con *console, before *catalog.Catalog) (changes discovery.Changes, err error) {
	operations := operationsBySpec(before.Services())
	if c.Services != "" || len(c.Specs) > 0 {
		servicesAlone := c.catalogFlags
		servicesAlone.Compositions = ""
		servicesAlone.PerOperation = c.PerOperation || len(c.Specs) > 0 && len(operations) > 0
		cat, err := servicesAlone.load(ctx, con)
		if err != nil {
			return changes, err
		}
		changes.Services = cat.Services()
		for spec := range operationsBySpec(changes.Services) {
			for _, id := range operations[spec] {
				if _, kept := cat.Index(id); !kept {
					changes.RemoveServices = append(changes.RemoveServices, id)
				}
			}
		}
	}
	for _, id := range c.Remove {
		ids, isSpec := operations[id]
		if !isSpec {
			ids = []string{id}
		}
		changes.RemoveServices = append(changes.RemoveServices, ids...)
	}
	changes.RemoveServices, changes.RemoveCompositions = distinct(changes.RemoveServices), distinct(c.RemoveComposition)
	if c.Compositions != "" {
		changes.Compositions, err = c.readCompositions(c.Compositions)
	}
	return changes, err
}

// operationsBySpec lists the entries that --per-operation made, by the id of their spec.
func operationsBySpec(services []catalog.Service) map[string][]string {
	operations := map[string][]string{}
	for _, s := range services {
		if at := strings.LastIndex(s.ID, "#"+s.Name); at >= 0 && s.Spec != nil && s.Spec.Excerpt {
			operations[s.ID[:at]] = append(operations[s.ID[:at]], s.ID)
		}
	}
	return operations
}

func distinct(ids []string) []string { return slices.Compact(slices.Sorted(slices.Values(ids))) }
