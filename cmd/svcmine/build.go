package main

import (
	"context"
	"os"

	"github.com/svcmine/svcmine/internal/methods"
)

type buildCmd struct {
	catalogFlags
	Method string `default:"default" placeholder:"NAME" help:"One of: ${methods}."`
	methods.Settings
	Output string `short:"o" required:"" placeholder:"MODEL" help:"Where to save the model."`
}

func (*buildCmd) Help() string {
	return `Examples:

	svcmine build --services services.csv --compositions mashups.csv -o apis.model
	svcmine build --specs specs/ --per-operation -o operations.model`
}

func (c *buildCmd) Run(ctx context.Context, con *console) error {
	method, err := methods.Find(c.Method)
	if err != nil {
		return err
	}
	if err := c.spare(c.Output); err != nil {
		return err
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	c.Progress = con.progress("building")
	model, err := method.Fit(ctx, cat, c.Settings)
	if err != nil {
		return err
	}
	if err := model.Save(c.Output); err != nil {
		return err
	}
	return con.saved(c.Output, len(cat.Services()), len(cat.Compositions()))
}

// spare refuses an output that would overwrite one of the catalogue's files.
func (f *catalogFlags) spare(output string) error {
	target, _ := os.Stat(output)
	for _, input := range append([]string{f.Services, f.Compositions}, f.Specs...) {
		if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
			return wrongCall("%s is an input; choose another name for the output", output)
		}
	}
	return nil
}

func (c *console) saved(path string, services, compositions int) error {
	if c.json {
		return c.line(struct {
			Model        string `json:"model"`
			Services     int    `json:"services"`
			Compositions int    `json:"compositions"`
		}{path, services, compositions})
	}
	c.printf("Saved %s: %d services, %d compositions.", path, services, compositions)
	return nil
}
