// This example is an MCP server over stdio. It lets an agent search a catalogue
// of tools that is too large for its context, and read only those that it needs.
//
//	go -C examples/mcpserver run . [-model FILE | -specs PATH]
//
// With no flags it serves the operations of the sample's specs. It finds and
// describes tools; it never calls one.
package main

import (
	"context"
	"errors"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/svcmine/svcmine/catalog"
	"github.com/svcmine/svcmine/discovery"
	"github.com/svcmine/svcmine/sample"
	"github.com/svcmine/svcmine/spec/loader"
)

func main() {
	model := flag.String("model", "", "a `file` from svcmine build, which can also know past requests")
	specs := flag.String("specs", "", "in place of -model, the `path` of an MCP, OpenAPI or WSDL file, or a folder of them (default: the sample)")
	flag.Parse()

	// Standard output belongs to the protocol, so all else goes to standard error.
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C then ends the process at once.
	index, err := open(ctx, *model, *specs, log)
	if err == nil {
		err = newServer(index).Run(ctx, &mcp.StdioTransport{})
	}
	if err != nil && ctx.Err() == nil {
		log.Error("stopped", "error", err)
		os.Exit(1)
	}
}

// open loads a model, or else indexes each operation of the specs as a tool.
func open(ctx context.Context, model, specs string, log *slog.Logger) (*discovery.Index, error) {
	var read loader.Result
	var err error
	switch {
	case model != "" && specs != "":
		return nil, errors.New("give -model or -specs, but not both")
	case model != "":
		return discovery.Load(model)
	case specs != "":
		read, err = loader.Load(ctx, []string{specs}, loader.Config{})
	default:
		log.Info("The sample's specs are model-written, and their services are invented.")
		read, err = loader.LoadFS(ctx, sample.Specs(), loader.Config{})
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range read.Warnings {
		log.Warn("in the specs", "warning", warning)
	}
	cat, err := catalog.New(loader.PerOperation(read.Services), nil)
	if err != nil {
		return nil, err
	}
	return discovery.Build(ctx, cat, discovery.Config{})
}
