// Svcmine finds, recommends, groups and matches web services.
//
// Run `svcmine demo` to see it work, and `svcmine --help` for the commands.
// Tables go to standard output; progress and warnings go to standard error. The
// exit status is 0 on success, 1 on bad input, 2 on a wrong call and 130 after Ctrl-C.
package main

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/svcmine/svcmine/eval"
	"github.com/svcmine/svcmine/fault"
	"github.com/svcmine/svcmine/internal/methods"
)

// commandLine holds the flags that every command takes.
type commandLine struct {
	JSON    bool             `help:"Print JSON Lines instead of a table."`
	Version kong.VersionFlag `help:"Print the version."`
}

// commands returns the command with the given name, or else all of them.
// Preparing the flags of all would take longer than most queries do.
func commands(name string) []kong.Option {
	var all []kong.Option
	for _, c := range []struct {
		name, help string
		flags      kong.HelpProvider
	}{
		{"demo", "Search and complete on a built-in sample.", &demoCmd{}},
		{"inspect", "Show how a catalogue's files are read.", &inspectCmd{}},
		{"build", "Build a model from a catalogue.", &buildCmd{}},
		{"search", "Find the services that fit a need.", &searchCmd{}},
		{"complete", "Find the services that go with the given ones.", &completeCmd{}},
		{"match", "Find the services that could replace one.", &matchCmd{}},
		{"update", "Add, replace or remove records in a model without building it again.", &updateCmd{}},
		{"cluster", "Sort services into named groups.", &clusterCmd{}},
		{"evolution", "Show how composition patterns arose, merged and branched.", &evolutionCmd{}},
		{"report", "Draw a catalogue as one HTML page.", &reportCmd{}},
		{"evaluate", "Measure methods side by side on your own data.", &evaluateCmd{}},
	} {
		option := kong.DynamicCommand(c.name, c.help, "", c.flags)
		if c.name == name {
			return []kong.Option{option}
		}
		all = append(all, option)
	}
	return all
}

type evaluateCmd struct {
	Ranking      rankingCmd      `cmd:"" default:"withargs" help:"Compare methods of search and completion on held-out compositions (the default)."`
	Compensation compensationCmd `cmd:"" help:"Run the protocol of the EDC-SeCo-LDA paper."`
	Ratings      ratingsCmd      `cmd:"" help:"Run the protocol of the EHDP-FM paper."`
	Clusters     clustersCmd     `cmd:"" help:"Compare methods of clustering against labels."`
	Matches      matchesCmd      `cmd:"" help:"Compare methods of matching against judgments."`
}

// version is set by the linker in release archives.
var version string

const (
	exitBadInput    = 1
	exitWrongCall   = 2
	exitInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C then ends the process at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	var cli commandLine
	answered := false // By --help or --version.
	switch {
	case len(args) == 0:
		args = []string{"--help"}
	case args[0] == "help":
		args = append(args[1:], "--help")
	case args[0] == "version":
		args = []string{"--version"}
	}
	parser := newParser(&cli, args[0], kong.Writers(stdout, stderr), kong.Exit(func(int) { answered = true }), kong.BindFor(ctx))
	call, err := parser.Parse(args)
	if answered {
		return 0
	} else if err == nil {
		err = checkFiles(call)
	}
	con := newConsole(stdout, stderr, cli.JSON)
	if err != nil {
		con.notef("%v (see %s --help)", err, commandOf(call, err))
		return exitWrongCall
	}
	switch err = errors.Join(call.Run(con), con.close()); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		con.notef("interrupted")
		return exitInterrupted
	case errors.Is(err, fault.ErrConfig):
		con.notef("%v", err)
		return exitWrongCall
	}
	con.notef("%v", err)
	return exitBadInput
}

func newParser(cli *commandLine, command string, options ...kong.Option) *kong.Kong {
	return kong.Must(cli, append(append(options, commands(command)...),
		kong.Name("svcmine"),
		kong.Description(description),
		kong.PostBuild(tidyFlags),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Vars{
			"version":    "svcmine " + buildVersion(),
			"methods":    methods.All().Names(),
			"rankers":    rankers().Names(),
			"completers": methods.Where(methods.Serves[eval.Completer]).Names(),
			"raters":     methods.Where(methods.Serves[eval.Rater]).Names(),
			"matchers":   methods.Matchers().Names(),
			"clusterers": methods.Clusterers().Names(),
		},
	)...)
}

// interruptible returns on Ctrl-C from a read that takes no context, or that
// waits on a pipe. The read is left to end with the process.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// wrongCall returns an error that ends the program with [exitWrongCall].
func wrongCall(format string, args ...any) error {
	return fault.Errorf(fault.ErrConfig, format, args...)
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
