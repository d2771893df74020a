package main

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/methods"
)

type buildCmd struct {
	catalogFlags
	Method string `placeholder:"NAME" help:"One of: ${methods}."`
	methods.Settings
	Output string `short:"o" required:"" placeholder:"MODEL" help:"Where to save the model."`
}

func (*buildCmd) Help() string {
	return `The default method serves search, complete, match and update, and has nothing to tune. The others are the papers' and their baselines.

Examples:

	svcmine build --services services.csv --compositions mashups.csv -o apis.model
	svcmine build --specs specs/ --per-operation -o operations.model
	svcmine build --compositions mashups.csv --method secolda --topics 20 -o topics.model`
}

func (c *buildCmd) Run(ctx context.Context, con *console, call *kong.Context) error {
	method, err := methods.All().Find(cmp.Or(c.Method, methods.Default))
	if err != nil {
		return err
	}
	warnOfIdleFlags(con, call, methods.Methods{method})
	if err := c.spare(c.Output); err != nil {
		return err
	}
	cat, err := c.load(ctx, con)
	if err != nil {
		return err
	}
	c.Progress, c.Warn = con.progress("building"), con.warn
	model, err := method.Fit(ctx, cat, c.Settings)
	if err != nil {
		return err
	}
	if err := model.Save(c.Output); err != nil {
		return err
	}
	return con.saved(savedModel{Model: c.Output, Services: len(cat.Services()), Compositions: len(cat.Compositions())})
}

// spare refuses, before any long work, an output that has no place to go or that
// would overwrite one of the catalogue's files.
func (f *catalogFlags) spare(output string) error {
	if _, err := os.Stat(filepath.Dir(output)); errors.Is(err, fs.ErrNotExist) {
		return &fault.FileError{File: output, Err: errors.New("its folder does not exist")}
	}
	target, err := os.Stat(output)
	if err == nil && target.IsDir() {
		return &fault.FileError{File: output, Err: errors.New("this is a folder; name a file in it")}
	}
	for _, input := range append([]string{f.Services, f.Compositions}, f.Specs...) {
		if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
			return wrongCall("%s is an input; choose another name for the output", output)
		}
	}
	return nil
}

// savedModel is what build and update report.
type savedModel struct {
	Model        string `json:"model"`
	Services     int    `json:"services"`
	Compositions int    `json:"compositions"`
	*changeCounts
}

func (c *console) saved(m savedModel) error {
	if c.json {
		return c.line(m)
	}
	if m.changeCounts != nil {
		c.printf("Records: %d added, %d replaced, %d removed.", m.Added, m.Replaced, m.Removed)
	}
	c.printf("Saved %s: %s, %s.", m.Model, counted(m.Services, "service"), counted(m.Compositions, "composition"))
	return nil
}
