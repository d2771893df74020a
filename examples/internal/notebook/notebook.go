// Package notebook is what the examples share, so that each can read as a run
// of steps: flags for the user's files, headings, tables, and a folder for plots.
package notebook

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/rank"
	"github.com/svcmine/svcmine/report/chart"
	"github.com/svcmine/svcmine/sample"
)

// Notebook is one run of an example.
type Notebook struct {
	// Flags holds -plots. Add the example's own before
	// calling [Notebook.Start] or [Notebook.Parse].
	Flags *flag.FlagSet

	args                          []string
	services, compositions, plots string
	out                           io.Writer
	steps                         int
}

// Main runs an example as a program.
func Main(example func(context.Context, *Notebook) error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := example(ctx, New(os.Stdout, os.Args[1:]...))
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, plain(err.Error()))
		os.Exit(1)
	}
}

// New returns a notebook that prints to out and takes its flags from args.
func New(out io.Writer, args ...string) *Notebook {
	nb := &Notebook{Flags: flag.NewFlagSet(filepath.Base(os.Args[0]), flag.ExitOnError), args: args, out: out}
	nb.Flags.StringVar(&nb.plots, "plots", "plots", "the `folder` for plots")
	return nb
}

// Parse reads the flags, for an example that needs no catalogue. It exits on a wrong one.
func (nb *Notebook) Parse() {
	_ = nb.Flags.Parse(nb.args)
	if nb.Flags.NArg() > 0 { // Or the sample would stand in for a file that was meant.
		fmt.Fprintf(os.Stderr, "%q needs a flag before it\n", nb.Flags.Arg(0))
		nb.Flags.Usage()
		os.Exit(2)
	}
}

// Start reads the flags, with -services and -compositions, and loads the user's catalogue or else the sample as the first step.
func (nb *Notebook) Start() (*catalog.Catalog, error) {
	nb.Flags.StringVar(&nb.services, "services", "", "your own services, as a CSV, TSV, JSON or JSON Lines `file` (default: the sample)")
	nb.Flags.StringVar(&nb.compositions, "compositions", "", "your own compositions, as such a `file`")
	nb.Parse()
	cat, why := sample.Catalog(), sample.Notice+"\nGive -services and -compositions to use your own files."
	if !nb.OnSample() {
		var err error
		if cat, err = catalog.Load(nb.services, nb.compositions); err != nil {
			return nil, err
		}
		why = "Columns are recognised by their usual names."
	}
	nb.Step("Load the catalogue", why)
	nb.Printf("%d services, %d compositions\n", len(cat.Services()), len(cat.Compositions()))
	if warnings := cat.Warnings(); len(warnings) > 0 {
		nb.Printf("%d warnings; the first: %v\n", len(warnings), warnings[0])
	}
	return cat, nil
}

// OnSample reports whether the user gave no catalogue.
func (nb *Notebook) OnSample() bool { return nb.services == "" && nb.compositions == "" }

// Step prints the next numbered heading, and why the step is taken.
func (nb *Notebook) Step(heading, why string) {
	nb.steps++
	nb.Printf("\n== %d. %s ==\n%s\n\n", nb.steps, heading, wrap(why))
}

// Printf prints a step's output. Control characters other than line feeds become spaces.
func (nb *Notebook) Printf(format string, args ...any) {
	_, _ = io.WriteString(nb.out, plain(fmt.Sprintf(format, args...))) // There is nowhere to report it.
}

// Table prints rows of cells in aligned columns.
func (nb *Notebook) Table(rows [][]string) {
	w := tabwriter.NewWriter(nb.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = strings.ReplaceAll(plain(cell), "\n", " ")
		}
		_, _ = fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush()
}

// Hits prints ranked services by name.
func (nb *Notebook) Hits(cat *catalog.Catalog, hits []rank.Hit) {
	rows := make([][]string, len(hits))
	for n, hit := range hits {
		rows[n] = []string{fmt.Sprintf("%d.", n+1), hit.ID, fmt.Sprintf("%#.3g", hit.Score)}
		if i, ok := cat.Index(hit.ID); ok {
			rows[n][1] = cat.Label(i)
		}
	}
	nb.Table(rows)
}

// Plot saves a chart under a name such as "topics.svg", and prints where.
func (nb *Notebook) Plot(name string, c chart.Chart) error {
	if err := os.MkdirAll(nb.plots, 0o777); err != nil {
		return err
	}
	path := filepath.Join(nb.plots, name)
	if err := chart.Save(path, c); err != nil {
		return err
	}
	nb.Printf("\nPlot: %s\n", path)
	return nil
}

var fullLine = regexp.MustCompile(`(.{1,100})(?:\s|$)`)

// wrap breaks long lines between words.
func wrap(text string) string {
	return strings.TrimSuffix(fullLine.ReplaceAllString(text, "$1\n"), "\n")
}

func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}
